package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// A verdict is what is known of one site: an expression, a step or a literal.
// A function or a constant may have many uses, so a site is at fault only if
// it makes sense in none of them.
type verdict struct {
	sound  bool
	shared bool   // it is in a function or a constant
	fault  *fault // the first
}

// A fault is why a site makes no sense in one use.
type fault struct {
	at      *ast.Location
	message string
	sites   []any // where it was found; if the fault of one of these stands, that says it better
}

func faultf(at *ast.Location, format string, args ...any) *fault {
	return &fault{at: at, message: fmt.Sprintf(format, args...)}
}

// judge records one use of a site, which is sound if f is nil.
func (c *Checker) judge(site any, f *fault) {
	v := c.verdicts[site]
	if v == nil {
		v = &verdict{shared: c.inFunction}
		c.verdicts[site] = v
	}
	switch {
	case f == nil:
		v.sound = true
	case v.fault == nil:
		v.fault = &fault{cmp.Or(f.at, c.at), f.message, f.sites}
	}
}

// refuse records a fault that no other use can excuse, by making it its own site.
func (c *Checker) refuse(f *fault) { c.judge(f, f) }

// judgeConstant is judge for a string that the pack wrote.
func (c *Checker) judgeConstant(site any, f *fault) {
	c.judge(site, f)
	c.verdicts[site].shared = true
}

// stands reports whether a site is at fault.
func (c *Checker) stands(site any) bool {
	v := c.verdicts[site]
	return v != nil && !v.sound && (!v.shared || !c.inherited(v.fault.at.File))
}

// require judges a site without which the body in hand can't work.
func (s *scope) require(site any, f *fault) {
	s.judge(site, f)
	if f != nil && s.fault == nil {
		s.fault = &fault{f.at, f.message, append(slices.Clip(f.sites), site)}
	}
}
