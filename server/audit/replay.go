package audit

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/diff"
	"signalbox/engine/routing"
	"signalbox/server/judge"
)

// Replay answers the record's request under a pack, or says why the record is not enough for it. Nothing is guessed.
func (r *Record) Replay(e *engine.Engine) (*engine.Decision, error) {
	request, err := r.Request()
	if err != nil {
		return nil, err
	}
	d, err := e.Replay(request)
	if err == nil && r.Referral != "" {
		d.Refer()
	}
	return d, err
}

// Request returns the request that the record holds, for [engine.Engine.Replay].
func (r *Record) Request() (engine.Request, error) {
	if r.Outcome == routing.Invalid {
		return engine.Invalid(r.Contract, r.Error), nil
	}
	return engine.Recording{
		Contract: r.Contract, Codec: r.Codec, Now: r.Time.Unix(), Policy: r.Policy, Words: r.Words, Facts: r.Facts, Context: r.Context, Body: r.Capture,
	}.Request()
}

// Compare says how a replayed decision differs from the rules' decision in the record, if it
// does. The error is [ErrMended] if a fix since the record was written can account for that.
func (r *Record) Compare(d *engine.Decision) error {
	err := r.difference(d)
	if err == nil {
		return nil
	}
	if fixes := r.fixesSince(d); fixes != nil {
		return fmt.Errorf("%w; %w: %s", err, ErrMended, strings.Join(fixes, "; "))
	}
	return err
}

func (r *Record) difference(d *engine.Decision) error {
	fired, logged := firedIn(d), r.Fired
	if ref := d.Referral; ref != nil && ref.Result != nil && ref.Result.Err != nil { // it may have read what the log lacks
		logged = logged[:min(len(logged), len(fired))]
	}
	var same bool
	answer, isTurn := d.Answer.(*branch.Answer)
	if isTurn && r.Judge != nil && r.Judge.Theirs != nil { // the judge is never asked again
		same = reflect.DeepEqual(r.Judge.Rules, judge.ChoiceOf(answer)) && r.Outcome == r.Judge.Theirs.Group
	} else {
		same = r.Outcome == d.Outcome() && sameJSON(r.Answer, d.AppendJSON(nil))
	}
	if isTurn && !r.isOld() {
		same = same && reflect.DeepEqual(r.Turn, turnOf(answer, r.Judge))
	}
	switch {
	case !same:
		return fmt.Errorf("its pack answers %s, which is not what the line says", d.Summary())
	case !slices.Equal(fired, logged):
		return fmt.Errorf("its pack gives that answer by the rules %v, and the line says %v", fired, r.Fired)
	}
	return nil
}

// sameJSON ignores how two builds may spell one value.
func sameJSON(a, b jsontext.Value) bool {
	if bytes.Equal(a, b) {
		return true
	}
	a, b = a.Clone(), b.Clone()
	return a.Canonicalize() == nil && b.Canonicalize() == nil && bytes.Equal(a, b)
}

// ReplayLine puts the request in a line to both packs of a Differ. It gives no pair for a line that is not a decision.
func ReplayLine(differ *diff.Differ, line []byte) ([]diff.Pair, error) {
	r, err := Parse(line)
	if err != nil || !r.IsDecision() {
		return nil, err
	}
	request, err := r.Request()
	if err != nil {
		return nil, err
	}
	return differ.Replay(r.ID, request)
}
