package diff

import (
	"slices"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/launch"
	"signalbox/engine/routing"
)

// A Change is how two packs' decisions of one request differ.
type Change struct {
	// Transition is such as "RECOMMEND → HOLD" or "regular → primary".
	Transition string `json:"transition"`
	// Rules is the rules responsible: "+id" fires now, "-id" no longer does,
	// "?id" only warns, "~id" gives another value, and "!id" errs.
	Rules []string `json:"rules"`
	// Cause says what is responsible where no rule is.
	Cause  string `json:"cause,omitempty"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// Compare returns how two decisions differ, or nil if only their wording does.
func Compare(old, next *engine.Decision) *Change {
	transition := transitionOf(old, next)
	if transition == "" {
		return nil
	}
	before, after := summaries(old, next)
	rules, cause := responsible(old, next, movesOf(old, next))
	return &Change{transition, rules, cause, before, after}
}

// transitionOf names the greatest difference between two decisions, and is
// empty if there is none. The other contracts' answers are the same in both.
func transitionOf(old, next *engine.Decision) string {
	a, b := answerOf[routing.Result](old), answerOf[routing.Result](next)
	x, y := answerOf[branch.Answer](old), answerOf[branch.Answer](next)
	wouldAsk, willAsk := verdicts(old, next)
	var how string
	switch {
	case old.Outcome() != next.Outcome() || x.Category != y.Category || x.BranchID != y.BranchID:
	case !sameTarget(x.Assessment, y.Assessment):
		how = ", with another score"
	case wouldAsk != willAsk:
		how = ", and the judge from " + wouldAsk + " to " + willAsk
	case a.TaskClass != b.TaskClass || !sameTarget(a.Route, b.Route):
		how = ", on another route"
	case !slices.Equal(a.Reasons, b.Reasons) || !slices.Equal(answerOf[launch.Result](old).Reasons, answerOf[launch.Result](next).Reasons):
		how = ", for other reasons"
	case !slices.Equal(old.Warnings, next.Warnings):
		how = ", with other warnings"
	case a.PolicyRevision != b.PolicyRevision:
		how = ", under another revision"
	default:
		return ""
	}
	return old.Choice() + " → " + next.Choice() + how
}

// summaries puts two decisions in a few words, to which it adds whatever differs and those leave out.
func summaries(old, next *engine.Decision) (before, after string) {
	before, after = old.Summary(), next.Summary()
	if old.Problems != nil { // the other pack took the request, so the fault is in its context
		before += ": " + old.Cause()
	} else if next.Problems != nil {
		after += ": " + next.Cause()
	}
	show := func(name, was, is string) {
		if was != is {
			before, after = before+", "+name+" "+was, after+", "+name+" "+is
		}
	}
	wouldAsk, willAsk := verdicts(old, next)
	show("judge", wouldAsk, willAsk)
	was, is := answerOf[routing.Result](old), answerOf[routing.Result](next)
	if a, b := was.Route, is.Route; a != nil && b != nil && was.TaskClass == is.TaskClass {
		show("runtime", a.Runtime, b.Runtime)
		show("effort", a.Effort, b.Effort)
		show("revision", was.PolicyRevision, is.PolicyRevision)
	}
	return before, after
}

func sameTarget[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

// answerOf returns a decision's answer, or an empty one if it has none of that type.
func answerOf[T any](d *engine.Decision) *T {
	if answer, ok := any(d.Answer).(*T); ok {
		return answer
	}
	return new(T)
}
