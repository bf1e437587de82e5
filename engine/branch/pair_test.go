package branch_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/contract"
	"signalbox/rules"
)

// extend compiles a pack over the default one, from names of files and their texts.
func extend(t *testing.T, namesAndTexts ...string) *engine.Engine {
	t.Helper()
	var files rules.Files
	listed := ""
	for file := range slices.Chunk(namesAndTexts, 2) {
		files, listed = files.With(rules.NewFile(file[0], []byte(file[1]))), listed+file[0]+", "
	}
	manifest := "{format: 1, name: team, revision: r, extends: default, files: [" + listed + "]}"
	e, err := engine.Compile(rules.Parse(files.With(rules.NewFile("pack.yaml", []byte(manifest)))))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func offering(branches string) engine.Request {
	return engine.Parse(engine.Branch, fmt.Appendf(nil, `{"branches":{%s}, "latest_user":[{"kind":"text","text":"Hello."}],
		"visible_conversation":[], "history_partial":false, "assessment_from":null}`, branches), 0, "")
}

// tiersOf returns the branches that a decision took for the cheap and the strong one.
func tiersOf(t *testing.T, d *engine.Decision) []string {
	t.Helper()
	var facts struct {
		Wire struct {
			Tiers []string `json:"tiers"`
		} `json:"wire"`
	}
	if err := json.Unmarshal(d.Record(nil).Facts, &facts); err != nil || d.Err != nil {
		t.Fatal(err, d.Err)
	}
	return facts.Wire.Tiers
}

var pairs = map[string][]string{
	`"smart_saving_complex":"", "smart_saving_simple":""`:                                {"smart_saving_simple", "smart_saving_complex"},
	`"smart_saving_simple":"", "opus":""`:                                                {"smart_saving_simple", "opus"},
	`"opus":"x", "haiku":"y"`:                                                            {"haiku", "opus"},
	`"gpt-4o-mini":"", "o3-pro":""`:                                                      {"gpt-4o-mini", "o3-pro"},
	`"a":"最强的模型", "b":"便宜的模型"`:                                                           {"b", "a"},
	`"a":"Low cost.", "b":"The other one."`:                                              {"a", "b"},
	`"a":"Cheap and fast.", "b":"Capable: debugging, architecture and security."`:        {"a", "b"},
	`"cheap_coding":"Simple code.", "strong_coding":"Hard code."`:                        {"cheap_coding", "strong_coding"},
	`"small":"x", "medium":"y", "large":"z"`:                                             {"small", "large"},
	`"a":"Small CSS and layout changes.", "b":"Complex SQL queries, schemas and joins."`: nil,
	`"a":"Cheap.", "b":"Translation."`:                                                   nil,
	`"a":"Cheap.", "b":"Fast."`:                                                          nil,
	`"a":"Cheap."`:                                                                       nil,
}

func TestPairs(t *testing.T) {
	topics := map[string][]string{
		`"quick_search":"Fast lookups.", "cheap":"", "strong":""`:                                              {"cheap", "strong"},
		`"quick_search":"Fast web lookups.", "deep_research":"Deep, thorough reports.", "code":"Programming."`: nil,
		`"quick_answer":"Fast.", "deep_review":"Thorough."`:                                                    nil,
		`"simple_translation":"Easy.", "hard_math":"Difficult."`:                                               nil,
	}
	maps.Copy(topics, pairs)
	e := extend(t)
	for branches, want := range topics {
		if got := tiersOf(t, e.Answer(offering(branches))); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", branches, got, want)
		}
	}
}

func TestPairsOfPackWithNoRulesForThem(t *testing.T) {
	e, err := engine.Load("../../conformance/testdata/released/38f78f9/packs/default")
	if err != nil {
		t.Fatal(err)
	}
	for branches, want := range pairs {
		if got := tiersOf(t, e.Answer(offering(branches))); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", branches, got, want)
		}
	}
}

func TestPairIsExplainedAndReplayed(t *testing.T) {
	usual, never := extend(t), extend(t, "pair.yaml", "{point: branch.pair, rules: [{id: never, then: topics}]}")
	request := offering(`"opus":"", "haiku":""`)
	d := usual.Answer(request)
	if first := d.Explain().Points[0]; first.Name != "branch.pair" || string(first.Value) != `"groups"` || len(first.Fired) != 1 {
		t.Errorf("got %+v", first)
	}
	if got := never.Answer(request).Answer.(*branch.Answer).Category; got == branch.SmartSaving {
		t.Error("a team's rule did not keep the branches apart")
	}
	logged, _ := d.Record(nil).Request()
	if again, err := usual.Replay(logged); err != nil || again.Answer.(*branch.Answer).BranchID != d.Answer.(*branch.Answer).BranchID {
		t.Errorf("under the same pack: %v", err)
	}
	if _, err := never.Replay(logged); !errors.Is(err, contract.ErrNotLogged) {
		t.Errorf("under a pack that pairs otherwise: got %v", err)
	}
}

func TestNewTopicSpoilsOnlyRecordsWithAnOffer(t *testing.T) {
	usual, more := extend(t), extend(t, "a.words.yaml", "{lists: {topicGarden: {role: topic, match: [weeds]}}}")
	for branches, want := range map[string]error{`"smart_saving_complex":"", "smart_saving_simple":""`: nil, `"a":"Weeds.", "b":"SQL."`: contract.ErrWordsChanged} {
		logged, _ := usual.Answer(offering(branches)).Record(nil).Request()
		if _, err := more.Replay(logged); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", branches, err, want)
		}
	}
}
