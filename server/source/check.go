package source

import (
	"cmp"
	"fmt"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"signalbox/engine"
	"signalbox/engine/inspect"
	"signalbox/rules"
)

// verify checks a snapshot against the pinned digest, and against the pack that was served before it.
func (s *Source) verify(r *snapshot) error {
	if r.err != nil {
		return r.err
	}
	if len(r.Pack.Problems) > 0 { // the likeliest cause of any other fault
		_, err := compile(r.Pack) // which finds the rest of them
		return err
	}
	return cmp.Or(rules.Demands{Digest: s.options.Digest}.Check(r.Pack), s.checkName(r.Pack.Name), s.checkSignedFile(r),
		checkAge(r.SignedAt, s.watermark.signedAt), s.checkBaselineFirst(r))
}

// checkName keeps whoever can write to the file server from putting one team's signed bundle in another's place.
func (s *Source) checkName(name string) error {
	const remedy = "if that is meant, start with --expect-name"
	switch serving := s.Status().Name; {
	case s.signed() && s.options.Name != "" && name != s.options.Name:
		return fmt.Errorf("the bundle holds the pack %q, and %q is served here; %s", name, s.options.Name, remedy)
	case s.signed() && s.options.Name == "" && s.watermark.nameHash != "" && shortHash(name) != s.watermark.nameHash:
		return fmt.Errorf("the bundle holds the pack %q, and the last one served from there had another name; %s", name, remedy)
	case serving != "" && name != serving && len(s.currentTeams()) > 0:
		return fmt.Errorf("the baseline's name has changed from %q to %q; packs know it by its name, so change them too, and restart", serving, name)
	}
	return nil
}

// checkSignedFile refuses a bundle that was signed for another URL. A team chooses its pack's name,
// and could take another's; the signer chooses the file's name.
func (s *Source) checkSignedFile(r *snapshot) error {
	file, name := r.SignedAs, r.Pack.Name
	switch {
	case file == "" || !rules.IsURL(s.location) || s.options.Digest != "" || s.urlNames(file):
	case s.watermark.signedForURL:
		return fmt.Errorf("the bundle was signed as %q, and the last one served under the name in its URL; if it belongs there, sign it under that name", file)
	case s.options.Name == "" && hasStem(file, name) && !s.urlNames(name): // this needs no cache, so it also works at a first start
		return fmt.Errorf("the bundle holds the pack %q and was signed under that name, which is not in its URL; if that is meant, start with --expect-name", name)
	}
	return nil
}

// urlNames reports whether a part of the pack's URL is a name, with or without an ending.
func (s *Source) urlNames(name string) bool {
	remote, ok := s.origin.(*remote)
	if !ok || name == "" {
		return false
	}
	place, _ := url.PathUnescape(withoutToken(remote.bundleURL)) // it has just been escaped
	parts := strings.FieldsFunc(place, func(c rune) bool { return strings.ContainsRune("/?&= ", c) })
	return slices.ContainsFunc(parts, func(part string) bool { return hasStem(part, name) })
}

func hasStem(file, stem string) bool { return strings.HasPrefix(file+".", stem+".") }

// checkAge keeps whoever can write to the file server from bringing back an old signed bundle.
func checkAge(signed, inService time.Time) error {
	const remedy = "to roll back to it, sign it afresh"
	if signed.Nanosecond() == 0 { // stock minisign gives whole seconds
		inService = inService.Truncate(time.Second)
	}
	switch {
	case !signed.Before(inService):
		return nil
	case signed.IsZero():
		return fmt.Errorf("the signature's trusted comment has no timestamp, so the bundle may be older than the last one served; %s", remedy)
	}
	return fmt.Errorf("the bundle was signed at %s, and is older than the last one served, signed at %s; %s",
		signed.Format(time.RFC3339Nano), inService.Format(time.RFC3339Nano), remedy)
}

// prepare compiles a pack and runs its tests. It returns the pack's own Engine, which is not yet under the baseline.
func (s *Source) prepare(pack *rules.Pack) (*engine.Engine, error) {
	e, err := compile(pack)
	if err != nil {
		return nil, err
	}
	served, err := e.Under(s.baseline())
	if err == nil && s.options.Check != nil {
		err = s.options.Check(served)
	}
	if err != nil {
		return nil, err
	}
	return e, s.runTests(e, served)
}

func compile(pack *rules.Pack) (*engine.Engine, error) {
	defer acquireLoadSlot()()
	e, err := engine.Compile(pack)
	if err == nil {
		inspect.Points(e) // compiles what would be left to the first request
	}
	return e, err
}

// loadSlots bounds how many packs are read or compiled at once, since one edit of a baseline reloads them all.
var loadSlots = make(chan struct{}, min(runtime.GOMAXPROCS(0), 4))

// acquireLoadSlot waits for a slot. It is released after half a second at the latest, since a pack that hangs must not stop the others.
func acquireLoadSlot() (release func()) {
	loadSlots <- struct{}{}
	free := sync.OnceFunc(func() { <-loadSlots })
	timer := time.AfterFunc(500*time.Millisecond, free)
	return func() {
		timer.Stop()
		free()
	}
}
