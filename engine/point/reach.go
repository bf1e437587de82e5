package point

import (
	"fmt"
	"strings"
)

// A Hidden rule can never fire.
type Hidden struct {
	Rule *Rule
	Why  string
}

// Unreachable returns the rules that no request can fire: those whose
// condition is false, and at a first-match point those that an earlier rule
// always gets ahead of.
func (p *Point) Unreachable() (hidden []Hidden) {
	first := map[string]*Rule{} // by condition
	for _, r := range p.Rules {
		condition := strings.Join(strings.Fields(r.When.Value+r.Rego.Value), " ")
		if condition == "true" {
			condition = ""
		}
		always, same := first[""], first[condition]
		switch {
		case condition == "false":
			hidden = append(hidden, Hidden{r, "its condition is false"})
		case p.Combine != First || p.Filtered:
		case always != nil:
			hidden = append(hidden, Hidden{r, fmt.Sprintf("%q at %s comes first and always fires", always.ID, always.At)})
		case same != nil:
			hidden = append(hidden, Hidden{r, fmt.Sprintf("%q at %s comes first with the same condition", same.ID, same.At)})
		default:
			first[condition] = r
		}
	}
	return hidden
}
