package audit

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/branch"
	"signalbox/engine/launch"
	"signalbox/engine/routing"
)

// Held reports whether the decision is a hold, or a launch that was denied.
func (r *Record) Held() bool { return r.Outcome == routing.Hold || r.Outcome == launch.Deny }

// Reasons returns why the decision was Held, if it was.
func (r *Record) Reasons() []string {
	var answer struct {
		Reasons []string `json:"reasons"`
	}
	if r.Held() {
		_ = json.Unmarshal(r.Answer, &answer, lenient) // an answer of another shape has none
	}
	return answer.Reasons
}

// NotGiven stands for a context value that the caller left out.
const NotGiven = "(not given)"

// Labels returns the logged context by name, less its numbers, which seldom repeat and so make no groups.
func (r *Record) Labels() map[string]string {
	if r.Context == nil {
		return nil
	}
	var values map[string]jsontext.Value
	_ = json.Unmarshal(r.Context, &values, lenient) // context of another shape has none
	labels := make(map[string]string, len(values))
	for name, value := range values {
		switch value.Kind() {
		case '0':
		case 'n':
			labels[name] = NotGiven
		case '"':
			text, _ := jsontext.AppendUnquote(nil, value) // it has been read once
			labels[name] = string(text)
		default:
			_ = value.Compact()
			labels[name] = string(value)
		}
	}
	return labels
}

// A Turn is what a decision of branch choice says besides its group.
type Turn struct {
	Category string
	Score    *float64 // of the stage before the turn, if there was evidence
	// Who ran that stage. Each is empty if it is unknown.
	StageCategory, StageGroup string
}

// Turn reads the answer and the facts of a decision of branch choice.
func (r *Record) Turn() (Turn, error) {
	var answer struct {
		Category   string `json:"category"`
		BranchID   string `json:"branch_id"`
		Assessment struct {
			Score *float64 `json:"score"`
		} `json:"assessment"`
	}
	var facts struct {
		Stage struct {
			Category string `json:"category"`
			Group    string `json:"group"`
		} `json:"stage"`
		Offered struct {
			Tiers []string `json:"tiers"`
		} `json:"wire"`
	}
	err := json.Unmarshal(r.Answer, &answer, lenient)
	if err == nil && r.Facts != nil {
		err = json.Unmarshal(r.Facts, &facts, lenient)
	}
	if !slices.Contains(facts.Offered.Tiers, answer.BranchID) { // a cheap and a strong branch are one category
		answer.Category = cmp.Or(answer.BranchID, answer.Category)
	}
	return Turn{cmp.Or(answer.Category, branch.SmartSaving), answer.Assessment.Score, facts.Stage.Category, facts.Stage.Group}, err
}
