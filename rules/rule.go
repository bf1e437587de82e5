package rules

import "time"

// holdsPoint is the one point that collects the outcome of every rule.
const holdsPoint = "routing.holds"

// A Rule has at most one condition (When or Rego) and one outcome (Then, Pick or Add).
//
// A layer that changes how an inherited rule stands (its ID, or Final) holds a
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

	// Before EnforceFrom a hold only warns. Until is the first instant at
	// which the rule no longer applies. Each is zero if absent.
	EnforceFrom, Until time.Time

	layer, finalIn *Pack
}

// A Let is a named CEL expression that the rules of one point share.
type Let struct {
	Point string
	Name  Text
	Expr  Text
}

// Inherited reports whether the rule comes from a layer under the top one.
func (r *Rule) Inherited() bool { return r.At.File.Layer != "" }

// Equal reports whether another rule, which may be nil, has the same condition, outcome and dates.
func (r *Rule) Equal(other *Rule) bool {
	logic := func(r *Rule) [6]string {
		return [...]string{r.Point, r.When.Value, r.Rego.Value, r.Then.Value, r.Pick.Value, r.Add.Value}
	}
	return other != nil && logic(r) == logic(other) && r.EnforceFrom.Equal(other.EnforceFrom) && r.Until.Equal(other.Until)
}

// preempts reports whether the rule, by firing, keeps the later ones of its point from being asked.
func (r *Rule) preempts() bool { return r.Point != holdsPoint && r.Add.Value == "" }

// LayerOf returns the layer that wrote one of the pack's rules.
func (p *Pack) LayerOf(r *Rule) *Pack { return r.layer }

// FinalIn returns the layer that made one of the pack's rules final, or nil.
// The rule reads params, words and tables as that layer left them.
//
// At a first-match point, the same goes for each rule ahead of a final one,
// though it is not Final itself: a changed param could make it take the final
// rule's turn.
func (p *Pack) FinalIn(r *Rule) *Pack { return r.finalIn }
