package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"signalbox/engine"
	"signalbox/engine/packtest"
)

// A Tally counts the decisions that change among some requests.
type Tally struct {
	Compared int `json:"compared"`
	Changed  int `json:"changed"`
	Invalid  int `json:"invalid"` // of those compared: refused by both
	// SameRules counts the log records, among those compared, for which both packs inherit the same rules.
	SameRules int `json:"sameRules,omitzero"`
	// Groups has the changes of choice first, and the commonest transitions first among those and the rest.
	Groups []*Group `json:"groups"`
	// Refusals is the first few of the requests that are not valid.
	Refusals []Refusal `json:"refusals,omitempty"`

	// NotReplayable counts the log records that were left out, and Why gives the reasons.
	NotReplayable int            `json:"notReplayable"`
	Why           map[string]int `json:"whyNotReplayable,omitempty"`

	groups   map[string]*Group
	evidence evidence
}

// A Group is the changes that have one transition and the same rules responsible.
type Group struct {
	Transition string    `json:"transition"`
	Rules      []string  `json:"rules"`
	Cause      string    `json:"cause,omitempty"` // as in a [Change]
	Count      int       `json:"count"`
	Examples   []Example `json:"examples"`
}

// An Example is one request of a group.
type Example struct {
	Request string `json:"request"`      // its name, or its file and line
	ID      string `json:"id,omitempty"` // of its log record
	Before  string `json:"before"`
	After   string `json:"after"`
	// Case is the request itself, if it is a test or a fixture.
	Case *packtest.Case `json:"-"`
}

// A Refusal is a request that neither pack takes.
type Refusal struct {
	Request string `json:"request"`
	ReadAs  string `json:"readAs"` // the contract
	Why     string `json:"why"`
}

// count adds one pair. It asks for the pair's name only to keep it as an example.
func (t *Tally) count(pair Pair, name func() string, examples int) {
	t.Compared++
	if pair.Refused() {
		t.Invalid++
		if len(t.Refusals) < examples {
			t.Refusals = append(t.Refusals, Refusal{name(), string(pair.New.Contract), briefly(pair.New.Problems)})
		}
		return
	}
	transition, moves := transitionOf(pair.Old, pair.New), movesOf(pair.Old, pair.New)
	t.evidence.note(pair, moves, transition != "")
	if transition == "" {
		return
	}
	t.Changed++
	rules, cause := responsible(pair.Old, pair.New, moves)
	g := t.group(transition, rules, cause)
	g.Count++
	if len(g.Examples) < examples {
		before, after := summaries(pair.Old, pair.New)
		g.Examples = append(g.Examples, Example{name(), pair.ID, before, after, pair.Case})
	}
}

func briefly(problems engine.Problems) string {
	const shown = 2 // a misspelt key is two faults: one unknown, and one missing
	if len(problems) > shown {
		return fmt.Sprintf("%v; and %d more", problems[:shown], len(problems)-shown)
	}
	return problems.Error()
}

func (t *Tally) group(transition string, rules []string, cause string) *Group {
	key := transition + "\n" + strings.Join(rules, " ") + cause
	if t.groups == nil {
		t.groups = map[string]*Group{}
	}
	if t.groups[key] == nil {
		t.groups[key] = &Group{Transition: transition, Rules: rules, Cause: cause}
		t.Groups = append(t.Groups, t.groups[key])
	}
	return t.groups[key]
}

func (t *Tally) skip(why string, count int) {
	if t.Why == nil {
		t.Why = map[string]int{}
	}
	t.Why[why] += count
	t.NotReplayable += count
}

func (t *Tally) merge(part *Tally, examples int) {
	t.Compared += part.Compared
	t.Changed += part.Changed
	t.Invalid += part.Invalid
	t.SameRules += part.SameRules
	t.evidence.merge(&part.evidence)
	t.Refusals = appendUpTo(examples, t.Refusals, part.Refusals)
	for _, more := range part.Groups {
		g := t.group(more.Transition, more.Rules, more.Cause)
		g.Count += more.Count
		g.Examples = appendUpTo(examples, g.Examples, more.Examples)
	}
	for why, count := range part.Why {
		t.skip(why, count)
	}
}

func appendUpTo[T any](most int, list, more []T) []T {
	return append(list, more[:min(len(more), most-len(list))]...)
}

func (t *Tally) sort() {
	totals := map[string]int{}
	for _, g := range t.Groups {
		totals[g.Transition] += g.Count
	}
	rank := func(g *Group) int { return strings.Count(g.Transition, ", ") } // as in "HOLD → HOLD, for other reasons"
	slices.SortStableFunc(t.Groups, func(a, b *Group) int {
		return cmp.Or(rank(a)-rank(b), totals[b.Transition]-totals[a.Transition], strings.Compare(a.Transition, b.Transition), b.Count-a.Count)
	})
}
