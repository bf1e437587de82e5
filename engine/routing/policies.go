package routing

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"signalbox/engine/contract"
	"signalbox/engine/internal/wire"
	"signalbox/rules"
)

// A Decider routes under the reviewed policies of a pack.
type Decider struct {
	policies map[string]reviewed
	names    []string // sorted
}

type reviewed struct {
	policy *Policy
	file   *rules.File
}

// Prepare validates a layer's reviewed policies, and adds them to those that it inherits.
func (Contract) Prepare(pack *rules.Pack, parent contract.Decider) (contract.Decider, rules.Problems) {
	d, files := &Decider{policies: map[string]reviewed{}}, pack.Files.OfKind(rules.PolicyFile)
	if parent != nil && len(files) == 0 {
		return parent, nil
	} else if parent != nil {
		maps.Copy(d.policies, parent.(*Decider).policies)
	}
	var problems rules.Problems
	for _, f := range files {
		name := f.PolicyName()
		if other, taken := d.policies[name]; taken {
			problems = append(problems, f.At(1, 1).Problem(fmt.Sprintf("%s has the name %q already", other.file, name)))
		}
		policy, faults := decodePolicy([]byte(f.Text))
		for _, fault := range faults {
			before := f.Text[:wire.Locate([]byte(f.Text), fault.Path)]
			line := before[strings.LastIndexByte(before, '\n')+1:]
			problems = append(problems, f.At(strings.Count(before, "\n")+1, len([]rune(line))+1).Problem(fault.String()))
		}
		d.policies[name] = reviewed{policy, f}
	}
	d.names = slices.Sorted(maps.Keys(d.policies))
	return d, problems
}

// Policies returns the names of the reviewed policies, sorted.
func (d *Decider) Policies() []string { return slices.Clone(d.names) }

// PolicyFile returns the file of a reviewed policy, or nil.
func (d *Decider) PolicyFile(name string) *rules.File { return d.policies[name].file }

// Facts implements contract.Decider.
func (d *Decider) Facts() contract.Facts {
	return contract.Facts{Type: reflect.TypeFor[Facts](), Names: map[string][]string{"policies": d.names}}
}

// review says in the facts whether their policy is one of the pack's: the one
// that was asked for or else, by name, the first with equal content.
func (d *Decider) review(f *Facts, asked string) {
	f.Policy.Name = nil
	i, found := slices.BinarySearch(d.names, asked)
	if !found {
		i = slices.IndexFunc(d.names, func(name string) bool {
			policy := d.policies[name].policy
			return policy.Revision == f.Policy.Revision && reflect.DeepEqual(policy, &f.Policy)
		})
	}
	f.Reviewed = i >= 0
	if f.Reviewed {
		f.Policy.Name = &d.names[i]
	}
}
