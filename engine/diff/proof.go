package diff

import (
	"slices"

	"signalbox/engine"
	"signalbox/engine/prove"
)

// A Proof is what can be said of the two packs for every routing request and every launch.
type Proof struct {
	// Changes is whether any gets another answer, and Loosens whether one that was held is let through.
	Changes prove.Verdict `json:"changes"`
	Loosens prove.Verdict `json:"loosens"`
	// Summary is the verdict in a sentence.
	Summary string `json:"summary"`
	// Why says what stood in the way, if either verdict is unknown.
	Why string `json:"why,omitempty"`
	// Examples has one for each rule responsible, and Effects says what becomes of each.
	Examples []prove.Example `json:"examples"`
	Effects  []Effect        `json:"effects"`
	// LaunchesLeftOut says that only one pack has rules for launches, so that Changes says nothing of those.
	LaunchesLeftOut bool `json:"launchesLeftOut,omitzero"`
	// More says that other rules may be responsible too.
	More bool `json:"more,omitzero"`
}

// An Effect is what becomes of an example.
type Effect struct {
	Change
	// Fields are those in which the example differs from the built-in request, as keys of a pack test.
	Fields []string `json:"fields"`
	// Test is a pack test of the example, which passes on the new pack.
	Test string `json:"test"`
}

func proofOf(c *prove.Comparison) *Proof {
	p := &Proof{Changes: c.Changes, Loosens: c.Loosens, Summary: summaryOf(c), Why: c.Why, More: c.More, LaunchesLeftOut: c.LaunchesLeftOut}
	if c.LaunchesLeftOut {
		p.Summary += " Only one of the packs has rules for launches, and the other denies them all."
	}
	for _, d := range c.Differences {
		change := Compare(d.Old, d.New)
		name := causeOf(change.Rules, change.Cause, plain)
		p.Examples, p.Effects = append(p.Examples, d.Example), append(p.Effects, Effect{*change, d.Fields(), d.Test(name, d.New)})
	}
	return p
}

func summaryOf(c *prove.Comparison) string {
	const proved = " (proved, with numbers taken as exact)"
	switch {
	case c.Loosens == prove.Yes && !slices.ContainsFunc(c.Differences, func(d prove.Difference) bool { return d.Contract != engine.Launch }):
		return "The change loosens the rules for launches: it lets through some that were denied."
	case c.Loosens == prove.Yes:
		return "The change loosens routing: it lets through requests that were held."
	case c.Changes == prove.No:
		return "The packs are the same for every routing request" + proved + "."
	case c.Changes == prove.Yes && c.Loosens == prove.No && slices.ContainsFunc(c.Differences, func(d prove.Difference) bool { return d.Old.Problems != nil }):
		return "The change takes requests that were not valid. Nothing that was held is let through" + proved + "."
	case c.Changes == prove.Yes && c.Loosens == prove.No:
		return "The change is only stricter: some routing answers change, but nothing that was held is let through" + proved + "."
	case c.Changes == prove.Yes:
		return "Some routing answers change, and it is not proved that every held request is still held."
	case c.Loosens == prove.No:
		return "Nothing that was held is let through" + proved + ", but it is not proved that routing stays the same."
	}
	return "The effect on routing is not proved, so the change may loosen it."
}
