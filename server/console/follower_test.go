package console

import (
	"os"
	"strings"
	"testing"

	"signalbox/engine"
)

func TestFollowsTheLog(t *testing.T) {
	b := newBench(t)
	records := b.records()
	b.appendLog(records+records[:70]+"\n"+records[:40], 3)
	b.appendLog(records[40:], 6)
	s := ask[selection](b, "log?hold=TOO_LONG", nil)
	if s.Log.Skipped != 1 || s.Matched != 2 || s.Page[0].Line != 6 || strings.Join(s.Unfired, " ") != "too-deep easy" {
		t.Errorf("got %+v", s)
	}
	if s := ask[selection](b, "log?from=1800000060000&before=6", nil); s.Matched != 4 || s.Newer != 2 || len(s.Page) != 2 || s.Counts[shadowTag][0].Count != 2 {
		t.Errorf("got %+v", s)
	}
	check(t, os.Rename(b.logFile, b.logFile+".1"))
	b.appendLog(strings.TrimSpace(records), 3)
	b.appendLog("\n"+records, 6)
	if s := ask[selection](b, "log", nil); s.Log.Skipped != 0 || s.Page[0].Line != 6 {
		t.Errorf("after a rotation: %+v", s)
	}
	check(t, os.Truncate(b.logFile, 0))
	b.appendLog(records, 3)
}

func TestReplayNeverGuesses(t *testing.T) {
	b := newBench(t)
	b.appendLog(b.records(), 3)
	if r := ask[replayed](b, "log/line?line=3", nil); !r.Agrees || !r.SamePack {
		t.Errorf("with the same pack: %+v", r)
	}
	b.write("pack.yaml", b.edited("pack.yaml", "60", "600"))
	b.write("hard.words.yaml", b.edited("hard.words.yaml", "deadlock", "race"))
	if r := ask[replayed](b, "log/line?line=2", nil); r.Agrees || r.SamePack || r.Explanation.Outcome != "RECOMMEND" {
		t.Errorf("with another limit: %+v", r)
	}
	if r := ask[replayed](b, "log/line?line=3", nil); r.Explanation != nil || r.WhyNot != engine.ErrWordsChanged.Error() || len(r.Logged.Fired) != 2 {
		t.Errorf("with other words: %+v", r)
	}
}
