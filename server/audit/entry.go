package audit

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/lines"
	"signalbox/server/judge"
)

// An Entry is a decision that is to be logged.
type Entry struct {
	ID       string
	Time     time.Time
	Pack     string            // the name that the service gives the pack; empty for the main one
	Notes    map[string]string // of the bundle that the pack came in
	Decision *engine.Decision  // the rules'
	Judge    *judge.Opinion    // set if the turn was put to the judge
	Body     []byte            // the request, which is written only under capture

	// The caller's headers, as they came. One that is not well formed is left out.
	RequestID, Traceparent string
}

// An encoded is the JSON of a record that has no link yet.
type encoded struct {
	bytes.Buffer
	awaited bool   // its decision fails if it isn't written
	record  Record // kept so that the buffers of its answer and facts are reused
}

// encodedPool takes back each record once it is written. Without it, logging a decision costs half as much again.
var encodedPool = sync.Pool{New: func() any { return new(encoded) }}

// encode returns a record that is not of a decision, with the present time.
func encode(r Record) *encoded {
	r.Format, r.Time = Format, time.Now().UTC()
	return &encoded{Buffer: *bytes.NewBuffer(lines.Encode(r))}
}

// encode returns the entry's record. It is an allow-list: nothing reaches the log that is not named here.
func (e *Entry) encode(capture bool) (*encoded, error) {
	out := encodedPool.Get().(*encoded)
	d, r := e.Decision, &out.record
	asked := d.Record(r.Facts[:0])
	*r = Record{
		Format: Format, ID: e.ID, Time: e.Time.UTC(), Pack: e.Pack,
		RequestID: wellFormedID(e.RequestID), Traceparent: wellFormedTraceparent(e.Traceparent),
		Digest: d.Digest(), Notes: boundedNotes(e.Notes), Engine: EngineRevision,
		Contract: d.Contract, Codec: asked.Codec, Outcome: d.Outcome(), Answer: d.AppendJSON(r.Answer[:0]),
		Fired: firedIn(d), Error: causeOf(d), Judge: e.Judge, Warnings: d.Warnings,
		Context: asked.Context, Policy: asked.Policy, Words: asked.Words, Facts: asked.Facts,
	}
	if baseline := d.Engine().Baseline(); baseline != nil {
		r.Baseline = baseline.Digest()
	}
	if answer, ok := d.Answer.(*branch.Answer); ok {
		r.Difficulty, r.Turn = &answer.Difficulty, turnOf(answer, e.Judge)
	}
	if d.Referral != nil {
		r.Referral = d.Referral.Verdict
	}
	if e.Judge != nil && e.Judge.Theirs != nil {
		r.Outcome, r.Answer = e.Judge.Theirs.Group, append(r.Answer[:0], e.Judge.Answer...)
	}
	if capture && r.Facts != nil { // so the body is valid JSON
		r.Capture = trim(e.Body)
	}
	out.Reset()
	err := json.MarshalWrite(&out.Buffer, r, lenient, json.Deterministic(true))
	r.Capture = nil // so that the pool holds on to no request
	return out, err
}

// turnOf returns the turn as the caller was answered: by the judge if it gave an opinion, and else by the rules.
func turnOf(rules *branch.Answer, opinion *judge.Opinion) Turn {
	choice := judge.ChoiceOf(rules)
	if opinion != nil && opinion.Theirs != nil {
		choice = *opinion.Theirs
	}
	return Turn{choice.Category, choice.Score, rules.StageCategory, rules.StageGroup}
}

// firedIn returns the ids of the rules that fired, and last the one that said whether to ask the judge.
func firedIn(d *engine.Decision) []string {
	ids := []string{} // a decision lists its rules even when there are none
	for firing := range d.Fired() {
		if !firing.Rule.Implied() { // no file has it
			ids = append(ids, firing.Rule.ID)
		}
	}
	if r := d.Referral; r != nil && r.Result != nil && len(r.Result.Fired) > 0 {
		ids = append(ids, r.Result.Fired[0].Rule.ID)
	}
	return ids
}

// causeOf is the decision's Cause, or the error of a rule that kept the turn from the judge.
func causeOf(d *engine.Decision) string {
	if r := d.Referral; r != nil && r.Result != nil && r.Result.Err != nil {
		return r.Result.Err.Error()
	}
	return d.Cause()
}

// maxNotesBytes keeps whoever publishes a bundle from swelling every line of the log.
const maxNotesBytes = 2 << 10

// boundedNotes returns the notes that fit, and a count of the rest.
func boundedNotes(notes map[string]string) map[string]string {
	if len(notes) == 0 {
		return nil
	}
	kept, room := map[string]string{}, maxNotesBytes
	for _, name := range slices.Sorted(maps.Keys(notes)) {
		if size := len(name) + len(notes[name]); size <= room {
			kept[name], room = notes[name], room-size
		}
	}
	if len(kept) < len(notes) {
		kept["(left out)"] = fmt.Sprint(len(notes) - len(kept))
	}
	return kept
}
