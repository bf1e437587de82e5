package launch

import (
	"fmt"
	"reflect"

	"signalbox/engine/contract"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// Name is this contract's name.
const Name contract.Name = "launch"

// Point is the name of its one point.
const Point = "routing.launch"

// Contract is the launch of a subagent.
type Contract struct{}

var (
	point = &contract.Point{
		Name: Point, Combine: contract.Collect, Check: checkReason,
		Doc:   "Gives the reasons to deny a subagent's launch; with none, the hook says nothing.",
		Reads: []string{"launch", "quota", "now", "hasPolicy", "policy"},
	}
	// The outline lists no files. Routing checks the reviewed policies, so a pack
	// that has some needn't compile this point until a hook asks.
	outline = &contract.Outline{Name: Name, Points: []*contract.Point{point}}
)

func checkReason(code string) error {
	if code == NoRule {
		return fmt.Errorf("%s is Signalbox's own reason, and no rule may give it", code)
	}
	return routing.CheckReason(code)
}

// A request is valid facts, and the name of the reviewed policy to use with them, if any.
type request struct {
	facts     Facts
	policy    string
	ownPolicy bool // it brought a policy, and names none
}

func (*request) Contract() contract.Name { return Name }

// Outline implements contract.Contract.
func (Contract) Outline() *contract.Outline { return outline }

// logged are the facts that a log holds, besides a request's own policy.
var logged = []string{"now", "launch", "quota"}

// Restore implements contract.Contract. A record holds every fact, since none is private.
func (Contract) Restore(record contract.Record) (contract.Request, error) {
	r := &request{policy: record.Policy}
	if r.decode(record.Facts, logged...) != nil {
		return nil, contract.ErrNoFacts
	}
	return r, nil
}

// Refusal implements contract.Contract.
func (Contract) Refusal(problems contract.Problems) contract.Answer {
	return &Result{Decision: Invalid, Reasons: []string{routing.InvalidInput}, problems: problems}
}

// A decider judges launches under the reviewed policies of a pack.
type decider struct{ policies routing.Policies }

// Prepare implements contract.Contract.
func (Contract) Prepare(pack *rules.Pack, parent contract.Decider) (contract.Decider, rules.Problems) {
	var inherited routing.Policies
	if parent != nil {
		inherited = parent.(*decider).policies
	}
	policies, _ := inherited.With(pack) // routing reports their faults
	return &decider{policies}, nil
}

func (d *decider) Under(baseline contract.Decider) contract.Decider {
	return &decider{d.policies.Merge(baseline.(*decider).policies)}
}

func (d *decider) Facts() contract.Facts {
	return contract.Facts{Type: reflect.TypeFor[Facts](), Names: map[string][]string{"policies": d.policies.Names()}}
}
