package point

import (
	"context"
	"fmt"
	"slices"
	"strings"
	_ "time/tzdata" // a rule that names a time zone works on any machine

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/ext"
	"github.com/google/cel-go/interpreter"

	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

func newEnv(t *celTypes) (*cel.Env, error) {
	return cel.NewEnv(slices.Concat([]cel.EnvOption{
		ext.Strings(),
		ext.Math(),
		t.install,
		cel.CrossTypeNumericComparisons(true),
		cel.DefaultUTCTimeZone(true),
		cel.ASTValidators(cel.ValidateRegexLiterals(), cel.ValidateTimestampLiterals(), cel.ValidateDurationLiterals()),
	}, guards, t.indexOverloads())...)
}

// An expression is compiled CEL.
type expression struct {
	// Most rules of a scorecard read a few counts, which are mostly all 0. What
	// such an expression gives then is worked out once, when it is compiled.
	counts []schema.Place
	ifNone ref.Val

	plan  interpreter.InterpretableV2 // nil if it is at fault
	loops bool
	gives *cel.Type
	reads reads
}

// index fills in ifNone, if the expression reads nothing but whole facts and params.
func (e *expression) index(p *Point) {
	if e.loops {
		return
	}
	for _, r := range e.reads {
		switch {
		case r.let != nil && (r.let.expression.loops || r.let.expression.plan == nil):
			return
		case r.let != nil || r.path.IsConstant():
		case r.path.Type().Kind != schema.Int || r.path.Type().Nullable:
			return
		default:
			e.counts = append(e.counts, r.path.Place())
		}
	}
	run := p.newRun(p.Reads.New())
	defer run.release()
	_ = catch(func() { e.ifNone = e.eval(run) }) // one that fails is evaluated each time
}

// eval gives the expression's value, or ends the run with fail.
func (e *expression) eval(r *run) ref.Val {
	if e.ifNone != nil && r.allZero(e.counts) {
		return e.ifNone
	}
	if !e.loops {
		return strict(e.plan.Exec(&r.frame))
	}
	ctx, cancel := context.WithDeadline(context.Background(), r.limit())
	defer cancel()
	frame := &interpreter.ExecutionFrame{Activation: r}
	defer frame.Close()
	fail(frame.SetContext(ctx, 16))
	return strict(e.plan.Exec(frame))
}

func (e *expression) holds(r *run) bool {
	value := e.eval(r)
	result, ok := value.(types.Bool)
	if !ok {
		fail(fmt.Errorf("when gave %s, not true or false", value.Type().TypeName()))
	}
	return bool(result)
}

// newPlanner returns the interpreter that a cel.Program would wrap. Using it
// directly spares each of a decision's many small expressions that wrapping.
func newPlanner(env *cel.Env) interpreter.Interpreter {
	dispatcher := interpreter.NewDispatcher()
	for _, function := range env.Functions() {
		if err := dispatcher.Add(must(function.Bindings())...); err != nil {
			panic(err)
		}
	}
	provider, adapter := env.CELTypeProvider(), env.CELTypeAdapter()
	return interpreter.NewInterpreter(dispatcher, env.Container, provider, adapter, interpreter.NewAttributeFactory(env.Container, adapter, provider))
}

// compile compiles the expression under a key, which must give one of the wanted types.
func (s *scope) compile(source rules.Text, key string, wanted ...*cel.Type) *expression {
	e := s.check(source, s.parse(source))
	if kind := e.gives.Kind(); kind != types.DynKind && !slices.ContainsFunc(wanted, func(t *cel.Type) bool { return t.Kind() == kind }) {
		s.failf(source.Within(0), "%s must give %s, and this gives %s", key, wanted[0], plainTypes.Replace(e.gives.String()))
	}
	return e
}

// parse returns nil if it has reported a problem.
func (s *scope) parse(source rules.Text) *cel.Ast {
	if parsed := alreadyParsed(source.Value); parsed != nil {
		return parsed
	}
	parsed, issues := s.env.Parse(source.Value)
	if issues.Err() != nil {
		s.report(source, issues.Errors()[0]) // the rest follow from the first
		return nil
	}
	return parsed
}

// check always returns an expression. One that is at fault gives any type, so
// that no further problem follows from it.
func (s *scope) check(source rules.Text, parsed *cel.Ast) *expression {
	broken := &expression{gives: cel.DynType}
	if parsed == nil {
		return broken
	}
	checked, issues := s.env.Check(parsed)
	if issues.Err() != nil {
		for _, issue := range issues.Errors() {
			s.report(source, issue)
		}
		return broken
	}
	e := &expression{gives: checked.OutputType()}
	b := s.bind(source, checked.NativeRep())
	e.reads, e.loops = b.reads(), b.loops
	var err error
	e.plan, err = s.planner.NewInterpretable(checked.NativeRep(), interpreter.CustomDecoratorV2(b.decorate),
		interpreter.InterruptableEval(), interpreter.Optimize(), interpreter.CompileRegexConstants(interpreter.MatchesRegexOptimization))
	if err != nil {
		s.failf(source.Within(0), "%v", err)
		return broken
	}
	e.index(s.point)
	return e
}

var plainTypes = strings.NewReplacer(typePrefix, "", "wrapper(", "nullable(")

// report turns one of CEL's errors into a problem at its place in the file.
func (s *scope) report(source rules.Text, issue *cel.Error) {
	offset := issue.Location.Column()
	for _, line := range strings.Split(source.Value, "\n")[:max(issue.Location.Line()-1, 0)] {
		offset += len([]rune(line)) + 1
	}
	message := plainTypes.Replace(issue.Message)
	_, name, _ := strings.Cut(message, "'")
	name, _, _ = strings.Cut(name, "'")
	next := []rune(source.Value + " ")[min(max(offset, 0), len([]rune(source.Value)))]
	switch {
	case strings.HasPrefix(message, "Syntax error") && name == "<EOF>":
		message = "the expression is not complete"
	case strings.HasPrefix(message, "Syntax error") && next == '=':
		message = "to compare, write =="
	case strings.HasPrefix(message, "Syntax error") && strings.ContainsRune("“”‘’", next):
		message = "CEL takes only straight quotes"
	case strings.HasPrefix(message, "Syntax error") && (name == "and" || name == "or"):
		message = "CEL writes && for and, and || for or"
	case strings.HasPrefix(message, "Syntax error"):
		message, _, _ = strings.Cut(message, " expecting {")
	case strings.HasPrefix(message, "found no matching overload") && strings.Contains(message, "int") && strings.Contains(message, "double"):
		message += "; write a whole number as 1.0, or as double(n)"
	case strings.HasPrefix(message, "undefined field"):
		object := s.types.lacking[name]
		if object.Counts && s.pack.Partial {
			return
		}
		message, offset = unknownField(object, name), offset+1
	case strings.HasPrefix(message, "undeclared reference") && next == '(':
		message = fmt.Sprintf("unknown function %q%s", name, rules.DidYouMean(name, celFunctions(s.env)))
		offset -= len(name)
	case strings.HasPrefix(message, "undeclared reference"):
		if s.pack.Partial {
			return
		}
		message = unknownVariable(s.point, name, s.names())
	}
	s.failf(source.Within(offset), "%s", message)
}

// celFunctions returns the names of the functions and macros that a rule may call.
func celFunctions(env *cel.Env) []string {
	var names []string
	for name := range env.Functions() {
		names = append(names, name)
	}
	for _, macro := range env.Macros() {
		if name := macro.Function(); name == "greatest" || name == "least" {
			names = append(names, "math."+name)
		} else {
			names = append(names, name)
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "in" || strings.ContainsAny(name, "@!-") || name[0] == '_' })
	slices.Sort(names)
	return slices.Compact(names)
}

// CELFunctions returns the names of the functions and macros that CEL rules may call.
func CELFunctions() []string { return celFunctions(must(newEnv(newCELTypes(nil)))) }
