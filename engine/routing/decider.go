package routing

import (
	"reflect"

	"signalbox/engine/contract"
	"signalbox/rules"
)

// A Decider routes under the reviewed policies of a pack.
type Decider struct{ Policies }

// Prepare implements contract.Contract.
func (Contract) Prepare(pack *rules.Pack, parent contract.Decider) (contract.Decider, rules.Problems) {
	var inherited Policies
	if parent != nil && len(pack.Files.OfKind(rules.PolicyFile)) == 0 {
		return parent, nil
	} else if parent != nil {
		inherited = parent.(*Decider).Policies
	}
	policies, problems := inherited.With(pack)
	return &Decider{policies}, problems
}

// Under implements contract.Decider. The baseline's policies apply as they are now.
func (d *Decider) Under(baseline contract.Decider) contract.Decider {
	return &Decider{d.Merge(baseline.(*Decider).Policies)}
}

// Facts implements contract.Decider.
func (d *Decider) Facts() contract.Facts {
	return contract.Facts{Type: reflect.TypeFor[Facts](), Names: map[string][]string{"policies": d.names}}
}
