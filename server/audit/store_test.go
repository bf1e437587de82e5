package audit_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
	"signalbox/server/audit"
)

// holding returns a pack with one final hold.
func holding(reason string) rules.Files {
	return rules.Files{
		rules.NewFile("a.yaml", []byte("{point: routing.holds, rules: [{id: hold, final: true, when: task.depth == 0, then: "+reason+"}]}")),
		rules.NewFile("pack.yaml", []byte("{format: 1, name: org, revision: r, extends: none, files: [a.yaml]}")),
	}
}

func compile(files rules.Files) *engine.Engine { return must(engine.Compile(rules.Parse(files))) }

func TestPacksThatTakeTurnsAreNotCompiledForEachLine(t *testing.T) {
	store := new(audit.PackStore)
	for i := range 200 {
		store.Extra = append(store.Extra, &rules.Opened{Pack: rules.Parse(holding(fmt.Sprint("R", i)))})
	}
	compiled := map[*audit.Kept]bool{}
	for range 10 {
		for _, opened := range store.Extra {
			compiled[must(store.Find(opened.Pack.Digest))] = true
		}
	}
	if len(compiled) > 2*len(store.Extra) {
		t.Errorf("%d packs were compiled %d times", len(store.Extra), len(compiled))
	}
}

func TestADecisionIsReplayedUnderTheBaselineOfItsDay(t *testing.T) {
	path := logPath(t)
	team := compile(holding("OLD").Under(rules.Files{rules.NewFile("pack.yaml", []byte("{format: 1, name: team, revision: r, extends: ../org}"))}))
	var baseline *engine.Engine
	for _, reason := range []string{"MONDAY", "TUESDAY"} {
		baseline = compile(holding(reason))
		d := must(team.Under(baseline)).Answer(engine.Parse(engine.Routing, packtest.BaseRequest, packtest.BaseNow, ""))
		r := must(audit.Find(audit.NewReader(path), must(audit.AppendTo(path, audit.Entry{Decision: d}))))[0]
		if r.Digest != team.Digest() || r.Baseline != baseline.Digest() || r.Reasons()[0] != reason {
			t.Errorf("%+v", r.Brief())
		}
	}
	if v := verify(path); v.FaultCount > 0 || v.Replayed != 2 {
		t.Errorf("%+v", v)
	}
	check(os.Remove(filepath.Join(filepath.Dir(path), audit.PacksFolder, strings.TrimPrefix(baseline.Digest(), "sha256:")+".tar.gz")))
	if v := verify(path); v.FaultCount != 1 || v.Faults[0].Kind != audit.PackFault || !strings.Contains(v.Faults[0].Says, "its baseline") {
		t.Errorf("without the baseline: %+v", v)
	}
}
