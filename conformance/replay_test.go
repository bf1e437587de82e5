package conformance_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	"signalbox/conformance"
	"signalbox/engine"
	"signalbox/engine/contract"
	"signalbox/engine/diff"
	"signalbox/rules"
	"signalbox/server/audit"
)

func extending(t *testing.T, name, text string) *engine.Engine {
	t.Helper()
	e, err := engine.Compile(rules.Parse(rules.Files{
		rules.NewFile(name, []byte(text)),
		rules.NewFile("pack.yaml", []byte("{format: 1, name: t, revision: r, extends: default, files: ["+name+"]}")),
	}))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// A log must give what the requests themselves would, or say that it can't.
func TestReplayingALog(t *testing.T) {
	cases, err := conformance.Cases()
	if err != nil {
		t.Fatal(err)
	}
	old, logs := defaultEngine(t), map[bool]*bytes.Buffer{false: {}, true: {}}
	var requests []engine.Request
	valid := map[engine.Contract]int{}
	for capture, out := range logs {
		log := audit.Stream(out, audit.Options{Capture: capture})
		requests = nil
		clear(valid)
		for _, c := range cases {
			if request := c.Request(); request.Problems == nil {
				requests, valid[c.Contract] = append(requests, request), valid[c.Contract]+1
				log.Append(&audit.Entry{ID: c.Name, Time: time.Now(), Decision: old.Answer(request), Body: c.Body})
			}
		}
		if err := log.Close(); err != nil {
			t.Fatal(err)
		}
	}
	for name, c := range map[string]struct {
		next     *engine.Engine
		contract engine.Contract // whose records are not enough without capture
		why      error
	}{
		"an unread fact":     {next: extending(t, "a.yaml", `{point: routing.holds, rules: [{id: a, when: 'snapshot.runtimeVersion.endsWith("1") && now % 2 == 0', then: X}]}`)},
		"another weight":     {next: extending(t, "a.yaml", `{point: branch.difficulty, rules: [{id: a, add: latest.length + stage.reply.length - 12}]}`)},
		"evidence":           {extending(t, "a.yaml", `{point: routing.holds, rules: [{id: a, when: snapshot.evidenceRef == "records/desk-3.8.1", then: X}]}`), engine.Routing, contract.ErrNeedsText},
		"text through a let": {extending(t, "a.yaml", `{point: branch.group, let: {m: latest}, rules: [{id: a, when: m.text.contains("typo"), then: primary}]}`), engine.Branch, contract.ErrNeedsText},
		"more words":         {extending(t, "a.words.yaml", `lists: {diagnosis: {match: [typo, footer year]}}`), engine.Branch, contract.ErrWordsChanged},
	} {
		want := 0
		for _, request := range requests {
			if diff.Compare(old.Answer(request), c.next.Answer(request)) != nil {
				want++
			}
		}
		for capture, log := range logs {
			d := diff.Differ{Old: old, New: c.next}
			replay := func(line []byte) ([]diff.Pair, error) { return audit.ReplayLine(&d, line) }
			if err := d.AddLines("log", bytes.NewReader(log.Bytes()), audit.MaxLine, replay); err != nil {
				t.Fatal(err)
			}
			switch r := d.Report(); {
			case c.why != nil && !capture:
				if skipped := len(requests) - r.Compared; skipped == 0 || skipped > valid[c.contract] || r.Changed > want || !strings.Contains(r.Text(), c.why.Error()) {
					t.Errorf("%s: %s", name, r.Text())
				}
			case want == 0 || r.Changed != want || r.Compared != len(requests):
				t.Errorf("%s, capture %t: want %d changes: %s", name, capture, want, r.Text())
			}
		}
	}

	for i, line := range bytes.Split(bytes.TrimSpace(logs[false].Bytes()), []byte("\n")) {
		record, parseErr := audit.Parse(line)
		request, err := record.Request()
		if err := errors.Join(parseErr, err); err != nil {
			t.Fatal(err)
		}
		if got := old.Answer(request).AppendJSON(nil); !bytes.Equal(got, record.Answer) || !bytes.Equal(got, old.Answer(requests[i]).AppendJSON(nil)) {
			t.Errorf("%s: replayed as %s", record.ID, got)
		}
	}
}
