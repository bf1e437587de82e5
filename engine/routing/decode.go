package routing

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"signalbox/engine/internal/schema"
	"signalbox/engine/internal/wire"
)

// Schema describes Facts.
var Schema = schema.Of(reflect.TypeFor[Facts](), nil)

var (
	sent          = Schema.Without(func(f *schema.Field) bool { return f.Derived })
	wholeRequest  = sent.Pick("policy", "task", "snapshot")
	withoutPolicy = sent.Pick("task", "snapshot")
)

// Decode reads and validates a request: a policy, a task and a snapshot.
func Decode(data []byte) (*Facts, wire.Problems) {
	facts, problems := decode(data, wholeRequest)
	if problems == nil {
		problems = facts.Policy.Validate("policy.")
	}
	return facts, problems
}

// DecodeTask reads and validates a request that leaves the policy to the pack.
func DecodeTask(data []byte) (*Facts, wire.Problems) { return decode(data, withoutPolicy) }

func decode(data []byte, shape *schema.Type) (*Facts, wire.Problems) {
	facts := new(Facts)
	problems := wire.Read(data, func(r *wire.Reader) { shape.Decode(r, reflect.ValueOf(facts).Elem()) })
	if ref := facts.Snapshot.EvidenceRef; ref != nil {
		facts.Snapshot.EvidenceVisible = strings.ContainsFunc(*ref, visible)
	}
	return facts, problems
}

// DecodePolicy reads and validates a policy on its own.
func DecodePolicy(data []byte) (*Policy, wire.Problems) {
	policy := new(Policy)
	problems := wire.Read(data, func(r *wire.Reader) { sent.Field("policy").Type.Decode(r, reflect.ValueOf(policy).Elem()) })
	if problems == nil {
		problems = policy.Validate("")
	}
	return policy, problems
}

// visible reports whether a character leaves a mark on the page.
func visible(c rune) bool {
	const blankBraille = 0x2800
	return c > ' ' && c < 0x7f || c != blankBraille &&
		!unicode.In(c, unicode.White_Space, unicode.Cc, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

var aliases = []string{"default", "inherit", "latest", "auto", "best"}

// Validate checks what spans several fields. Each path starts with prefix.
func (p *Policy) Validate(prefix string) (problems wire.Problems) {
	fail := func(path, message string) {
		problems = append(problems, wire.Problem{Path: prefix + path, Message: message})
	}
	if len(p.Runtimes) == 0 {
		fail("runtimes", "expected at least one runtime")
	}
	terms := make([]string, len(p.DeniedModelTerms))
	for i, term := range p.DeniedModelTerms {
		terms[i] = strings.ToLower(term)
	}
	for _, class := range Classes {
		route := p.Routes.For(class)
		model := strings.ToLower(route.Model)
		if slices.Contains(aliases, model) {
			fail("routes."+class+".model", "expected an exact model id, not an alias")
		}
		if i := slices.IndexFunc(terms, func(term string) bool { return strings.Contains(model, term) }); i >= 0 {
			fail("routes."+class+".model", "expected a model that doesn't contain deniedModelTerms["+strconv.Itoa(i)+"]")
		}
		if _, ok := p.Runtimes[route.Runtime]; !ok {
			fail("routes."+class+".runtime", "expected a runtime that is registered under runtimes")
		}
	}
	if slices.Sort(terms); len(terms) == 0 || len(slices.Compact(terms)) < len(p.DeniedModelTerms) {
		fail("deniedModelTerms", "expected one or more terms that are distinct, ignoring case")
	}
	return problems
}
