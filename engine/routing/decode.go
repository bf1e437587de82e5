package routing

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"signalbox/engine/contract"
	"signalbox/engine/internal/schema"
	"signalbox/engine/internal/wire"
)

var (
	allFacts      = schema.Of(reflect.TypeFor[Facts](), nil)
	sent          = allFacts.Without(func(f *schema.Field) bool { return f.Derived })
	wholeRequest  = sent.Pick("policy", "task", "snapshot")
	withoutPolicy = sent.Pick("task", "snapshot")
)

// Decode reads and validates a request: a policy, a task and a snapshot.
func Decode(data []byte) (*Facts, contract.Problems) {
	facts := new(Facts)
	return facts, facts.decode(data, wholeRequest)
}

// decode reads and validates the facts that a shape has.
func (f *Facts) decode(data []byte, shape *schema.Type) contract.Problems {
	problems := wire.Read(data, func(r *wire.Reader) { shape.Decode(r, reflect.ValueOf(f).Elem()) })
	if ref := f.Snapshot.EvidenceRef; ref != nil {
		f.Snapshot.EvidenceVisible = strings.ContainsFunc(*ref, visible)
	}
	if problems == nil && shape.Field("policy") != nil {
		problems = f.Policy.Validate("policy.")
	}
	return problems
}

// Body returns the request as a caller sends it: with its policy, or without
// for one that names a reviewed policy. It need not be valid.
func (f *Facts) Body(withPolicy bool) []byte {
	shape := withoutPolicy
	if withPolicy {
		shape = wholeRequest
	}
	return shape.AppendJSON(nil, reflect.ValueOf(f).Elem())
}

func decodePolicy(data []byte) (*Policy, contract.Problems) {
	policy := new(Policy)
	problems := wire.Read(data, func(r *wire.Reader) { sent.Field("policy").Type.Decode(r, reflect.ValueOf(policy).Elem()) })
	if problems == nil {
		problems = policy.Validate("")
	}
	return policy, problems
}

// A Field is a value that a caller sends.
type Field struct {
	Path     []string
	Doc      string
	OneOf    []string // the values that it may take, if they are few
	Nullable bool
}

// Fields returns the values that a caller sends for the task and the snapshot.
func Fields() []Field { return appendFields(nil, nil, withoutPolicy) }

func appendFields(fields []Field, path []string, object *schema.Type) []Field {
	for _, f := range object.Fields {
		path := append(slices.Clip(path), f.Name)
		if f.Type.Kind == schema.Object {
			fields = appendFields(fields, path, f.Type)
		} else {
			fields = append(fields, Field{path, f.Doc, f.Type.OneOf, f.Type.Nullable})
		}
	}
	return fields
}

// visible reports whether a character leaves a mark on the page.
func visible(c rune) bool {
	const blankBraille = 0x2800
	return c > ' ' && c < 0x7f || c != blankBraille &&
		!unicode.In(c, unicode.White_Space, unicode.Cc, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

var aliases = []string{"default", "inherit", "latest", "auto", "best"}

// Validate checks what spans several fields. Each path starts with prefix.
func (p *Policy) Validate(prefix string) (problems contract.Problems) {
	fail := func(path, message string) {
		problems = append(problems, contract.Problem{Path: prefix + path, Message: message})
	}
	if len(p.Runtimes) == 0 {
		fail("runtimes", "expected at least one runtime")
	}
	terms := make([]string, len(p.DeniedModelTerms))
	for i, term := range p.DeniedModelTerms {
		terms[i] = strings.ToLower(term)
	}
	for _, class := range Classes {
		route := p.Routes.of(class)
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
	slices.Sort(terms)
	if len(terms) == 0 || len(slices.Compact(terms)) < len(p.DeniedModelTerms) {
		fail("deniedModelTerms", "expected one or more terms that are distinct, ignoring case")
	}
	return problems
}
