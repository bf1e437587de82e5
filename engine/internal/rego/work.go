package rego

import (
	"math"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/internal/run"
)

const (
	// exprSteps is what one expression of Rego counts for, in the steps of CEL.
	exprSteps = 10
	// itemBytes is what OPA takes for an item of a collection, besides its text.
	itemBytes = 64
	// maxRead is more than a Run has the steps to read.
	maxRead = (run.MaxSteps + 1) * run.BytesPerStep
	// rooms is how many of the largest value may be made in all. OPA holds on
	// to what functions give, so none can be counted as gone.
	rooms = 8
	// maxFrames bounds the stack. OPA returns from no expression until the rest of
	// its query is done, and Go ends the process when a stack overflows.
	maxFrames = 400_000
	// framesEvery is how many expressions pass between two looks at the stack.
	framesEvery = 1 << 12
)

const errTooDeep run.Fault = "it makes too long a chain of calls"

// Cancelled implements topdown.Cancel. OPA asks it before each expression.
func (e *evaluation) Cancelled() bool {
	e.exprs++
	if e.exprs%framesEvery == 0 && runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		e.Fail(errTooDeep)
	}
	return !e.Spend(exprSteps)
}

// Cancel implements topdown.Cancel.
func (e *evaluation) Cancel() { e.Fail(run.ErrTooMuchWork) }

// size returns the bytes of a value as if no part of it were shared, since
// comparing or printing it takes that long. It stops counting past a limit.
// A table counts for nothing if it is one of those that tables has read.
func size(t *ast.Term, limit int, tables *evaluation) int {
	switch v := t.Value.(type) {
	case ast.String:
		return len(v)
	case ast.Number:
		return len(v)
	}
	if length(t) == 0 || tables != nil && tables.indexOf(t) != nil {
		return 0
	}
	return sizeOfItems(t, limit, tables)
}

func sizeOfItems(t *ast.Term, limit int, tables *evaluation) (bytes int) {
	each(t, func(key, item *ast.Term) bool {
		if key != nil {
			bytes += size(key, limit-bytes, tables)
		}
		bytes += itemBytes + size(item, limit-bytes-itemBytes, tables)
		return bytes <= limit
	})
	return bytes
}

// keep counts a value that a rule has made. A table within it is no copy.
func (e *evaluation) keep(t *ast.Term) error {
	bytes := size(t, e.Room(), e)
	e.made += bytes
	if e.made > rooms*e.Room() {
		e.Fail(run.ErrTooLarge)
	}
	e.Make(bytes)
	return e.Err()
}

// growth holds the builtins whose result can be far larger than their
// arguments. Each gives a bound on its bytes, so that it is never made.
var growth = map[string]func(args []*ast.Term, room int) int{
	"concat": func(args []*ast.Term, _ int) int { return len(text(args[0])) * length(args[1]) },
	"replace": func(args []*ast.Term, _ int) int {
		return strings.Count(text(args[0]), text(args[1])) * len(text(args[2]))
	},
	"split":       func(args []*ast.Term, _ int) int { return strings.Count(text(args[0]), text(args[1])) * itemBytes },
	"regex.split": func(args []*ast.Term, room int) int { return perMatch(args[0], args[1], itemBytes, room) },
	"regex.find_n": func(args []*ast.Term, room int) int {
		if n, err := strconv.Atoi(args[2].String()); err == nil && n >= 0 && n <= room/itemBytes {
			return 0
		}
		return perMatch(args[0], args[1], itemBytes, room)
	},
	"regex.replace": func(args []*ast.Term, room int) int {
		return perMatch(args[1], args[0], len(text(args[2])), room) + strings.Count(text(args[2]), "$")*len(text(args[0]))
	},
	"json.unmarshal": func(args []*ast.Term, _ int) int { return strings.Count(text(args[0]), ",") * itemBytes },
	"sprintf":        formatted,
}

// perMatch returns a bound on some bytes for each match of a pattern.
func perMatch(pattern, subject *ast.Term, bytes, room int) int {
	if most := (len(text(subject)) + 1) * bytes; most <= room/2 {
		return most
	}
	re, err := regexp.Compile(text(pattern))
	if err != nil {
		return 0
	}
	return len(re.FindAllStringIndex(text(subject), room/itemBytes+1)) * max(bytes, itemBytes)
}

// verb matches the flags, index, width and precision of a verb in a format.
var verb = regexp.MustCompile(`%[-+# \d.*\[\]]*`)

// formatted returns a bound on what sprintf adds to its values, by padding or repeating them.
func formatted(args []*ast.Term, room int) (bytes int) {
	const widest = 1_000_000 // fmt's own limit
	values := size(args[1], room, nil)
	for _, spec := range verb.FindAllString(text(args[0]), room/itemBytes) {
		for digits := range strings.FieldsFuncSeq(spec, func(c rune) bool { return c < '0' || c > '9' }) {
			width, _ := strconv.Atoi(digits)
			bytes += min(width, widest)
		}
		bytes += strings.Count(spec, "*")*widest + min(strings.Count(spec, "["), 1)*values
	}
	return max(bytes, strings.Count(text(args[0]), "%")*itemBytes)
}

// patterns holds the builtins that match a pattern, with the indexes of that and of the subject.
var patterns = map[string][2]int{
	"regex.match": {0, 1}, "regex.find_n": {0, 1}, "regex.split": {0, 1}, "regex.replace": {1, 0}, "glob.match": {0, 2},
}

// matching returns the steps that a match takes.
func matching(pattern, subject *ast.Term) int {
	const bytesPerStep = 4
	return len(text(pattern)) + len(text(subject))/bytesPerStep*(1+len(text(pattern))/run.BytesPerStep)
}

const errRange run.Fault = "a number is out of range"

// checkProduct refuses a product whose digits alone would take long to write.
func checkProduct(args []*ast.Term) error {
	const maxExponent = 1000
	exponent := 0.0
	each(args[0], func(_, item *ast.Term) bool {
		number, _ := item.Value.(ast.Number)
		if f, ok := number.Float64(); ok && f != 0 {
			exponent += math.Log10(math.Abs(f))
		}
		return math.Abs(exponent) <= maxExponent
	})
	if math.Abs(exponent) > maxExponent {
		return errRange
	}
	return nil
}
