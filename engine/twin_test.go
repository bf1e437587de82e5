package engine_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// A twin is one expression, in both languages.
type twin struct{ cel, rego string }

// both fills in a form for each language.
func both(cel, rego string, parts ...twin) twin {
	var inCEL, inRego []string
	for i, part := range parts {
		inCEL, inRego = append(inCEL, fmt.Sprint("$", i+1), part.cel), append(inRego, fmt.Sprint("$", i+1), part.rego)
	}
	return twin{strings.NewReplacer(inCEL...).Replace(cel), strings.NewReplacer(inRego...).Replace(rego)}
}

// A twinWriter writes random conditions. Rego gets a helper rule wherever CEL has brackets.
type twinWriter struct {
	*rand.Rand
	helpers []string
	locals  []string // the loop variables in scope, each the id of a runtime
}

func (w *twinWriter) pick(options ...string) string { return options[w.IntN(len(options))] }

func (w *twinWriter) fact(paths ...string) twin {
	path := w.pick(paths...)
	return twin{path, "input." + path}
}

func (w *twinWriter) literal(options ...string) twin {
	text := w.pick(options...)
	return twin{text, text}
}

func (w *twinWriter) runtimeID() twin {
	if len(w.locals) > 0 && w.IntN(2) == 0 {
		return w.literal(w.locals...)
	}
	return w.fact("snapshot.runtime", "route.runtime", "context.team")
}

func (w *twinWriter) runtime() twin {
	if w.IntN(3) == 0 {
		return w.fact("runtime", "policy.runtimes.desk")
	}
	return both("policy.runtimes[$1]", "input.policy.runtimes[$1]", w.runtimeID())
}

func (w *twinWriter) nullableNumber() twin {
	return w.fact("snapshot.buckets.short.remainingPercent", "snapshot.buckets.weekly.reservedPercent", "context.spend", "left")
}

func (w *twinWriter) number(depth int) twin {
	switch w.IntN(6 + min(depth, 3)) {
	case 0:
		return w.literal("0.0", "2.5", "8.0", "64.0")
	case 1:
		return w.fact("policy.limits.reservePercent.short", "twice")
	case 2:
		return both("tables.budgets[$1].limit", "input.tables.budgets[$1].limit", w.runtimeID())
	case 3, 4, 5:
		return w.nullableNumber()
	case 6:
		return both("math.greatest($1, $2)", "max([$1, $2])", w.number(depth-1), w.number(depth-1))
	case 7:
		return both("($1 / $2)", "($1 / $2)", w.number(depth-1), w.fact("context.spend")) // 0 or a power of 2, so that both are exact
	}
	form := "($1 " + w.pick("+", "-", "*") + " $2)"
	return both(form, form, w.number(depth-1), w.number(depth-1))
}

func (w *twinWriter) nullableText() twin {
	return w.fact("snapshot.model", "snapshot.evidenceRef", "context.team")
}

func (w *twinWriter) text() twin {
	switch w.IntN(4) {
	case 0:
		return w.fact("route.model", "snapshot.runtime")
	case 1:
		return both("$1.lowerAscii()", "lower($1)", w.nullableText())
	}
	return w.nullableText()
}

func (w *twinWriter) test() twin {
	same := func(form string, parts ...twin) twin { return both(form, form, parts...) }
	equality, word := w.pick("==", "!="), w.literal(`"heron"`, `"desk"`, `"heron-4.0"`, `"0"`)
	switch w.IntN(14) {
	case 0, 1:
		return same("$1 "+w.pick("<", "<=", ">", ">=", "==", "!=")+" $2", w.number(2), w.number(1))
	case 2:
		return same("$1 "+equality+" null", w.nullableNumber())
	case 3:
		return same("$1 "+equality+" null", w.nullableText())
	case 4:
		return same("$1 "+w.pick("==", "!=", "<")+" $2", w.text(), word)
	case 5:
		function := w.pick("startsWith", "endsWith", "contains")
		return both("$1."+function+"($2)", strings.ToLower(function)+"($1, $2)", w.text(), word)
	case 6:
		return both("$1.matches($2)", "regex.match($2, $1)", w.text(), word)
	case 7:
		return both("size($1) > 4", "count($1) > 4", w.text())
	case 8:
		return both(`$1 in ["desk", "heron-4.0"]`, `$1 in {"desk", "heron-4.0"}`, w.text())
	case 9:
		return both("$1 in tables.protected", "$1 in input.tables.protected", w.text())
	case 10:
		return both("$1 in policy.runtimes", w.pick("input.policy.runtimes[$1]", "$1 in object.keys(input.policy.runtimes)"), w.runtimeID())
	case 11:
		return same("$1.role "+equality+" $2", w.runtime(), w.literal(`"owner"`, `"builder"`))
	case 12:
		return same("$1.enabled", w.runtime())
	}
	return w.fact("task.writeRequired", "context.urgent", "known", "low")
}

// helper adds a rule, or a function of the loop variables, with a definition for each body.
func (w *twinWriter) helper(cel string, bodies ...string) twin {
	head := fmt.Sprint("h", len(w.helpers))
	if len(w.locals) > 0 {
		head += "(" + strings.Join(w.locals, ", ") + ")"
	}
	for _, body := range bodies {
		w.helpers = append(w.helpers, fmt.Sprintf("%s if {\n\t%s\n}\n", head, body))
	}
	return twin{cel, head}
}

func (w *twinWriter) condition(depth int) twin {
	if depth == 0 {
		return w.test()
	}
	switch w.IntN(7) {
	case 0, 1:
		a, b := w.condition(depth-1), w.condition(depth-1)
		return w.helper("("+a.cel+" && "+b.cel+")", a.rego+"\n\t"+b.rego)
	case 2, 3:
		a, b := w.condition(depth-1), w.condition(depth-1)
		return w.helper("("+a.cel+" || "+b.cel+")", a.rego, b.rego)
	case 4:
		a := w.condition(depth - 1)
		return w.helper("!("+a.cel+")", "not "+a.rego)
	case 5:
		return w.loop(depth)
	}
	return w.test()
}

func (w *twinWriter) loop(depth int) twin {
	id := twin{fmt.Sprint("id", depth), fmt.Sprint("id", depth)}
	w.locals = append(w.locals, id.cel)
	body := w.condition(depth - 1)
	w.locals = w.locals[:len(w.locals)-1]
	loop := both("policy.runtimes.exists($1, $2)", "some $1, _ in input.policy.runtimes\n\t$2", id, body)
	if w.IntN(2) == 0 {
		loop = both(`policy.runtimes.all($1, $1 != "" && $2)`, `every $1, _ in input.policy.runtimes { $1 != ""; $2 }`, id, body)
	}
	return w.helper(loop.cel, loop.rego)
}

// request returns a request, of which about a third of what may be null or missing is.
func (w *twinWriter) request() engine.Request {
	with := fmt.Sprintf(`{snapshot.runtime: %s, snapshot.model: %s, snapshot.evidenceRef: %s, task.writeRequired: %s, %s
		snapshot.buckets.short.remainingPercent: %s, snapshot.buckets.weekly.reservedPercent: %s}`,
		w.pick("desk", "lab", "gone"), w.pick("null", "heron-4.0", "Owl"), w.pick("null", "desk", "a/b"), w.pick("true", "false"),
		w.pick("", "policy.runtimes.lab: {enabled: false, role: builder, expiresAt: 1},"), w.pick("null", "64", "2.5"), w.pick("null", "0", "8"))
	cases, problems := packtest.Parse(rules.Files{rules.NewFile("a_test.yaml", []byte("tests: [{name: a, expect: {decision: HOLD}, with: "+with+"}]"))})
	var context engine.Context
	for _, given := range [][]string{{"team", "desk", "search"}, {"spend", "0", "8"}, {"urgent", "true", "false"}} {
		if i := w.IntN(3); i > 0 {
			context = append(context, engine.ContextValue{Name: given[0], Value: given[i]})
		}
	}
	return must(cases, problems.Err())[0].Request().WithContext(context)
}

const twinManifest = `{format: 1, name: t, revision: r1, extends: none, files: [a.yaml], tables: {budgets: budgets.csv, protected: protected.json},
  context: {team: {type: string}, spend: {type: double}, urgent: {type: bool}}}`

const twinRules = `point: routing.holds
let:
  left: snapshot.buckets.short.remainingPercent
  known: left != null
  twice: left * 2.0
  low: left < 8.0
rules:
  - {id: reads-all, when: task.depth > 5 && known && low && twice > 1.0 && size(tables.budgets) == size(tables.protected), then: NEVER}
  - {id: twin, %s: %q, then: FIRED}
`

func twinEngine(key, condition, module string) (*engine.Engine, error) {
	files := rules.Files{}
	for name, text := range map[string]string{
		"pack.yaml": twinManifest, "a.yaml": fmt.Sprintf(twinRules, key, condition), "a.rego": module,
		"budgets.csv": "id,limit\ndesk,2.5\nlab,64\n", "protected.json": `["desk", "owl"]`,
	} {
		if text != "" {
			files = files.With(rules.NewFile(name, []byte(text)))
		}
	}
	return engine.Compile(rules.Parse(files))
}

func TestCELAndRegoFireAndErrAlike(t *testing.T) {
	w := &twinWriter{Rand: rand.New(rand.NewPCG(12, 0))}
	requests := make([]engine.Request, 24)
	for i := range requests {
		requests[i] = w.request()
	}
	seen := map[string]int{}
	for range 300 {
		w.helpers = nil
		condition := w.condition(3)
		module := fmt.Sprintf("package t\n\nhold if %s\n\n%s", condition.rego, strings.Join(w.helpers, "\n"))
		inCEL, celErr := twinEngine("when", condition.cel, "")
		inRego, regoErr := twinEngine("rego", "data.t.hold", module)
		if celErr != nil || regoErr != nil {
			t.Errorf("%s\n%s\nis refused:\n%v\n%v", condition.cel, module, celErr, regoErr)
			continue
		}
		for _, request := range requests {
			a, b := inCEL.Answer(request), inRego.Answer(request)
			seen[strings.Join(a.Answer.(*routing.Result).Reasons, " ")]++
			if a.Summary() != b.Summary() {
				t.Errorf("%s\n%s\nCEL: %s (%v)\nRego: %s (%v)", condition.cel, module, a.Summary(), a.Err, b.Summary(), b.Err)
				break
			}
		}
	}
	if len(seen) != 3 || min(seen[""], seen["FIRED"], seen["RULE_ERROR"]) < 1000 {
		t.Errorf("too few of some answer: %v", seen)
	}
}
