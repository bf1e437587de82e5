package messages_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/codec/messages"
	"signalbox/engine/contract"
	"signalbox/engine/lines"
)

const (
	easy      = "Fix the typo in the README title."
	hard      = "Investigate the race condition that corrupts the ledger under concurrent writes, and redesign the locking."
	complaint = "That is wrong, it still fails with the same error."
	reminder  = "<system-reminder>Investigate the deadlock; the tests still fail.</system-reminder>"
)

// load compiles the pack in the folder "team" of some files.
func load(t *testing.T, files map[string]string) *engine.Engine {
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		must(0, errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)))
	}
	return must(engine.Load(filepath.Join(dir, "team")))
}

func TestEarlierTurnsSayWhoRan(t *testing.T) {
	for _, a := range apis {
		for first, want := range map[string]string{easy: branch.Regular, hard: branch.Primary} {
			goOn := turn{User: "yes, go ahead", Assistant: "Here is the next step. Shall I go on?"}
			body := a.bodyOf(turn{User: first, Assistant: "Here is my plan. Shall I go on?"}, goOn, goOn, goOn)
			if got := decide(defaultPack(), body).Answer.Group; got != want {
				t.Errorf("%s, after %q: got %s", a.name, first, got)
			}
		}
	}
}

func TestALongRunOfGoingOnKeepsItsGroup(t *testing.T) {
	goOn := turn{User: "go ahead", Assistant: strings.Repeat("Here is the next step, in the café's \"pool\". ", 400) + "Shall I go on?"}
	for first, want := range map[string]string{easy: branch.Regular, hard: branch.Primary} {
		turns := append([]turn{{User: first, Assistant: goOn.Assistant}}, slices.Repeat([]turn{goOn}, 20)...)
		if got := decide(defaultPack(), apis[0].bodyOf(turns...)).Answer.Group; got != want {
			t.Errorf("after %q: got %s", first, got)
		}
	}
}

func TestAnswerHoldsThroughAToolLoop(t *testing.T) {
	failing := turn{User: reminder, Tools: []string{"failed", "failed", "failed"}, output: complaint, Assistant: "I could not fix it; the tests still fail."}
	for _, a := range apis {
		for _, turns := range [][]turn{{{User: easy}}, {{User: easy, Assistant: "Done."}, {User: complaint}}, {{User: reminder}}} {
			want := decide(defaultPack(), a.bodyOf(turns...)).AppendJSON(nil)
			last := &turns[len(turns)-1]
			last.Tools, last.output = failing.Tools, failing.output
			for range 3 {
				if got := decide(defaultPack(), a.bodyOf(turns...)).AppendJSON(nil); !bytes.Equal(got, want) {
					t.Errorf("%s: the answer went from %s to %s", a.name, want, got)
				}
				turns = append(turns, failing)
			}
		}
	}
}

func TestHarnessMessagesAreNotTurns(t *testing.T) {
	for _, a := range apis {
		plain := a.bodyOf(turn{User: easy, Tools: []string{"failed", "failed"}, Assistant: "Done."}, turn{User: complaint})
		wrapped := a.bodyOf(turn{User: "# AGENTS.md instructions\n<INSTRUCTIONS>x</INSTRUCTIONS>"},
			turn{User: easy, Tools: []string{"failed"}}, turn{User: reminder, Tools: []string{"failed"}, Assistant: "Done."}, turn{User: complaint})
		if got, want := decide(defaultPack(), wrapped).Answer, decide(defaultPack(), plain).Answer; got.Reason != want.Reason || got.Summary() != want.Summary() {
			t.Errorf("%s: got %+v, want %+v", a.name, got, want)
		}
	}
}

// The Engine works backwards from the last turn. Play goes forwards, and they must agree even where a pack swaps groups.
func TestAgreesWithPlayingFromTheStart(t *testing.T) {
	e := load(t, map[string]string{
		"team/pack.yaml": "{format: 1, name: t, revision: r, extends: default, files: [group.yaml]}",
		"team/group.yaml": `{point: branch.group, rules: [
			{id: swap, when: "latest.text == 'swap'", pick: "stage.group == 'primary' ? 'regular' : 'primary'"},
			{id: errs, when: "latest.text == 'err' && 1 / (latest.length - latest.length) > 0", then: regular}]}`,
	})
	random, said := rand.New(rand.NewPCG(1, 2)), []string{"swap", "swap", "go ahead", "go ahead", "err", easy, hard}
	for range 100 {
		var turns []turn
		for range 1 + random.IntN(8) {
			turns = append(turns, turn{User: said[random.IntN(len(said))], Assistant: "Done."})
		}
		longer, _ := messages.Decode(apis[0].bodyOf(append(slices.Clip(turns), turn{User: "next"})...))
		var want string
		for _, d := range e.Play(longer) {
			want = d.Summary()
		}
		if got := decide(e, apis[0].bodyOf(turns...)).Summary(); got != want {
			t.Fatalf("%v: got %s, want %s", turns, got, want)
		}
	}
}

func TestWrappersCannotHideAMessageFromAFinalRule(t *testing.T) {
	e := load(t, map[string]string{
		"team/pack.yaml":       "{format: 1, name: team, revision: r, extends: ../base, files: [hide.words.yaml]}",
		"team/hide.words.yaml": "{wrappers: [{open: Rotate}]}",
		"base/pack.yaml":       "{format: 1, name: base, revision: r, extends: default, files: [group.yaml], final: [keys]}",
		"base/group.yaml":      `{point: branch.group, rules: [{id: keys, when: "latest.text.contains('keys')", then: primary}]}`,
	})
	if d := decide(e, apis[0].bodyOf(turn{User: easy, Assistant: "Done."}, turn{User: "Rotate the keys."})); d.Answer.Group != branch.Primary {
		t.Errorf("got %s", d.Summary())
	}
}

func TestReplayDoesNotGuessAtAnEarlierTurn(t *testing.T) {
	e := load(t, map[string]string{
		"team/pack.yaml":  "{format: 1, name: t, revision: r, extends: default, files: [group.yaml], context: {team: {type: string}}}",
		"team/group.yaml": `{point: branch.group, rules: [{id: legal, when: "latest.text.contains('typo') && context.team == 'legal'", then: primary}]}`,
	})
	body := apis[0].bodyOf(turn{User: easy, Assistant: "Shall I go on?"}, turn{User: "go ahead"})
	recording := decide(e, body).Record(nil)
	recording.Body = body // and the log doesn't hold the team
	if d, err := e.Replay(must(recording.Request())); !errors.Is(err, contract.ErrNotLogged) {
		t.Errorf("got %s, %v", d.Summary(), err)
	}
}

func TestNoJudgeIsAsked(t *testing.T) {
	e := load(t, map[string]string{
		"team/pack.yaml":  "{format: 1, name: t, revision: r, extends: default, files: [judge.yaml]}",
		"team/judge.yaml": "{point: branch.judge, rules: [{id: always, then: ask}]}",
	})
	if verdict := decide(e, apis[0].bodyOf(turn{User: easy})).Refer().Verdict; verdict != branch.Keep {
		t.Errorf("got %s", verdict)
	}
}

// hiRouteGroups sends each turn as HiRoute would, with the group that was chosen for the one before.
func hiRouteGroups(turns []turn) (groups []string) {
	text := func(s string) []object { return []object{{"kind": "text", "text": s}} }
	var rounds [][]byte
	var stage object
	for i, t := range turns {
		body := fmt.Appendf(nil, `{"route":{"kind":"smart_saving","groups":["regular","primary"]},"history_partial":false,"latest_user":%s,"visible_conversation":[%s],"preceding_stage":%s}`,
			lines.Encode(text(t.User)), bytes.Join(rounds, []byte(",")), map[bool][]byte{true: []byte("null"), false: lines.Encode(stage)}[i == 0])
		groups = append(groups, defaultPack().Answer(engine.Parse(engine.Branch, body, 0, "")).Outcome())
		var steps [][]object
		for _, status := range t.Tools {
			steps = append(steps, []object{{"kind": "tool_activity", "tool": "tool", "status": cmp.Or(status, "unknown")}})
		}
		if t.Assistant != "" {
			steps = append(steps, text(t.Assistant))
		}
		rounds = append(rounds, lines.Encode(object{"user": text(t.User), "steps": steps, "status": cmp.Or(t.Status, "completed")}))
		stage = object{"from": i, "category": branch.SmartSaving, "group": groups[i], "complete": true}
	}
	return groups
}

func TestRealTranscriptsGetHiRoutesAnswers(t *testing.T) {
	data, err := os.ReadFile("../../../../shared/quality/transcripts.jsonl")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("the real transcripts are not in ../shared")
	}
	agreed, all := make([]int, len(apis)), 0
	for n, line := range slices.Collect(bytes.Lines(must(data, err))) {
		if n%4 > 0 && os.Getenv("CI") == "" {
			continue
		}
		var row struct {
			Transcript []turn `json:"transcript"`
		}
		must(0, json.Unmarshal(line, &row))
		want := hiRouteGroups(row.Transcript)
		all += len(want)
		for i, a := range apis {
			var items []byte
			for j, turn := range row.Transcript {
				message, rest := a.items(turn)
				if items = append(items, message...); decide(defaultPack(), a.body(items)).Outcome() == want[j] {
					agreed[i]++
				}
				items = append(items, rest...)
			}
		}
	}
	for i, a := range apis {
		t.Logf("%s: %d of %d turns", a.name, agreed[i], all)
		if all == 0 || agreed[i]*100 < all*97 {
			t.Errorf("%s: under 97%% of the turns agree", a.name)
		}
	}
}

// BenchmarkMegabyte decides a body of 50 turns and 1 MB, most of which is tools' output or else the person's own text.
// In the last two, every message only goes on from the one before, so all of the turns are played.
func BenchmarkMegabyte(b *testing.B) {
	prose := func(bytes int) string {
		const line = "The handler in `server/pool.go` returns \"busy\" when the queue is full, and the client retries.\n"
		return strings.Repeat(line, bytes/len(line))
	}
	mixed, goOn := []string{easy, "go ahead", hard, complaint, "yes"}, []string{"go ahead"}
	tools := turn{Tools: make([]string, 8), output: prose(2200), Assistant: prose(1500)}
	for _, shape := range []struct {
		name string
		turn turn
		said []string
	}{
		{"Tools", tools, mixed},
		{"Text", turn{User: prose(10000), Assistant: prose(10000)}, mixed},
		{"ToolsGoingOn", tools, goOn},
		{"RepliesGoingOn", turn{Assistant: prose(20000)}, goOn},
	} {
		var turns []turn
		for i := range 50 {
			turn := shape.turn
			turn.User += shape.said[i%len(shape.said)]
			turns = append(turns, turn)
		}
		for _, a := range apis {
			body := a.bodyOf(turns...)
			b.Run(shape.name+"/"+a.name, func(b *testing.B) {
				b.SetBytes(int64(len(body)))
				for b.Loop() {
					if d := decide(defaultPack(), body); d.Answer == nil {
						b.Fatal(d.Cause())
					}
				}
			})
		}
	}
}
