package inspect

import (
	"fmt"
	"strings"

	"signalbox/engine"
	"signalbox/engine/contract"
	"signalbox/rules"
)

// A Hidden rule can never fire.
type Hidden struct {
	Rule *rules.Rule
	Why  string
}

// Unreachable returns the rules that no request can fire: those whose
// condition is false, and at a first-match point those that an earlier rule
// always gets ahead of.
func Unreachable(e *engine.Engine) (hidden []Hidden) {
	for _, p := range Points(e) {
		hidden = append(hidden, p.unreachable(e.Pack())...)
	}
	return hidden
}

func (p Point) unreachable(pack *rules.Pack) (hidden []Hidden) {
	first := map[string]*rules.Rule{} // by condition
	for i, r := range p.Rules {
		condition := strings.Join(strings.Fields(r.When.Value+r.Rego.Value), " ")
		if condition == "true" {
			condition = ""
		}
		always, same := first[""], first[condition]
		switch {
		case i >= p.Asked:
			hidden = append(hidden, Hidden{r, fmt.Sprintf("%s makes %s final, so no later layer decides there", p.FinalIn.LayerName(), p.Name)})
		case condition == "false" && r.IsWaiver(): // it lifts a rule for a time
		case condition == "false":
			hidden = append(hidden, Hidden{r, "its condition is false"})
		case p.Combine != contract.First || p.Filtered:
		case always != nil:
			hidden = append(hidden, Hidden{r, fmt.Sprintf("%q at %s comes first and always fires", always.ID, always.At)})
		case same != nil && pack.FinalIn(same) == pack.FinalIn(r):
			hidden = append(hidden, Hidden{r, fmt.Sprintf("%q at %s comes first with the same condition", same.ID, same.At)})
		case r.Until.IsZero() && r.Waivers == nil:
			first[condition] = r
		}
	}
	return hidden
}
