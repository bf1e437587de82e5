package cel

import (
	"fmt"
	"maps"
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// A Scope is what the expressions of one layer can name at one point.
type Scope struct {
	Problems rules.Problems
	// Slots numbers all that its expressions read, and those of the layers below.
	Slots run.Slots

	pack      *rules.Pack
	point     string
	variables *schema.Type
	env       *cel.Env
	trees     Trees
	lets      map[string]*let
	slotOf    map[string]int // by path
}

// NewScope compiles a layer's lets at a point. They see those of the scope below,
// if there is one, but may reuse a name, so that a let which a parent gains
// never breaks a pack that extends it.
func (e *Env) NewScope(pack *rules.Pack, point string, variables *schema.Type, below *Scope, trees Trees) *Scope {
	var declarations []cel.EnvOption
	for _, f := range variables.Fields {
		declarations = append(declarations, cel.Variable(f.Name, celType(f.Type)))
	}
	s := &Scope{
		pack: pack, point: point, variables: variables, env: must(e.env.Extend(declarations...)), trees: trees,
		lets: map[string]*let{}, slotOf: map[string]int{},
	}
	var inherited map[string]*let
	if below != nil {
		s.Slots, inherited = slices.Clip(below.Slots), below.lets
	}
	s.compileLets(inherited)
	return s
}

// Lets returns the lets that the layer's rules can name.
func (s *Scope) Lets() (lets []*run.Let) {
	for _, name := range slices.Sorted(maps.Keys(s.lets)) {
		lets = append(lets, &s.lets[name].Let)
	}
	return lets
}

func (s *Scope) failf(at rules.Pos, format string, args ...any) {
	s.Problems = append(s.Problems, at.Problem(fmt.Sprintf(format, args...)))
}

// An Expression is compiled CEL.
type Expression struct {
	Reads run.Reads
	Type  *schema.Type // nil if it may be anything
	// Eval gives its value. If that is an error, the Run has it.
	Eval func(*run.Run) ref.Val

	gives  *cel.Type
	sum    *sum // if it is one
	isTest bool
}

// Holds implements run.Condition.
func (e *Expression) Holds(r *run.Run) bool {
	value := e.Eval(r)
	result, ok := value.(types.Bool)
	if !ok {
		r.Fail(run.Fault("when gave " + value.Type().TypeName() + ", not true or false"))
	}
	return bool(result)
}

// Compile compiles the expression under a key of a rule, which must give one of
// the wanted kinds. It always returns one, and adds its faults to Problems.
func (s *Scope) Compile(source rules.Text, key string, wanted ...schema.Kind) *Expression {
	e := s.compile(source, s.parse(source), (*rewriter).known)
	if e.gives.Kind() != types.DynKind && (e.Type == nil || !slices.Contains(wanted, e.Type.Kind)) {
		s.failf(source.Within(0), "%s must give %s, and this gives %s", key, leafTypes[wanted[0]], plainTypes.Replace(e.gives.String()))
	}
	return e
}

// compile always returns an expression. One that is at fault gives any type, so
// that no further problem follows from it.
func (s *Scope) compile(source rules.Text, parsed *cel.Ast, root rootRewrite) *Expression {
	broken := &Expression{gives: cel.DynType}
	if parsed == nil {
		return broken
	}
	checked, issues := s.env.Check(parsed)
	if issues.Err() != nil {
		s.reportTypes(source, s.follow(source, parsed.NativeRep()), issues.Errors())
		return broken
	}
	flow := s.follow(source, checked.NativeRep())
	flow.lint()
	e := &Expression{Type: flow.result(), gives: checked.OutputType()}
	if err := flow.plan(e, root); err != nil {
		if !flow.failed {
			s.failf(source.Within(0), "%v", err)
		}
		return broken
	}
	return e
}

// slot returns the slot of a fact or a constant.
func (s *Scope) slot(path schema.Path) int {
	name := path.String()
	if _, taken := s.slotOf[name]; !taken {
		s.slotOf[name] = len(s.Slots)
		s.Slots = append(s.Slots, run.Read{Path: path})
	}
	return s.slotOf[name]
}
