package diff

import (
	"cmp"
	"fmt"
	"slices"

	"signalbox/engine"
	"signalbox/engine/inspect"
	"signalbox/engine/packtest"
	"signalbox/engine/routing"
)

// TestsAndPolicies returns the tests of every layer of both packs, and requests
// that use their reviewed policies at a time. It has no request twice.
func (d *Differ) TestsAndPolicies(now int64) []packtest.Case {
	var cases []packtest.Case
	for _, e := range []*engine.Engine{d.New, d.Old} {
		for _, layer := range e.Pack().Layers() {
			tests, _ := packtest.Cases(layer) // those that can't be read are for check to report
			for _, c := range tests {
				c.Name = fmt.Sprintf("%s (%s)", c.Name, c.At)
				cases = append(cases, c)
			}
		}
		for _, name := range inspect.Policies(e).Names() {
			cases = append(cases, packtest.PolicyCases(e, name, now)...)
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(cases, func(c packtest.Case) bool {
		key := fmt.Sprint(c.Now, c.Policy, c.Context, string(c.Text()))
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// AddCases compares the packs on cases that were written for neither, or for
// only one. So it gives each pack a sample of any context that it requires.
func (d *Differ) AddCases(cases []packtest.Case) { d.addCases(&d.tally, cases) }

// AddCasesApart is AddCases with a count of its own, which leaves that of real requests true.
func (d *Differ) AddCasesApart(cases []packtest.Case) {
	d.apart = cmp.Or(d.apart, new(Tally))
	d.addCases(d.apart, cases)
}

func (d *Differ) addCases(t *Tally, cases []packtest.Case) {
	d.given = d.samples()
	for _, c := range cases {
		if c.Expect.Decision != routing.Invalid {
			old, next := d.requests(c.Request(), d.given)
			c.Context = next.Context()
			d.count(t, Pair{Case: &c, Old: d.Old.Answer(old), New: d.New.Answer(next)}, func() string { return c.Name })
		}
	}
}
