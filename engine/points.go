package engine

import (
	"fmt"
	"slices"
	"strings"

	"signalbox/engine/branch"
	"signalbox/engine/internal/schema"
	"signalbox/engine/point"
	"signalbox/engine/routing"
	"signalbox/engine/text"
	"signalbox/rules"
)

// Specs describes the decision points, in the order of evaluation, with no word lists.
func Specs() []point.Spec {
	return append(routingSpecs(), branchSpecs(branch.Schema(new(text.Vocabulary)))...)
}

// PointNames returns the names of the decision points.
func PointNames() (names []string) {
	for _, spec := range Specs() {
		names = append(names, spec.Name)
	}
	return names
}

func routingSpecs() []point.Spec {
	request := []string{"policy", "task", "snapshot", "now", "reviewed"}
	return []point.Spec{{
		Name: "routing.escalation", Combine: point.First, Check: oneOf(routing.Classes...),
		Doc:   "Gives the task's class; the stated one if no rule fires.",
		Reads: routing.Schema.Pick(request...),
	}, {
		Name: "routing.holds", Combine: point.Collect, Check: reasonCode,
		Doc:   "Gives the reasons to hold; with none, the route is recommended.",
		Reads: routing.Schema.Pick(append(request, "class", "route", "runtime")...),
	}}
}

func branchSpecs(facts *schema.Type) []point.Spec {
	reads := func(more ...string) *schema.Type {
		return facts.Pick(append([]string{"latest", "stage", "history", "offer"}, more...)...)
	}
	return []point.Spec{{
		Name: "branch.competence", Combine: point.Sum, Reads: reads(),
		Doc: "Gives the preceding stage's score. If no rule fires, the stage holds no evidence and is not assessed.",
	}, {
		Name: "branch.difficulty", Combine: point.Sum, Reads: reads(),
		Doc: "Gives how likely the task is to need the primary group.",
	}, {
		Name: "branch.category", Combine: point.First, Filtered: true, Reads: reads("competence", "difficulty"),
		Doc: "Gives a category. A rule that names one not on offer is passed over; if none fires, it is offer.default.",
	}, {
		Name: "branch.group", Combine: point.First, Check: oneOf(branch.Regular, branch.Primary), Reads: reads("competence", "difficulty", "category"),
		Doc: "Gives regular or primary; primary if no rule fires. A category with one group takes regular, and no rule is asked.",
	}}
}

func oneOf(outcomes ...string) func(string) error {
	return func(outcome string) error {
		if slices.Contains(outcomes, outcome) {
			return nil
		}
		return fmt.Errorf("this point gives one of %s, not %q%s", strings.Join(outcomes, ", "), outcome, rules.DidYouMean(outcome, outcomes))
	}
}

func reasonCode(code string) error {
	if slices.Contains([]string{routing.InvalidInput, routing.RuleError, routing.PolicyUnresolved}, code) {
		return fmt.Errorf("%s is Signalbox's own reason, and no rule may give it", code)
	}
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if code == "" || !strings.Contains(letters, code[:1]) || strings.Trim(code, letters+"0123456789_") != "" {
		return fmt.Errorf("this point gives a reason code in capitals, such as CHANGE_FREEZE, not %q", code)
	}
	return nil
}
