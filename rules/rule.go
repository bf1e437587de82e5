package rules

import (
	"slices"
	"time"
)

// holdPoints are those that collect the outcome of every rule.
var holdPoints = []string{"routing.holds", "routing.launch"}

// choicePoints are those whose outcome a judge could overrule.
var choicePoints = []string{"branch.category", "branch.group"}

// A Rule has at most one condition (When or Rego) and one outcome (Then, Pick or Add).
//
// A layer that changes how an inherited rule stands (its ID, Final or Waivers) holds a
// copy of it. At is the same in every copy.
type Rule struct {
	// ID is as written, unless a later layer has a rule of that id too. It is
	// then "LAYER:ID".
	ID          string
	Description string
	Owner       string
	Point       string
	At          Pos

	When, Rego      Text
	Then, Pick, Add Text

	Replaces bool // it takes the place of the inherited rule with its id
	Final    bool // by its own word, or by that of a manifest
	Advisory bool // a judge may overrule what it chooses

	// Before EnforceFrom a hold only warns. Until is the first instant at
	// which the rule no longer applies. Each is zero if absent.
	EnforceFrom, Until time.Time
	// Waivers are the rules with dates that replace this one. It applies only while none of them is in force.
	Waivers []*Rule

	layer, finalIn *Pack
	origin         Pos // At, if that was changed
}

// A Let is a named CEL expression that the rules of one point share.
type Let struct {
	Point string
	Name  Text
	Expr  Text
}

// Inherited reports whether the rule comes from a layer under the top one.
func (r *Rule) Inherited() bool { return r.At.File.Layer != "" }

// ended reports whether the rule's Until has come.
func (r *Rule) ended(now time.Time) bool { return !r.Until.IsZero() && !now.Before(r.Until) }

// Warns reports whether the rule's EnforceFrom is still to come.
func (r *Rule) Warns(now time.Time) bool { return !r.EnforceFrom.IsZero() && now.Before(r.EnforceFrom) }

// IsWaiver reports whether the rule replaces an inherited one only between some dates.
func (r *Rule) IsWaiver() bool { return r.Replaces && (!r.EnforceFrom.IsZero() || !r.Until.IsZero()) }

// Applies reports whether the rule is asked at a time: it has not ended, and no waiver is in force.
func (r *Rule) Applies(now time.Time) bool {
	for _, waiver := range r.Waivers {
		if !waiver.Warns(now) && !waiver.ended(now) {
			return false
		}
	}
	return !r.ended(now)
}

// Equal reports whether another rule, which may be nil, has the same condition, outcome and dates.
func (r *Rule) Equal(other *Rule) bool {
	logic := func(r *Rule) [6]string {
		return [...]string{r.Point, r.When.Value, r.Rego.Value, r.Then.Value, r.Pick.Value, r.Add.Value}
	}
	sameDates := func(a, b *Rule) bool { return a.EnforceFrom.Equal(b.EnforceFrom) && a.Until.Equal(b.Until) }
	return other != nil && logic(r) == logic(other) && sameDates(r, other) && slices.EqualFunc(r.Waivers, other.Waivers, sameDates)
}

// isOrWaivedBy reports whether the rule is another, or one that the other waives. What is done to a waiver is done to both.
func (r *Rule) isOrWaivedBy(other *Rule) bool {
	return r == other || slices.ContainsFunc(r.Waivers, func(waiver *Rule) bool { return waiver.At == other.At })
}

// Preempts reports whether the rule, by firing, keeps the later ones of its point from being asked.
func (r *Rule) Preempts() bool { return !slices.Contains(holdPoints, r.Point) && r.Add.Value == "" }

// qualifiedID is the rule's id while a later layer's rule has its own.
func (r *Rule) qualifiedID() string { return r.layer.LayerName() + ":" + r.ID }

// LayerOf returns the layer that wrote one of the pack's rules.
func (p *Pack) LayerOf(r *Rule) *Pack { return r.layer }

// FinalIn returns the layer that made one of the pack's rules final, or nil.
// The rule reads params, words and tables as that layer left them.
//
// At a first-match point, the same goes for each rule ahead of a final one,
// though it is not Final itself: a changed param could make it take the final
// rule's turn.
func (p *Pack) FinalIn(r *Rule) *Pack { return r.finalIn }
