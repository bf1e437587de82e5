package cel_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	stock "github.com/google/cel-go/cel"
	"github.com/google/cel-go/ext"
)

// A writer makes random expressions over Facts.
type writer struct{ *rand.Rand }

func (w writer) pick(options ...string) string { return options[w.IntN(len(options))] }

func (w writer) whole(depth int) string {
	if depth == 0 || w.IntN(3) == 0 {
		return w.pick("words.a", "words.b", "words.c", "words.a + words.c", "depth", "0", "1", "3", "9223372036854775807", "size(runtimes)", "few")
	}
	return fmt.Sprintf("(%s %s %s)", w.whole(depth-1), w.pick("+", "+", "-", "*", "/"), w.whole(depth-1))
}

func (w writer) condition(depth int) string {
	switch w.IntN(3 + 5*min(depth, 1)) {
	case 0:
		return w.pick("left == null", "left != null", "null != left", "group == null", `group == "primary"`, `class in ["low"]`, "pair[class].on",
			"pair.low.on", "pair.high.on", `class == "low"`, `text != "ab"`, "known")
	case 1:
		return fmt.Sprintf("%s %s %s", w.whole(2), w.pick(">", ">=", "==", "!=", "<", "<="), w.whole(1))
	case 2:
		return w.pick("left > 1.0", "left + 1.0 - left < 2.0", `runtimes["desk"].on`, `text.replace("a", "bb").contains("bbb")`)
	case 3:
		return "!(" + w.condition(depth-1) + ")"
	case 4:
		return fmt.Sprintf("(%s ? %s : %s)", w.condition(depth-1), w.condition(depth-1), w.condition(depth-1))
	case 5:
		return fmt.Sprintf("[0, depth, 2].%s(depth, %s)", w.pick("exists", "all", "exists_one"), w.condition(depth-1))
	}
	return fmt.Sprintf("(%s %s %s)", w.condition(depth-1), w.pick("&&", "||"), w.condition(depth-1))
}

// facts returns the same random facts as a struct, and as the maps that stock CEL takes.
func (w writer) facts() (*Facts, map[string]any) {
	f := &Facts{Class: w.pick("low", "high"), Depth: w.Int64N(3), Text: w.pick("", "ab", "ba"), Pair: someFacts.Pair}
	words := map[string]int32{"a": 0, "b": 0, "c": 0}
	for _, name := range []string{"a", "b", "c"}[:w.IntN(4)] {
		words[name] = w.Int32N(3)
		f.Words = append(f.Words, words[name])
	}
	plain := map[string]any{
		"class": f.Class, "depth": f.Depth, "text": f.Text, "words": words, "left": nil, "group": nil, "runtimes": map[string]any{},
		"pair": map[string]any{"low": map[string]bool{"on": true}, "high": map[string]bool{"on": false}},
	}
	if w.IntN(3) > 0 {
		f.Left, f.Group, f.Runtimes = new(3*w.Float64()), new(w.pick("regular", "primary")), someFacts.Runtimes
		plain["left"], plain["group"], plain["runtimes"] = *f.Left, *f.Group, map[string]any{"desk": map[string]bool{"on": true}}
	}
	return f, plain
}

// Two lets: a sum, and a test.
const (
	few   = "words.a - 2 * words.b"
	known = `left != null && (words.c > 0 || class != "low")`
)

// absorbs finds the operators with which stock CEL can lose an error.
var absorbs = regexp.MustCompile(`&&|\|\||exists|all`)

// The guards and the shortcuts may turn an answer of stock CEL's into an error, and change nothing else.
func TestAgreesWithPlainEvaluation(t *testing.T) {
	options := []stock.EnvOption{ext.Strings()}
	for _, name := range factsType.Names() {
		options = append(options, stock.Variable(name, stock.DynType))
	}
	plainEnv, err := stock.NewEnv(options...)
	if err != nil {
		t.Fatal(err)
	}
	w, answers, errs := writer{rand.New(rand.NewPCG(1, 2))}, 0, 0
	for range 400 {
		source := w.condition(3)
		scope, e := compile("few = " + few + "; known = " + known + "; " + source)
		tree, issues := plainEnv.Compile(strings.NewReplacer("few", "("+few+")", "known", "("+known+")").Replace(source))
		if scope.Problems != nil || issues.Err() != nil {
			t.Fatalf("%s: %v %v", source, scope.Problems, issues.Err())
		}
		program, err := plainEnv.Program(tree)
		if err != nil {
			t.Fatal(err)
		}
		for range 8 {
			facts, plain := w.facts()
			got, err := evaluate(scope, e, facts)
			want, _, plainErr := program.Eval(plain)
			switch {
			case err == nil && got == want:
				answers++
			case err == nil:
				t.Fatalf("%s on %v gives %v, and plainly %v", source, plain, got, want)
			case plainErr != nil:
				errs++
			case !absorbs.MatchString(source):
				t.Fatalf("%s on %v errs: %v", source, plain, err)
			}
		}
	}
	if answers < 1500 || errs < 200 {
		t.Errorf("only %d answers and %d errors were compared", answers, errs)
	}
}
