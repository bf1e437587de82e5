package lint

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // a rule that names a time zone works on any machine

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"signalbox/engine/internal/run"
)

// Finite reports whether a double could hold a number. Rego's have no bounds,
// and it takes an age to compare one such as 1e999999999.
func Finite(n ast.Number) bool {
	const short, long = 20, 400
	if len(n) <= short && !strings.ContainsAny(string(n), "eEnN") {
		return true
	}
	f, err := strconv.ParseFloat(string(n), 64)
	digits, exponent, _ := strings.Cut(strings.ToLower(string(n)), "e")
	underflows := f == 0 && (strings.Trim(digits, "-0.") != "" || len(exponent) > 4)
	return len(n) <= long && err == nil && !math.IsNaN(f) && !math.IsInf(f, 0) && !underflows
}

// CheckZone refuses a time zone that is unknown, or that differs between machines.
func CheckZone(name string) error {
	if run.IsLocalZone(name) {
		return run.ErrLocalZone
	}
	if _, err := time.LoadLocation(name); err != nil {
		return fmt.Errorf("unknown time zone %q; name one such as Europe/Berlin", name)
	}
	return nil
}

// A syntax is what a string must follow to be an argument of some builtin.
type syntax struct {
	index int
	check func(string) error
}

var syntaxes = map[string][]syntax{
	"regex.match":            {{0, checkRegex}},
	"regex.find_n":           {{0, checkRegex}},
	"regex.split":            {{0, checkRegex}},
	"regex.replace":          {{1, checkRegex}},
	"glob.match":             {{0, takenBy("a glob", "glob.match", ast.NullTerm(), ast.StringTerm(""))}},
	"semver.compare":         {{0, checkVersion}, {1, checkVersion}},
	"time.parse_duration_ns": {{0, takenBy("a duration, such as 90m", "time.parse_duration_ns")}},
	"time.parse_rfc3339_ns":  {{0, takenBy("a time, such as 2027-01-31T09:00:00Z", "time.parse_rfc3339_ns")}},
	"to_number":              {{0, takenBy("a number", "to_number")}},
	"json.unmarshal":         {{0, takenBy("JSON", "json.unmarshal")}},
	"base64.decode":          {{0, takenBy("base64", "base64.decode")}},
}

var checkVersion = takenBy("a version, such as 1.2.0", "semver.compare", ast.StringTerm("1.0.0"))

func checkRegex(pattern string) error {
	_, err := regexp.Compile(pattern)
	return err
}

// takenBy returns a check that a builtin takes a string, ahead of some other arguments.
func takenBy(what, builtin string, rest ...*ast.Term) func(string) error {
	return func(s string) error {
		if stock(builtin, append([]*ast.Term{ast.StringTerm(s)}, rest...)) == nil {
			return fmt.Errorf("%q is not %s", s, what)
		}
		return nil
	}
}

// stock returns what a stock builtin gives, or nil if it fails.
func stock(builtin string, args []*ast.Term) (gives ast.Value) {
	_ = topdown.GetBuiltin(builtin)(topdown.BuiltinContext{}, args, func(t *ast.Term) error {
		gives = t.Value
		return nil
	})
	return gives
}

// checkLiterals reports the strings that a builtin will refuse.
func (c call) checkLiterals() {
	for _, s := range syntaxes[c.name] {
		c.checkEach(c.args[s.index], s.check)
	}
	switch c.name {
	case "sprintf":
		c.checkFormat()
	case "time.clock", "time.date", "time.weekday":
		c.checkTime(c.args[0])
	}
}

// A reading names a site that is a string, as one builtin reads it.
type reading struct {
	literal *ast.Term
	builtin string
}

func (c call) checkEach(v value, check func(string) error) {
	for _, s := range v {
		for word, err := range s.Refused(check) {
			if s.isSetting() && word != "" {
				c.judgeConstant(setting{s.name, word}, faultf(c.at, "in %s: %v", cmp.Or(s.From, s.name), err))
			}
		}
	}
	for _, s := range v {
		literal, _ := s.constant.(ast.String)
		if s.source == nil || len(v) > 1 && (literal == "" || v.some(func(s *shape) bool { return s.constant == nil })) {
			continue // it may stand for "none", and be tested for first
		}
		if err := check(string(literal)); err != nil {
			c.require(reading{s.source, c.name}, faultf(s.source.Location, "%v", err))
		}
	}
}

// checkTime checks a time: nanoseconds, alone or in an array with a zone.
func (c call) checkTime(v value) {
	moment := join(v.of(number), v.of(array).each(func(a *shape) value { return a.item(0) }))
	c.checkEach(v.of(array).each(func(a *shape) value { return a.item(1) }), CheckZone)
	if moment.in(factUnit) {
		c.require(c.expr.OperatorTerm(), &fault{at: c.place(0), message: inSeconds(moment)})
	}
}
