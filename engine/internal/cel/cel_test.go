package cel_test

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"signalbox/engine/internal/cel"
	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

type (
	Runtime struct {
		Role string `json:"role" oneof:"owner builder"`
		On   bool   `json:"on"`
	}
	Pair struct {
		Low  Runtime `json:"low"`
		High Runtime `json:"high"`
	}
	Counts []int32
	Facts  struct {
		Class    string             `json:"class" oneof:"low high"`
		Group    *string            `json:"group" oneof:"regular primary"`
		Depth    int64              `json:"depth" range:"0 1e12"`
		Left     *float64           `json:"left"`
		Text     string             `json:"text"`
		Pair     Pair               `json:"pair"`
		Runtimes map[string]Runtime `json:"runtimes"`
		Words    Counts             `json:"words" names:"lists"`
	}
	Budget struct {
		Limit *int64 `json:"limit"`
		Owner string `json:"cost centre"`
	}
)

var (
	factsType = schema.Of(reflect.TypeFor[Facts](), map[string][]string{"lists": {"a", "b", "c"}})
	someFacts = Facts{Class: "low", Text: "Hello", Pair: Pair{Runtime{"owner", true}, Runtime{"builder", false}}, Runtimes: map[string]Runtime{"desk": {"owner", true}}}

	paramsType, params = constants(run.Params, run.ParamsType, "classes", []string{"low", "hihg"}, "only", "any", "none", "", "zone", "Europe/Berln", "local", []string{"UTC"},
		"limits", map[string]int64{"low": 1, "high": 2}, "numbers", []int64{1, 2},
		"pin", map[string]string{"class": "low", "role": "owner", "zone": "UTC"}, "pairs", [][]string{{"low", "owner"}, {"high", "ownr"}},
		"depths", map[string]int64{"high": 1, "default": 2})
	tablesType, tables = constants(run.Tables, run.TablesType, "roles", []string{"ownr", "visitor"}, "teams", []string{"owner", "visitor"},
		"budgets", map[string]Budget{"search": {nil, "007"}})
	variables = schema.NewObject("", slices.Concat(factsType.Fields, []*schema.Field{{Name: run.Params, Type: paramsType}, {Name: run.Tables, Type: tablesType}})...)
	env       = cel.NewEnv(variables)
)

func constants(variable, typeName string, pairs ...any) (*schema.Type, []*run.Constant) {
	var fields []*schema.Field
	var values []*run.Constant
	for pair := range slices.Chunk(pairs, 2) {
		c := run.NewConstant(variable+"."+pair[0].(string), reflect.ValueOf(pair[1]))
		fields, values = append(fields, &schema.Field{Name: pair[0].(string), Type: c.Type, Index: len(values)}), append(values, c)
	}
	return schema.NewObject(typeName, fields...), values
}

// compile takes lets as NAME = EXPRESSION, and then the expression, parted by semicolons.
func compile(source string) (*cel.Scope, *cel.Expression) {
	file, pack, parts := rules.NewFile("a.yaml", []byte(source)), &rules.Pack{}, strings.Split(source, "; ")
	text := func(s string) rules.Text { return rules.Text{Value: s, At: file.At(1, 1)} }
	for _, part := range parts[:len(parts)-1] {
		name, expr, _ := strings.Cut(part, " = ")
		pack.OwnLets = append(pack.OwnLets, &rules.Let{Point: "p", Name: text(name), Expr: text(expr)})
	}
	scope := env.NewScope(pack, "p", variables, nil, nil)
	return scope, scope.Compile(text(parts[len(parts)-1]), "when", schema.Bool)
}

func evaluate(scope *cel.Scope, e *cel.Expression, facts *Facts) (ref.Val, error) {
	r := run.New(run.Input{Facts: reflect.ValueOf(facts).Elem(), Params: params, Tables: tables}, scope.Slots)
	defer r.Release()
	return e.Eval(r), r.Err()
}

func TestMistakesAreRefusedAtLoad(t *testing.T) {
	for source, want := range map[string]string{
		`runtimes["desk"].role == "ownr"`:                                       `runtimes["desk"].role is never "ownr"; did you mean "owner"?`,
		`pair[class].role != "ownr"`:                                            `is never "ownr"`,
		`pair["hihg"].on`:                                                       `unknown field "hihg"; did you mean "high"?`,
		`words["d"] > 0`:                                                        `unknown word list "d"`,
		`["low", "hihg"].exists(c, pair[c].on)`:                                 `is never "hihg"`,
		`runtimes.exists(id, runtimes[id].role == "ownr")`:                      `is never "ownr"`,
		`runtimes.map(id, runtimes[id]).exists(r, r.role == "ownr")`:            `r.role is never "ownr"`,
		`"ownr" in runtimes.map(id, runtimes[id].role)`:                         `is never "ownr"`,
		`[pair.low, pair.high].filter(r, r.on)[0].role == "ownr"`:               `is never "ownr"`,
		`c = class; d = c; d == "lwo"`:                                          `d is never "lwo"`,
		`wanted = "lwo"; class == wanted`:                                       `wanted holds "lwo", but class is never "lwo"`,
		`wanted = ["low"] + ["hihg"]; class in wanted`:                          `class is never "hihg"`,
		`class in params.classes`:                                               `params.classes holds "hihg"`,
		`pair.low.role in tables.roles`:                                         `tables.roles holds "ownr"`,
		`{"lwo": 1, "high": 2}[class] > 1`:                                      `class is never "lwo"`,
		`class in {"lwo": 1}`:                                                   `class is never "lwo"`,
		`{"low": 1, "low": 2}[class] > 1`:                                       `the key "low" is repeated`,
		`(depth > 0 ? class : "none") == "nnoe"`:                                `is never "nnoe"`,
		`class == (depth > 0 ? "low" : "hihg")`:                                 `class is never "hihg"`,
		`size = depth > 0 ? "big" : "small"; size == "smal"`:                    `size is never "smal"`,
		`class.upperAscii() == "low"`:                                           `is never "low"`,
		`class.startsWith("lw")`:                                                `startsWith("lw") is never true of class`,
		`class.matches("^hihg$")`:                                               `is never true of class`,
		`{"c": class, "d": depth}.c == "lwo"`:                                   `is never "lwo"`,
		`both = {"c": class, "d": depth}; both["d"] == "1"`:                     `is a number, and never equals a string`,
		`[class, depth][0] == "lwo"`:                                            `is never "lwo"`,
		`text.lowerAscii().trim() in ["a", "Hello"]`:                            `"Hello" can never match`,
		`lower = text.lowerAscii(); lower.contains("Hello")`:                    `"Hello" can never match lower`,
		`timestamp(depth).getMonth() == 12`:                                     `counts from 0 to 11`,
		`timestamp(depth).getDayOfWeek("UTC") in [6, 7]`:                        `counts from 0 to 6`,
		`class == params.pin.role`:                                              `params.pin holds "owner"`,
		`params.pairs.exists(p, p[1] == pair.low.role)`:                         `params.pairs holds "ownr"`,
		`[{"c": "low", "n": 1}, {"c": "hihg", "n": 2}].exists(p, p.c == class)`: `class is never "hihg"`,
		`[{"c": "low", "n": 1}, {"c": "high", "n": 2}].exists(p, p.m > depth)`:  `p has no key "m"`,
		`"ownr" in [class, pair.low.role]`:                                      `is never "ownr"`,
		`{"c": class} == {"c": "lwo"}`:                                          `is never "lwo"`,
		`{"c": class, "d": depth}.d == null`:                                    `is never null`,
		`["lw"].exists(p, class.startsWith(p))`:                                 `startsWith("lw") is never true of class`,
		`pair.exists(k, pair[k].on)`:                                            `a loop goes through a list or a map`,
		`class == group`:                                                        `class never equals group`,
		`class > "high"`:                                                        `class would be ordered by the alphabet`,
		`[class] == ["lwo"]`:                                                    `is never "lwo"`,
		`dyn(depth) == "1"`:                                                     `is a number, and never equals a string`,
		`dyn(pair).lwo.on`:                                                      `unknown field "lwo"`,
		`class in ["low", 1]`:                                                   `class is a string, and never equals a number`,
		`tables.budgets.search["cost centre"] == 7`:                             `is a string, and never equals a number`,
		`params.limits.hihg > 1`:                                                `params.limits has no key "hihg"; did you mean "high"?`,
		`tables.budgets["serach"].limit > 1`:                                    `has no key "serach"`,
		`tables.budgets[text].limt > 1`:                                         `unknown field "limt"`,
		`!has(pair.low)`:                                                        `has() is always true here`,
		`has(words.a)`:                                                          `has() is always true here`,
		`pair.low == null`:                                                      `an object is never null`,
		`timestamp(depth).getHours("Europe/Berln") > 1`:                         `"Europe/Berln" is not a valid time zone`,
		`timestamp(depth).getDayOfWeek(params.zone) > 1`:                        `"Europe/Berln" is not a valid time zone`,
		`zone = "Local"; timestamp(depth).getHours(zone) > 1`:                   `the Local zone differs`,
		`pattern = "(a"; text.matches(pattern)`:                                 `"(a" is not a valid regular expression`,
		`span = "2d"; timestamp(depth) + duration(span) > timestamp(0)`:         `"2d" is not a valid duration`,
		`timestamp(depth) > timestamp("2027-01-31")`:                            `is not a valid timestamp`,
		`runtimes.map(id, id)`:                                                  `when must give bool, and this gives list(string)`,
		`context.team == "a"`:                                                   `pack.yaml declares none under context`,
	} {
		if scope, _ := compile(source); len(scope.Problems) != 1 || !strings.Contains(scope.Problems[0].Message, want) {
			t.Errorf("%s\n got: %v\nwant: %s", source, scope.Problems, want)
		}
	}
}

func TestSoundRulesHold(t *testing.T) {
	for _, source := range []string{
		`runtimes.desk.role == "owner" && !has(runtimes.designer)`,
		`pair[class].on && words[text == "" ? "a" : "b"] == 0`,
		`!has(tables.budgets.search.limit) && left == null && group != "primary" && !(group in ["regular"])`,
		`params.only == "any" || class == params.only`,
		`class != params.none`,
		`pair.low.role in tables.teams`,
		`(group == null ? "none" : group) == "none"`,
		`mode = "lenient"; mode != "strict"`,
		`!("mid" in params.limits) || params.limits.mid > 0`,
		`params.limits[class] == 1 && 2.0 in dyn(params.numbers) && !(3 in params.numbers)`,
		`tables.budgets.search.limit == null && tables.budgets["search"]["cost centre"] == "007"`,
		`class == params.pin.class && pair.low.role == params.pin["role"] && timestamp(0).getHours(params.pin.zone) == 0`,
		`params.pairs.exists(p, p[0] == class)`,
		`[["low", "owner"], ["high", "builder"]].exists(p, p[0] == class && p[1] == pair.low.role)`,
		`{"low": {"role": "owner", "note": "a"}, "high": {"role": "builder"}}[class].role == pair.low.role`,
		`"owner" in [class, pair.low.role]`,
		`(class in params.depths ? params.depths[class] : params.depths.default) == 2`,
		`n = depth > 0 ? "10" : "none"; n == "none" || int(n) > 1`,
		doubling(`{"c": "low"}`, `depth == 0 ? X : (depth > 1 ? {"c": "high"} : X)`) + `x35.c == class`,
		`[1, 2].exists(class, class == 2)`,
		`timestamp(0).getHours("Asia/Shanghai") == 8 && timestamp(0).getHours("-02:00") == 22 && timestamp(0).getHours(params.local[0]) == 0`,
		`{"b": 1, "c": 2, "a": 3, "e": 4, "d": 5}.map(k, k).join("") == "abcde"`,
		`text.replace("l", "L", 1).split("L").join("-") == "He-lo" && text.indexOf("l") == 2 && text.matches(text)`,
		`string(text.upperAscii()).startsWith("HE") && timestamp(0).getMonth() + 1 != 12 && [class, depth][1] == 0`,
		`twice = left * 2.0; left == null || twice > 1.0`,
		`math.greatest(depth, 1.5) == 1.5 && math.sqrt(4.0) == 2.0`,
	} {
		scope, e := compile(source)
		if scope.Problems != nil {
			t.Errorf("%s: %v", source, scope.Problems)
		} else if value, err := evaluate(scope, e, &someFacts); value != types.True || err != nil {
			t.Errorf("%s gives %v, %v", source, value, err)
		}
	}
}

// doubling returns 35 lets, each of which is the last one, X, twice over.
func doubling(first, next string) (lets string) {
	lets = "x0 = " + first + "; "
	for i := range 35 {
		lets += fmt.Sprintf("x%d = %s; ", i+1, strings.ReplaceAll(next, "X", "x"+strconv.Itoa(i)))
	}
	return lets
}

func TestWhatCannotBeKnownAtLoadErrs(t *testing.T) {
	for source, want := range map[string]string{
		`left < 5.0 && false`:                                                    "left is unknown (null)",
		`[left].exists(x, x < 5.0) || true`:                                      "x is unknown (null)",
		`tables.budgets.search.limit > 5`:                                        "tables.budgets.search.limit is unknown (null)",
		`group.startsWith("p")`:                                                  "group is unknown (null)",
		`tables.budgets[text].limit == null || true`:                             "no such key",
		`[0, 1].exists(n, 1 / n == 1)`:                                           "division by zero",
		`[0, 1].all(n, 1 / n == 2)`:                                              "division by zero",
		`math.sqrt(double(depth) - 1.0) < 5.0`:                                   "no finite number",
		`1e308 + 1e308 - 1e308 + double(depth) > 0.0`:                            "no finite number",
		`double("Na" + "N") < 1.0`:                                               "no finite number",
		`dyn(depth) && false`:                                                    "not true or false",
		`timestamp(0).getHours("Lo" + "cal") > 0`:                                "the Local zone",
		doubling(`text`, `X + X`) + `x35 == ""`:                                  "more than 16 MiB",
		doubling(`[text]`, `X + X`) + `"" in x35`:                                "more than 16 MiB",
		doubling(`[text]`, `dyn([X, X])`) + `x35 == x35`:                         "more than 16 MiB",
		doubling(`text`, `X.replace("", X)`) + `x5 == ""`:                        "more than 16 MiB",
		doubling(`text`, `X + X`) + `x15.split("").join(x15) == ""`:              "more than 16 MiB",
		doubling(`text`, `X + X`) + `x18.indexOf(x17 + "!") > 0`:                 "million steps",
		doubling(`text`, `X + X`) + `x10.split("").exists(c, x20.contains("!"))`: "million steps",
		doubling(`text`, `X + X`) + `x10.split("").map(c, x15).size() > 0`:       "more than 16 MiB",
	} {
		scope, e := compile(source)
		if scope.Problems != nil {
			t.Errorf("%s: %v", source[max(len(source)-60, 0):], scope.Problems)
		} else if value, err := evaluate(scope, e, &someFacts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, %v", source[max(len(source)-60, 0):], value, err)
		}
	}
}

func TestALongMessageMayBeWorkedOn(t *testing.T) {
	scope, e := compile(`lower = text.lowerAscii(); lower.contains("hello") && lower.trim().size() > 0`)
	if value, err := evaluate(scope, e, &Facts{Text: strings.Repeat("Hello ", 3<<20)}); value != types.True || err != nil {
		t.Error(value, err)
	}
}
