package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"signalbox/rules"
	"signalbox/server"
	"signalbox/server/source"
)

// sources says where each pack of a service comes from, and what it is held to.
// Each is known by its label: a --pack's name, or one of the server's three.
type sources struct {
	common                          source.Options
	locations, names, signatureURLs map[string]string
	main                            string // the main pack's label, which is the baseline's if that is served
	digest                          string // the main pack's pin
}

func (s *settings) newSources(named map[string]string) (*sources, error) {
	ss := &sources{locations: maps.Clone(named), main: server.MainLabel, digest: s.Digest}
	if s.servesBaseline() {
		ss.main = server.BaselineLabel
	}
	maps.Copy(ss.locations, map[string]string{server.BaselineLabel: s.Baseline, server.ShadowLabel: s.Shadow})
	ss.locations[ss.main] = s.Rules

	var errs [5]error
	ss.common.Trust, errs[0] = source.ReadTrust(s.Trust)
	ss.names, errs[1] = ss.byLabel("expect-name", s.ExpectName)
	ss.signatureURLs, errs[2] = ss.byLabel("signature-url", s.SignatureURL)
	ss.common.Poll, errs[3] = parseDuration("poll-interval", s.PollInterval, 100*time.Millisecond)
	ss.common.Credential, errs[4] = readCredential(s.RulesHeaderFile, ss.urls())
	if err := cmp.Or(errors.Join(errs[:]...), s.checkUsed(ss)); err != nil {
		return nil, err
	}
	for name := range named {
		ss.names[name] = cmp.Or(ss.names[name], name)
	}
	ss.common.Cache = s.Cache
	if s.Cache == "" && (len(s.Trust) > 0 || s.Baseline != "") {
		ss.common.Cache = defaultCache()
	}
	if ss.common.Cache == "" && len(s.Trust) > 0 {
		return nil, errors.New("--trust needs a folder in which to remember the last bundle, so that no older one is taken: name one in --cache")
	}
	return ss, nil
}

// checkUsed refuses a setting that would have no effect.
func (s *settings) checkUsed(ss *sources) error {
	signed, fetched := len(s.Trust) > 0, len(ss.urls()) > 0
	switch {
	case signed && s.Rules == rules.DefaultName && len(s.Pack) == 0:
		return errors.New("--trust has no pack to check: name a signed bundle in --rules or --pack")
	case !signed && len(ss.names)+len(ss.signatureURLs) > 0:
		return errors.New("--expect-name and --signature-url are for signed bundles, and need --trust")
	case !fetched && (s.RulesHeaderFile != "" || s.Cache != "" && !signed && s.Baseline == ""):
		return errors.New("--cache and --rules-header-file are for a pack from a URL, and there is none")
	}
	for label := range ss.signatureURLs {
		if !rules.IsURL(ss.locations[label]) {
			return errors.New("--signature-url is for a pack from a URL; on disk, the signature lies beside the bundle")
		}
	}
	return nil
}

// defaultCache returns a folder among the user's caches, or "". A service is often started with no HOME.
func defaultCache() string {
	if dir, err := os.UserCacheDir(); err == nil {
		return filepath.Join(dir, "signalbox")
	}
	if account, err := user.Current(); err == nil && account.HomeDir != "" {
		return filepath.Join(account.HomeDir, ".cache", "signalbox")
	}
	return ""
}

// byLabel reads the values of a flag whose form is [NAME=]VALUE. One with no name is the main pack's.
func (ss *sources) byLabel(flag string, pairs []string) (map[string]string, error) {
	values := map[string]string{}
	for _, pair := range pairs {
		label, value, named := strings.Cut(pair, "=")
		if !named || rules.IsURL(pair) {
			label, value = ss.main, pair
		}
		if value == "" || values[label] != "" {
			return nil, fmt.Errorf("--%s: expected one value for each pack, after its name and =, or alone for the main pack", flag)
		}
		values[label] = value
	}
	return values, checkNames(flag, values, ss.locations)
}

// urls returns the main pack's URL if it has one, and otherwise those of the rest.
func (ss *sources) urls() []string {
	if rules.IsURL(ss.locations[ss.main]) {
		return []string{ss.locations[ss.main]}
	}
	return slices.DeleteFunc(slices.Collect(maps.Values(ss.locations)), func(location string) bool { return !rules.IsURL(location) })
}

func (ss *sources) optionsOf(label string) source.Options {
	o := ss.common
	o.Label, o.Name, o.SignatureURL = label, ss.names[label], ss.signatureURLs[label]
	switch {
	case label == ss.main:
		o.Digest = ss.digest
	case label == server.BaselineLabel && !canBeSigned(ss.locations[label]):
		o.Trust = nil
	case label == server.ShadowLabel:
		if ss.main == server.BaselineLabel { // then it is a candidate for the baseline
			o.Baseline = nil
		}
		if keep := o.BeforeServing; keep != nil {
			o.BeforeServing = func(pack *rules.Pack, notes map[string]string) error {
				_ = keep(pack, notes) // no answer depends on it
				return nil
			}
		}
	}
	return o
}

func (ss *sources) load(ctx context.Context, label string) (*source.Source, error) {
	s, err := source.New(ss.locations[label], ss.optionsOf(label))
	if err != nil {
		return nil, err
	}
	return s, s.Load(ctx)
}

// readCredential returns the headers in a file, for the one server that all the URLs are on.
func readCredential(file string, urls []string) (*source.Credential, error) {
	if file == "" {
		return nil, nil
	}
	c := &source.Credential{Header: func() (http.Header, error) { return readHeaderFile(file) }}
	for _, location := range urls {
		u, err := url.Parse(location)
		if err != nil {
			continue // source.New reports it
		}
		c.Server = cmp.Or(c.Server, u)
		if !c.Covers(u) {
			return nil, errors.New("--rules-header-file goes to one server only, that of --rules or else of every other pack, and the packs are on several")
		}
	}
	_, err := c.Header()
	return c, err
}
