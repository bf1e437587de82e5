package packtest

import (
	"errors"
	"fmt"
	"time"

	"signalbox/engine"
	"signalbox/engine/inspect"
	"signalbox/rules"
)

// A Review is what a reviewer wants to know of a pack before any test runs.
type Review struct {
	OK       bool           `json:"ok"`
	Problems rules.Problems `json:"problems"`

	Name     string   `json:"name"`
	Revision string   `json:"revision"`
	Digest   string   `json:"digest"`
	Rules    int      `json:"rules"`
	Tests    int      `json:"tests"`
	Policies []string `json:"policies"`
	Extends  []string `json:"extends"` // the layers under it, from the top down

	// The ids of the inherited rules that the pack changes. A hidden one comes
	// after a rule of the pack's own that always gets ahead of it.
	Disabled []string `json:"disabled"`
	Replaced []string `json:"replaced"`
	Hidden   []string `json:"hidden"`
}

// Check finds every problem in a pack and in its tests. A rule that can never be reached is one,
// and so is a table that could be read in two ways, though the pack loads. The Engine is nil if it doesn't.
//
// The baseline may be nil. A pack that doesn't extend it has no Engine either.
func Check(pack *rules.Pack, baseline *engine.Engine) (*engine.Engine, *Review) {
	r := &Review{Name: pack.Name, Revision: pack.Revision, Digest: pack.Digest, Rules: len(pack.Rules)}
	e, compileErr := engine.Compile(pack)
	cases, testErr := casesOf(pack, baseline)
	r.Tests = len(cases)
	var all rules.Problems
	for _, err := range []error{compileErr, testErr} {
		problems, _ := errors.AsType[rules.Problems](err)
		all = append(all, problems...)
	}
	for _, note := range pack.Notes(time.Time{}) {
		if note.Kind == rules.Ambiguous {
			all = append(all, note.Problem)
		}
	}
	if e != nil {
		var err error
		if e, err = e.Under(baseline); err != nil {
			all = append(all, pack.Files.OfKind(rules.ManifestFile)[0].At(0, 0).Problem(err.Error()))
		}
	}
	for _, layer := range pack.Parent.Layers() {
		r.Extends = append(r.Extends, layer.LayerName())
	}
	for _, rule := range pack.Disabled {
		r.Disabled = append(r.Disabled, rule.ID)
	}
	for _, rule := range pack.Rules {
		if rule.Replaces && !rule.Inherited() {
			r.Replaced = append(r.Replaced, rule.ID)
		}
	}
	if e != nil {
		r.Rules, r.Policies = len(e.Rules()), inspect.Policies(e).Names()
		all = append(all, r.findUnreachable(e)...)
	}
	r.OK = !errors.As(all.Err(), &r.Problems)
	return e, r
}

func (r *Review) findUnreachable(e *engine.Engine) (own rules.Problems) {
	for _, hidden := range inspect.Unreachable(e) {
		if e.Pack().LayerOf(hidden.Rule) != e.Pack() {
			r.Hidden = append(r.Hidden, hidden.Rule.ID)
		} else {
			own = append(own, hidden.Rule.At.Problem(fmt.Sprintf("the rule %q can never be reached: %s", hidden.Rule.ID, hidden.Why)))
		}
	}
	return own
}
