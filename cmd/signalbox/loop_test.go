package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/go-json-experiment/json"

	"signalbox/engine/lines"
)

// A transcript is a labelled conversation, as fit and score take it.
type transcript struct {
	Source string         `json:"source"`
	Turns  []labelledTurn `json:"transcript"`
}

type labelledTurn struct {
	User      string   `json:"user"`
	Tools     []string `json:"tools"`
	Assistant string   `json:"assistant"`
	Status    string   `json:"status"`
	Label     string   `json:"label"`
	LastStage string   `json:"lastStage"`
}

func textPart(text string) string {
	return `[{"kind":"text","text":` + string(lines.Encode(text)) + `}]`
}

// request is what HiRoute sends for the turn, after some rounds of which the last ran on a group.
func (t labelledTurn) request(rounds []string, ranOn string) string {
	stage := "null"
	if len(rounds) > 0 {
		stage = fmt.Sprintf(`{"from":%d,"category":"smart_saving","group":%q,"complete":true}`, len(rounds)-1, ranOn)
	}
	return fmt.Sprintf(`{"route":{"kind":"smart_saving","groups":["regular","primary"]},"visible_conversation":[%s],"latest_user":%s,"history_partial":false,"preceding_stage":%s}`,
		strings.Join(rounds, ","), textPart(t.User), stage)
}

func (t labelledTurn) round() string {
	var steps []string
	for _, status := range t.Tools {
		steps = append(steps, fmt.Sprintf(`[{"kind":"tool_activity","tool":"tool","status":%q}]`, cmp.Or(status, "unknown")))
	}
	steps = append(steps, textPart(t.Assistant))
	return fmt.Sprintf(`{"user":%s,"status":%q,"steps":[%s]}`, textPart(t.User), cmp.Or(t.Status, "completed"), strings.Join(steps, ","))
}

var groupOfLabel = map[string]string{"simple": "regular", "complex": "primary"}

// verdict is what a judge that is always right answers. Where the label names no group, the work stays where it was.
func (t labelledTurn) verdict(ranOn string) string {
	answer := fmt.Sprintf(`{"group":%q`, cmp.Or(groupOfLabel[t.Label], ranOn, "regular"))
	if score, known := map[string]int{"failure": 0, "success": 1}[t.LastStage]; known && ranOn != "" {
		answer += fmt.Sprintf(`,"assessment":{"score":%d,"partial":false}`, score)
	}
	return answer + "}"
}

// played counts how a service did on some transcripts.
type played struct {
	turns, asked    int
	labelled, right map[string]int // by the group that the label names
}

func newPlayed() *played { return &played{labelled: map[string]int{}, right: map[string]int{}} }

func (p *played) askedShare() float64 { return float64(p.asked) / float64(p.turns) }

func (p *played) balancedAccuracy() (mean float64) {
	for group, n := range p.labelled {
		mean += float64(p.right[group]) / float64(n) / float64(len(p.labelled))
	}
	return mean
}

func (p *played) String() string {
	return fmt.Sprintf("%.1f%% balanced accuracy, %.1f%% of %d turns asked", 100*p.balancedAccuracy(), 100*p.askedShare(), p.turns)
}

// play serves transcripts as HiRoute would, with a stand-in judge that answers from the labels.
func (p *played) play(t testing.TB, transcripts []transcript, flags ...string) {
	var verdict atomic.Value
	judge := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, verdict.Load().(string)) }))
	defer judge.Close()
	s := startService(t, judgedBy(judge.URL, append(flags, "--judge-per-minute", "100000", "--drain-delay", "0s")...)...)
	for _, c := range transcripts {
		var rounds []string
		var answer struct {
			Group  string `json:"group"`
			Reason string `json:"reason"`
		}
		for _, turn := range c.Turns {
			verdict.Store(turn.verdict(answer.Group))
			r := s.post("/v1/decisions", turn.request(rounds, answer.Group))
			if r.status != http.StatusOK || json.Unmarshal([]byte(r.body), &answer) != nil {
				t.Fatalf("%+v", r)
			}
			p.count(groupOfLabel[turn.Label], answer.Group, strings.HasPrefix(answer.Reason, "The judge decided."))
			rounds = append(rounds, turn.round())
		}
	}
	must(0, s.cmd.Process.Signal(syscall.SIGTERM))
	if said := <-s.stderr; strings.Contains(said, "the judge gave no answer") {
		t.Fatal(said)
	}
}

func (p *played) count(want, got string, asked bool) {
	p.turns++
	if asked {
		p.asked++
	}
	if want != "" {
		p.labelled[want]++
	}
	if want == got {
		p.right[want]++
	}
}

func fit(t testing.TB, args ...string) (pack string) {
	pack = filepath.Join(t.TempDir(), "fitted")
	if out, err := exec.Command("signalbox", append([]string{"fit", "--out", pack}, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return pack
}

// learn serves transcripts with a judge and capture, and returns the pack that is fitted to the log.
func learn(t testing.TB, base string, transcripts []transcript, sample string) string {
	log := filepath.Join(t.TempDir(), "decisions.jsonl")
	newPlayed().play(t, transcripts, "--rules", base, "--judge-sample", sample, "--log", log, "--log-capture", "--log-max-size", "1MiB", "--log-keep", "0")
	return fit(t, append([]string{"--rules", base}, must(filepath.Glob(log+"*"))...)...)
}

// In this team's jargon, which no pack knows, one made-up word marks the hard tasks and another the easy ones.
func TestTheJudgeTeachesTheRules(t *testing.T) {
	random, transcripts := rand.New(rand.NewPCG(1, 2)), make([]transcript, 1100)
	pick := func(words string) string { all := strings.Fields(words); return all[random.IntN(len(all))] }
	for i := range transcripts {
		label := pick("simple complex")
		transcripts[i].Turns = []labelledTurn{{Label: label, User: fmt.Sprintf("%s the %s %s for the %s %s.", pick("Change Rework Extend Update Build"),
			map[string]string{"simple": "plimber", "complex": "quorvex"}[label], pick("module handler job layer"), pick("billing search export admin"), pick("service page team flow"))}}
	}
	earlier, later := transcripts[:1000], transcripts[1000:]
	before, after := newPlayed(), newPlayed()
	before.play(t, later)
	after.play(t, later, "--rules", learn(t, "default", earlier, "1"))
	t.Logf("before: %v; after: %v", before, after)
	if after.askedShare() >= before.askedShare() || after.balancedAccuracy() < max(before.balancedAccuracy(), 0.9) {
		t.Error("the fitted pack must ask less, and be no less right")
	}
}

// BenchmarkJudgeLoop measures the loop on real transcripts, for each of the four
// largest sources, from a base pack that was fitted to none of them. It learns
// from the first half of a source's transcripts, and measures on the second.
func BenchmarkJudgeLoop(b *testing.B) {
	data, err := os.ReadFile("../../../shared/quality/transcripts.jsonl")
	if err != nil {
		b.Skip("the labelled transcripts are not in ../shared")
	}
	bySource, rows, turns := map[string][]transcript{}, map[string][]byte{}, map[string]int{}
	for line := range bytes.Lines(data) {
		var c transcript
		must(0, json.Unmarshal(line, &c))
		bySource[c.Source], rows[c.Source] = append(bySource[c.Source], c), append(rows[c.Source], line...)
		turns[c.Source] += len(c.Turns)
	}
	sources := slices.SortedFunc(maps.Keys(turns), func(a, b string) int { return cmp.Or(turns[b]-turns[a], cmp.Compare(a, b)) })
	var others []byte
	for _, source := range sources[4:] {
		others = append(others, rows[source]...)
	}
	file := filepath.Join(b.TempDir(), "others.jsonl")
	must(0, os.WriteFile(file, others, 0o600))
	// The default pack was fitted to these very rows, so fit finds any other pack worse on them.
	base := fit(b, "--from-scratch", "--force", file)
	for _, sample := range []string{"before", "0.1", "1"} {
		b.Run(sample, func(b *testing.B) {
			judged, alone := newPlayed(), newPlayed()
			for b.Loop() {
				for _, source := range sources[:4] {
					pack, half := base, len(bySource[source])/2
					if sample != "before" {
						pack = learn(b, base, bySource[source][:half], sample)
					}
					judged.play(b, bySource[source][half:], "--rules", pack)
					alone.play(b, bySource[source][half:], "--rules", neverAsking(b, pack))
				}
			}
			b.Logf("with the judge: %v; the rules alone: %v", judged, alone)
		})
	}
}

// neverAsking returns a pack that extends another, and keeps every turn.
func neverAsking(t testing.TB, base string) string {
	return packOver(t, base, `{point: branch.judge, rules: [{id: never, when: latest.length >= 0, then: keep}]}`)
}
