package source

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"time"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

// admit holds a reading to the pin, the baseline and the age of the bundle in service.
func (s *Source) admit(r *reading) error {
	if r.err != nil {
		return r.err
	}
	if err := checkAge(r.SignedAt, s.signedAt); err != nil {
		return err
	}
	baseline, err := s.options.Baseline.Pack()
	if err != nil {
		return err
	}
	err = rules.Demands{Digest: s.options.Digest, Baseline: baseline}.Check(r.Pack)
	if err != nil && len(r.Pack.Problems) > 0 { // the likelier cause
		return r.Pack.Problems.Err()
	}
	return err
}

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

func compileAndTest(pack *rules.Pack) (*engine.Engine, error) {
	defer takeTurn()()
	e, err := engine.Compile(pack)
	if err != nil {
		return nil, err
	}
	e.Points() // compiles what would be left to the first request
	if pack.Embedded {
		return e, nil
	}
	report, err := packtest.Run(e)
	if err != nil {
		return nil, err
	}
	if failures := report.Results.Failures(); failures != "" {
		return nil, fmt.Errorf("the pack's own tests fail (%s):\n%s", report.Results.Summary(), strings.TrimSpace(failures))
	}
	return e, nil
}

// turns bounds how many packs are read or compiled at once, since one edit of a baseline reloads them all.
var turns = make(chan struct{}, min(runtime.GOMAXPROCS(0), 4))

// takeTurn waits for a turn. One that lasts long is passed on, since a pack that hangs must not stop the others.
func takeTurn() (done func()) {
	turns <- struct{}{}
	pass := sync.OnceFunc(func() { <-turns })
	timer := time.AfterFunc(2*time.Second, pass)
	return func() {
		timer.Stop()
		pass()
	}
}
