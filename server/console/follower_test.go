package console

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/server/audit"
)

func ids(s selection) string {
	var all []string
	for _, row := range s.Page {
		all = append(all, row.ID)
	}
	return strings.Join(all, " ")
}

func TestFollowsTheLog(t *testing.T) {
	b := newBench(t)
	first, second := b.records(), b.records()
	b.appendLog(first+second[:70]+"\n"+second[:40], 3)
	b.appendLog(second[40:], 6)
	s := ask[selection](b, "log?hold=TOO_LONG", nil)
	if s.Log.Skipped != 1 || ids(s) != "d5 d2" || strings.Join(s.Unfired.Rules, " ") != "too-deep easy" {
		t.Errorf("got %+v", s)
	}
	if s := ask[selection](b, "log?from=1800000060000&top=d3", nil); s.Matched != 5 || s.Newer != 3 || ids(s) != "d3 d2" || s.Counts[shadowTag][0].Count != 2 {
		t.Errorf("got %+v", s)
	}
	if s := ask[selection](b, "log?shadow=primary+→+regular", nil); ids(s) != "d6 d3" {
		t.Errorf("the disagreements: %+v", s)
	}
}

func TestRotationLosesNothing(t *testing.T) {
	b := newBench(t)
	b.appendLog(b.records(), 3)

	// Lines that are written just before a rotation are found under the file's new name.
	check(t, os.WriteFile(b.logFile+".3", append(must(os.ReadFile(b.logFile)), b.records()...), 0o600))
	check(t, os.Remove(b.logFile))
	b.compress(b.logFile + ".3")
	b.appendLog(strings.TrimSpace(b.records()), 9)
	b.appendLog("\n"+b.records(), 12)

	// As logrotate's copytruncate does it.
	check(t, os.WriteFile(b.logFile+".2", must(os.ReadFile(b.logFile)), 0o600))
	check(t, os.Truncate(b.logFile, 0))
	b.appendLog(b.records(), 15)

	s := ask[selection](b, "log?outcome=HOLD", nil)
	if ids(s) != "d14 d11 d8 d5 d2" || s.Log.Files != 3 || s.Log.Skipped != 0 || s.Log.Gone != 0 {
		t.Errorf("got %s of %+v", ids(s), s.Log)
	}
	if r := ask[replayed](b, "log/decision", decisionRequest{ID: "d5"}); r.Logged.ID != "d5" || !r.Agrees {
		t.Errorf("from the compressed file: %+v", r)
	}
	check(t, os.Remove(b.logFile+".3.gz"))
	b.await(func(x *index) bool { return x.gone == 6 && x.decisions() == 9 })
}

func TestReplayNeverGuesses(t *testing.T) {
	b := newBench(t)
	b.appendLog(b.records(), 3)
	replay := func(id string) replayed { return ask[replayed](b, "log/decision", decisionRequest{ID: id}) }
	if r := replay("d3"); !r.Agrees || r.Under != "own" {
		t.Errorf("with the same pack: %+v", r)
	}
	b.write("pack.yaml", b.edited("pack.yaml", "60", "600"))
	b.write("hard.words.yaml", b.edited("hard.words.yaml", "deadlock", "race"))
	if r := replay("d2"); r.Agrees || r.Under != "current" || r.Explanation.Outcome != "RECOMMEND" {
		t.Errorf("with another limit: %+v", r)
	}
	if r := replay("d3"); r.Explanation != nil || !strings.Contains(r.WhyNot, "word") || len(r.Logged.Fired) != 2 {
		t.Errorf("with other words: %+v", r)
	}
}

func TestOnlyACaptureIsACapture(t *testing.T) {
	b := newBench(t)
	b.write("hard.words.yaml", b.edited("hard.words.yaml", "lists:", "lists:\n  alpha: {match: [deadlock]}\n  capture: {match: [deadlock]}"))
	lines := b.records()
	b.appendLog(lines, 3)
	if n := len(b.log.current().match(filterOf(capturedTurn))); n > 0 || !strings.Contains(lines, `,"capture":1`) {
		t.Errorf("%d turns can be labelled in %s", n, lines)
	}
}

func TestADecisionTakesLittleMemory(t *testing.T) {
	const copies = 10_000
	b := newBench(t)
	lines := b.records()
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // which empties the pools too
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	b.appendLog(lines, 3)
	before := heap()
	b.appendLog(strings.Repeat(lines, copies), 3+3*copies)
	if each := (heap() - before) / (4 * copies); each > 100 {
		t.Errorf("a line takes %d bytes", each)
	}
}

func TestAnInvalidRequestAsksNoRule(t *testing.T) {
	b := newBench(t)
	var line strings.Builder
	log := audit.Stream(&line, audit.Options{})
	log.Append(&audit.Entry{ID: "d1", Decision: b.packs[0].folder.read().engine.Answer(engine.Invalid(engine.Routing, "no"))})
	check(t, log.Close())
	b.appendLog(line.String(), 1)
	if u := ask[selection](b, "log", nil).Unfired; u.Decisions != 1 || len(u.Rules) > 0 {
		t.Errorf("%+v", u)
	}
}

func TestAHooksPackIsNotTheMainPack(t *testing.T) {
	b := newBench(t)
	b.appendLog(b.records(), 3)
	before := ask[selection](b, "log", nil).Unfired
	request := engine.Parse(engine.Routing, packtest.BaseRequest, packtest.BaseNow+1000, "")
	must(audit.AppendTo(b.logFile, audit.Entry{Decision: must(engine.Default()).Answer(request)}))
	b.await(func(x *index) bool { return x.decisions() == 4 })
	if after := ask[selection](b, "log", nil).Unfired; after.Decisions != 3 || !slices.Equal(after.Rules, before.Rules) {
		t.Errorf("%+v became %+v", before, after)
	}
}
