package report

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/server/audit"
)

// An observation is what a report needs of a record. Making it is most of the
// work, and can be done on any core.
type observation struct {
	audit.Head
	answer  answer
	context map[string]jsontext.Value
	stage   stage
	sampled *sampled
}

// An answer is the parts that count, of either contract's.
type answer struct {
	Reasons    []string `json:"reasons"`
	Category   string   `json:"category"`
	BranchID   string   `json:"branch_id"`
	Assessment *struct {
		Score float64 `json:"score"`
	} `json:"assessment"`
}

// A stage is who ran the rounds before a turn. Each is empty if it is unknown.
type stage struct{ category, group string }

func (t *Tally) observe(r *audit.Record) (o observation, err error) {
	o.Head = r.Head
	if r.Kind() != audit.DecisionLine || !t.covers(&r.Head) {
		return o, nil
	}
	if err := json.Unmarshal(r.Answer, &o.answer); err != nil {
		return o, err
	}
	if r.Contract == engine.Branch {
		o.stage, o.sampled = stageOf(r.Facts), t.sample.draw(r)
		o.answer.Category = categoryOf(&o.answer, r.Facts)
	} else if r.Context != nil {
		err = json.Unmarshal(r.Context, &o.context)
	}
	return o, err
}

// stageOf reads the start of the stage's facts, and none of the rest.
func stageOf(facts []byte) (s stage) {
	_, rest, _ := bytes.Cut(facts, []byte(`"stage":{"present":`))
	_, rest, _ = bytes.Cut(rest, []byte(`,"category":`))
	category, rest, _ := bytes.Cut(rest, []byte(`,"group":`))
	group, _, _ := bytes.Cut(rest, []byte(","))
	return stage{unquote(category), unquote(group)}
}

// unquote gives nothing for null.
func unquote(value []byte) string {
	if !bytes.HasPrefix(value, []byte(`"`)) {
		return ""
	}
	text, _ := jsontext.AppendUnquote(nil, value)
	return string(text)
}

// categoryOf finds the category in any shape of answer. In the oldest, a cheap and a strong branch are one category.
func categoryOf(a *answer, facts []byte) string {
	if a.BranchID != "" && !slices.Contains(tiersOf(facts), a.BranchID) {
		return a.BranchID
	}
	return cmp.Or(a.Category, branch.SmartSaving)
}

// tiersOf reads the ids of the cheap and the strong branch. The first are the pack's own; a final rule's layer may follow.
func tiersOf(facts []byte) (tiers []string) {
	const key = `"tiers":`
	if at := bytes.Index(facts, []byte(key+"[")); at >= 0 {
		_ = json.UnmarshalDecode(jsontext.NewDecoder(bytes.NewBuffer(facts[at+len(key):])), &tiers) // if they can't be read, there are none
	}
	return tiers
}
