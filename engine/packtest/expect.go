package packtest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/contract"
	"signalbox/engine/launch"
	"signalbox/engine/routing"
)

// Expect is what must come of a request. What is left out is not checked.
type Expect struct {
	Decision  string   `json:"decision" koanf:"decision" oneof:"RECOMMEND HOLD DENY SILENT INVALID" doc:"RECOMMEND or HOLD for routing, and DENY or SILENT for a launch. INVALID is any request that must be refused."`
	TaskClass string   `json:"taskClass" koanf:"taskClass" oneof:"support workhorse diagnosis deepRefactor" doc:"The class after escalation."`
	Model     string   `json:"model" koanf:"model" doc:"The route's model."`
	Reasons   []string `json:"reasons" koanf:"reasons" doc:"Exactly these reasons, in any order."`
	Warnings  []string `json:"warnings" koanf:"warnings" doc:"Exactly these warnings, from holds that are not enforced yet."`

	Group      string `json:"group" koanf:"group" oneof:"regular primary" doc:"The group."`
	Category   string `json:"category" koanf:"category" doc:"The category."`
	BranchID   string `json:"branch_id" koanf:"branch_id" doc:"The branch, in the branches shape."`
	Assessment string `json:"assessment" koanf:"assessment" oneof:"absent low middle high not-low whole partial" doc:"The stage's score: low is under 0.5, high is 0.7 or more, and not-low is absent or 0.5 or more."`
	Judge      string `json:"judge" koanf:"judge" oneof:"ask keep sure" doc:"What the rules say of a second opinion. If none of them fires it is sure, and the turn leaves only as a sample."`

	Fired    []string `json:"fired" koanf:"fired" doc:"Rules that must fire."`
	NotFired []string `json:"notFired" koanf:"notFired" doc:"Rules that must not."`
}

// fits finds an expectation that no answer of the contract could meet.
func (x *Expect) fits(contract engine.Contract) error {
	this := map[engine.Contract]string{engine.Routing: "a routing request", engine.Branch: "a conversation", engine.Launch: "a launch"}[contract]
	ofLaunch := x.Decision == launch.Deny || x.Decision == launch.Silent
	ofRouting := x.Decision == routing.Recommend || x.Decision == routing.Hold || x.TaskClass+x.Model != ""
	switch {
	case contract != engine.Branch && x.Group+x.Category+x.BranchID+x.Assessment+x.Judge != "":
		return errors.New("group, category, branch_id, assessment and judge are for a conversation, and this is " + this)
	case contract != engine.Launch && ofLaunch:
		return errors.New("DENY and SILENT are for a launch, and this is " + this + "; give the test a launch, if only `launch: {}`")
	case contract == engine.Branch && (ofRouting || x.Reasons != nil || x.Warnings != nil):
		return errors.New("decision, taskClass, model, reasons and warnings are for a routing request, and this is " + this)
	case contract == engine.Launch && ofRouting:
		return errors.New("RECOMMEND, HOLD, taskClass and model are for a routing request, and this is a launch, which is DENY or SILENT")
	}
	return nil
}

// Differences lists how a result differs from what was expected, a line for each.
type Differences []string

// Compare adds a difference if a value was expected and another came.
func (d *Differences) Compare(name, want, got string) {
	if want != "" && want != got {
		*d = append(*d, fmt.Sprintf("%s: want %s, got %s", name, want, got))
	}
}

// Check compares a decision with the expectation. A refusal or a rule error
// that was not expected is a difference, whatever else was. It asks the rules
// of branch.judge too, and no judge.
func (x *Expect) Check(d *engine.Decision) (diffs Differences) {
	switch {
	case d.Problems != nil && x.Decision != routing.Invalid:
		return Differences{"the request is not valid: " + d.Problems.Error()}
	case d.Err != nil && !slices.Contains(x.Reasons, routing.RuleError):
		return Differences{d.Err.Detail()}
	case d.Contract == engine.Routing:
		diffs = x.checkRouting(d.Answer.(*routing.Result))
	case d.Contract == engine.Launch:
		result := d.Answer.(*launch.Result)
		diffs.Compare("decision", x.Decision, result.Decision)
		diffs = append(diffs, x.checkReasons(result.Reasons, result.Warnings)...)
	case d.Problems == nil:
		diffs.Compare("decision", x.Decision, "an answer")
		diffs = append(diffs, x.CheckBranch(d.Answer.(*branch.Answer))...)
		referral := d.Refer()
		if referral.Result != nil && referral.Result.Err != nil {
			return Differences{referral.Result.Err.Detail()}
		}
		diffs.Compare("judge", x.Judge, referral.Verdict)
	}
	fired := map[string]bool{}
	for _, firing := range allFired(d) {
		fired[firing.Rule.ID] = true
		if firing.Err != nil && !slices.Contains(x.Warnings, routing.RuleError) { // it would hold with that reason once enforced
			return Differences{firing.Err.Detail()}
		}
	}
	for _, id := range x.Fired {
		if !fired[id] {
			diffs = append(diffs, fmt.Sprintf("%s did not fire", id))
		}
	}
	for _, id := range x.NotFired {
		if fired[id] {
			diffs = append(diffs, fmt.Sprintf("%s fired", id))
		}
	}
	if diffs != nil && d.Problems == nil {
		diffs = append(diffs, "fired: "+list(sortedKeys(fired)))
	}
	return diffs
}

// allFired adds those of branch.judge, if it was asked, to the rules behind an answer.
func allFired(d *engine.Decision) []contract.Firing {
	firings := slices.Collect(d.Fired())
	if d.Referral != nil && d.Referral.Result != nil {
		firings = append(firings, d.Referral.Result.Fired...)
	}
	return firings
}

func (x *Expect) checkRouting(r *routing.Result) (diffs Differences) {
	diffs.Compare("decision", x.Decision, r.Decision)
	diffs.Compare("taskClass", x.TaskClass, r.TaskClass)
	model := "no route"
	if r.Route != nil {
		model = r.Route.Model
	}
	diffs.Compare("model", x.Model, model)
	return append(diffs, x.checkReasons(r.Reasons, r.Warnings)...)
}

func (x *Expect) checkReasons(reasons, warnings []string) (diffs Differences) {
	if x.Reasons != nil {
		diffs.Compare("reasons", list(x.Reasons), list(reasons))
	}
	if x.Warnings != nil {
		diffs.Compare("warnings", list(x.Warnings), list(warnings))
	}
	return diffs
}

// CheckBranch compares the answer to a conversation with the expectation.
func (x *Expect) CheckBranch(a *branch.Answer) (diffs Differences) {
	diffs.Compare("group", x.Group, a.Group)
	diffs.Compare("category", x.Category, a.Category)
	diffs.Compare("branch_id", x.BranchID, a.BranchID)
	switch got := a.Assessment; {
	case slices.Contains(bands(got), x.Assessment):
	case got == nil:
		diffs.Compare("assessment", x.Assessment, "absent")
	default:
		diffs.Compare("assessment", x.Assessment, fmt.Sprintf("%.2f (%s)", got.Score, strings.Join(bands(got)[:2], ", ")))
	}
	return diffs
}

// bands returns each word that describes an assessment.
func bands(a *branch.Assessment) []string {
	if a == nil {
		return []string{"absent", "not-low"}
	}
	extent := "whole"
	if a.Partial {
		extent = "partial"
	}
	switch {
	case a.Score < 0.5:
		return []string{extent, "low"}
	case a.Score < 0.7:
		return []string{extent, "middle", "not-low"}
	}
	return []string{extent, "high", "not-low"}
}

func list(items []string) string {
	return "[" + strings.Join(slices.Sorted(slices.Values(items)), ", ") + "]"
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
