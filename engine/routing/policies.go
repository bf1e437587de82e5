package routing

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"signalbox/engine/internal/wire"
	"signalbox/rules"
)

// Policies are a pack's reviewed policies.
type Policies struct {
	byName map[string]reviewed
	names  []string // sorted
}

type reviewed struct {
	policy *Policy
	file   *rules.File
}

// With validates a layer's own policies, and returns them with the inherited ones.
func (p Policies) With(layer *rules.Pack) (Policies, rules.Problems) {
	own := Policies{byName: map[string]reviewed{}}
	var problems rules.Problems
	for _, f := range layer.Files.OfKind(rules.PolicyFile) {
		name := f.PolicyName()
		if other := cmp.Or(own.File(name), p.File(name)); other != nil {
			problems = append(problems, f.At(1, 1).Problem(fmt.Sprintf("%s has the name %q already", other, name)))
		}
		policy, faults := decodePolicy([]byte(f.Text))
		for _, fault := range faults {
			before := f.Text[:wire.Locate([]byte(f.Text), fault.Path)]
			line := before[strings.LastIndexByte(before, '\n')+1:]
			problems = append(problems, f.At(strings.Count(before, "\n")+1, len([]rune(line))+1).Problem(fault.String()))
		}
		own.byName[name] = reviewed{policy, f}
	}
	return p.Merge(own), problems
}

// Merge returns the policies of both. Where they share a name, it takes the other's.
func (p Policies) Merge(other Policies) Policies {
	all := map[string]reviewed{}
	maps.Copy(all, p.byName)
	maps.Copy(all, other.byName)
	return Policies{all, slices.Sorted(maps.Keys(all))}
}

// Names returns the policies' names, sorted.
func (p Policies) Names() []string { return slices.Clone(p.names) }

// Named returns a policy, which must not be changed, or nil.
func (p Policies) Named(name string) *Policy { return p.byName[name].policy }

// File returns a policy's file, or nil.
func (p Policies) File(name string) *rules.File { return p.byName[name].file }

// review says in the facts whether their policy is one of these: the one that
// was asked for or else, by name, the first with equal content.
func (p Policies) review(f *Facts, asked string) {
	f.Policy.Name = nil
	i, found := slices.BinarySearch(p.names, asked)
	if !found {
		i = slices.IndexFunc(p.names, func(name string) bool {
			policy := p.Named(name)
			return policy.Revision == f.Policy.Revision && reflect.DeepEqual(policy, &f.Policy)
		})
	}
	f.Reviewed = i >= 0
	if f.Reviewed {
		f.Policy.Name = &p.names[i]
	}
}
