package engine

import (
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"signalbox/engine/internal/wire"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// loadPolicies validates the pack's reviewed routing policies.
func (e *Engine) loadPolicies() (problems rules.Problems) {
	e.policies = map[string]*routing.Policy{}
	for _, f := range e.pack.Files.OfKind(rules.PolicyFile) {
		name := path.Base(f.Name[:len(f.Name)-len(".policy.json")])
		if _, taken := e.policies[name]; taken {
			problems = append(problems, f.At(1, 1).Problem(fmt.Sprintf("another policy has the name %q", name)))
		}
		var faults wire.Problems
		e.policies[name], faults = routing.DecodePolicy([]byte(f.Text))
		for _, fault := range faults {
			before := f.Text[:wire.Locate([]byte(f.Text), fault.Path)]
			line := before[strings.LastIndexByte(before, '\n')+1:]
			problems = append(problems, f.At(strings.Count(before, "\n")+1, len([]rune(line))+1).Problem(fault.String()))
		}
	}
	return problems
}

// Policies returns the names of the pack's reviewed policies.
func (e *Engine) Policies() []string { return slices.Sorted(maps.Keys(e.policies)) }

func (e *Engine) isReviewed(policy *routing.Policy) bool {
	for _, reviewed := range e.policies {
		if reviewed.Revision == policy.Revision && reflect.DeepEqual(reviewed, policy) {
			return true
		}
	}
	return false
}
