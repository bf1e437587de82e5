package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"signalbox/rules"
	"signalbox/server"
	"signalbox/server/source"
)

// namedPatience is how long the start waits for a named pack's URL. The pack is tried again later.
const namedPatience = 8 * time.Second

// openPacks loads the main pack, the shadow and the named ones into a Config
// that has its log. A named pack that doesn't load is no error: it must not stop the others.
func (s *settings) openPacks(ctx context.Context, c *server.Config) error {
	locations, err := byName("pack", "NAME=PACK", s.Pack)
	if err != nil {
		return err
	}
	options, err := s.sourceOptions(slices.Collect(maps.Values(locations)))
	if err != nil {
		return err
	}
	shadowOptions := options
	shadowOptions.Baseline = nil // it never answers, and may be there to try the next baseline
	if c.Log != nil {
		options.BeforeServing = c.Log.KeepPack
	}
	c.Named, err = s.namedPacks(locations, options)
	if err != nil {
		return err
	}

	location := s.Rules
	if len(s.Trust) > 0 && location == rules.DefaultName && len(c.Named) == 0 {
		return errors.New("--trust has no pack to check: name a signed bundle in --rules or --pack")
	}
	options.Digest = s.Digest
	c.Pack, err = loadSource(ctx, location, options)
	if err != nil && !s.rulesGiven && s.Baseline != "" {
		return fmt.Errorf("with no --rules, the baseline is served: %w", err)
	} else if err != nil {
		return err
	}
	if s.Shadow != "" {
		c.Shadow, err = loadSource(ctx, s.Shadow, shadowOptions)
		if err != nil {
			return fmt.Errorf("--shadow: %w", err)
		}
	}

	ctx, cancel := context.WithTimeout(ctx, namedPatience)
	defer cancel()
	var loads sync.WaitGroup
	for _, named := range c.Named {
		loads.Go(func() { _ = named.Source.Load(ctx) }) // its status and the service's log say why
	}
	loads.Wait()
	return nil
}

func loadSource(ctx context.Context, location string, options source.Options) (*source.Source, error) {
	s, err := source.New(location, options)
	if err != nil {
		return nil, err
	}
	return s, s.Load(ctx)
}

func (s *settings) namedPacks(locations map[string]string, options source.Options) ([]server.NamedPack, error) {
	secrets, err := byName("pack-secret-file", "NAME=FILE", s.PackSecretFile)
	if err != nil {
		return nil, err
	}
	names := slices.Sorted(maps.Keys(locations))
	for name := range secrets {
		if locations[name] == "" {
			return nil, fmt.Errorf("--pack-secret-file: no --pack is named %q%s", name, rules.DidYouMean(name, names))
		}
	}
	packs := make([]server.NamedPack, len(names))
	for i, name := range names {
		packs[i].Name = name
		packs[i].Source, err = source.New(locations[name], options)
		if err == nil && secrets[name] != "" {
			packs[i].Auth, err = server.NewAuth(s.AuthHeader, secrets[name], "")
		}
		if err != nil {
			return nil, fmt.Errorf("pack %s: %w", name, err)
		}
	}
	return packs, nil
}

// byName reads the values of a flag that takes a pack's name, "=" and something of that pack's.
func byName(flag, form string, pairs []string) (map[string]string, error) {
	values := map[string]string{}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		if value == "" || rules.IsURL(pair) {
			return nil, fmt.Errorf("--%s: expected %s", flag, form)
		}
		if err := server.CheckPackName(name); err != nil {
			return nil, fmt.Errorf("--%s: %w", flag, err)
		}
		if values[name] != "" {
			return nil, fmt.Errorf("--%s: %q is given twice", flag, name)
		}
		values[name] = value
	}
	return values, nil
}

// sourceOptions returns what goes for every pack.
func (s *settings) sourceOptions(named []string) (o source.Options, err error) {
	o.Trusted, err = rules.ReadKeys(s.Trust)
	if err != nil {
		return o, err
	}
	if rules.IsURL(s.Baseline) {
		return o, errors.New("--baseline takes a folder or a bundle, not a URL")
	} else if s.Baseline != "" {
		o.Baseline = source.NewBaseline(s.Baseline)
		if _, err := o.Baseline.Pack(); err != nil {
			return o, err
		}
	}
	o.Poll, err = parseDuration("poll-interval", s.PollInterval, 100*time.Millisecond)
	if err != nil {
		return o, err
	}
	urls := slices.DeleteFunc(append(named, s.Rules, s.Shadow), func(location string) bool { return !rules.IsURL(location) })
	if len(urls) == 0 && (s.Cache != "" || s.RulesHeaderFile != "") {
		return o, errors.New("--cache and --rules-header-file are for a pack from a URL, and there is none")
	}
	if rules.IsURL(s.Rules) {
		urls = []string{s.Rules}
	}
	o.Cache = s.Cache
	o.Credential, err = readCredential(s.RulesHeaderFile, urls)
	return o, err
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
			return nil, errors.New("--rules-header-file goes to one server only, that of --rules or else of every --pack, and the packs are on several")
		}
	}
	_, err := c.Header()
	return c, err
}
