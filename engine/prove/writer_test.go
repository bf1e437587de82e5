package prove

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	"signalbox/engine"
)

// A grammar lists the forms of each kind of expression. <kind> stands for another expression, and
// a form that starts with ~ is one that can't be translated exactly. The forms with no <kind> come first.
type grammar map[string][]string

func formsOf(text string) []string {
	return strings.Split(strings.TrimSpace(strings.ReplaceAll(text, "\n", " ¦ ")), " ¦ ")
}

var celGrammar = grammar{
	"int": formsOf(`0 ¦ 1 ¦ 4 ¦ -3 ¦ task.depth ¦ task.activeMinutes ¦ context.count ¦ params.most ¦ size(tables.protected) ¦ 4611686018427387904
(<int> + <int>) ¦ (<int> - <int>) ¦ (<int> * <int>) ¦ (<int> / <int>) ¦ (<int> % <int>) ¦ -(<int>) ¦ size(<text>) ¦ int(<number>) ¦ math.abs(<int>)
math.greatest(<int>, <int>) ¦ math.least([<int>, <int>, 2]) ¦ (<test> ? <int> : <int>) ¦ params.steps[<int>] ¦ size(<texts>) ¦ <text>.indexOf("e")
<time>.getHours() ¦ <time>.getDayOfWeek("Europe/Berlin") ¦ <time>.getMonth() ¦ <time>.getDate("Asia/Tokyo") ¦ <time>.getDayOfYear() ¦ <time>.getFullYear() - 2027
(<time> - <time>).getMinutes() ¦ tables.long[<text>].rank ¦ ~size(policy.runtimes.filter(id, <test>)) ¦ ~size(policy.deniedModelTerms.map(x, <int>)) ¦ <time>.getHours("-05:30") ¦ ~<time>.getHours(<text>)`),
	"number": formsOf(`0.0 ¦ 2.5 ¦ 8.0 ¦ -0.5 ¦ snapshot.buckets.short.remainingPercent ¦ context.spend ¦ left ¦ twice ¦ policy.limits.reservePercent.short
(<number> + <number>) ¦ (<number> - <number>) ¦ (<number> * <number>) ¦ (<number> / context.spend) ¦ tables.budgets[<text>].limit ¦ double(<int> % 64)
math.greatest(<number>, <number>) ¦ math.floor(<number>) ¦ math.ceil(<number>) ¦ math.round(<number>) ¦ (<test> ? <number> : <number>)`),
	"text": formsOf(`snapshot.model ¦ snapshot.evidenceRef ¦ context.team ¦ route.model ¦ snapshot.runtime ¦ route.runtime ¦ snapshot.runtimeVersion
<text>.lowerAscii() ¦ (<text> + <word>) ¦ (<test> ? <text> : <text>) ¦ <text>.substring(1, 4) ¦ string(task.depth) ¦ string(context.count) ¦ ~string(<int>) ¦ (class + "/" + <text>) ¦ params.owners[<text>]`),
	"word": formsOf(`"heron" ¦ "desk" ¦ "heron-4.0" ¦ "0" ¦ "" ¦ "e" ¦ "lab"`),
	"texts": formsOf(`tables.protected ¦ ["desk", "heron-4.0"] ¦ [<text>, <word>] ¦ (<texts> + <texts>) ¦ <texts>.filter(x, x != <text>) ¦ <texts>.map(x, <test>, x + "k")
(<test> ? <texts> : <texts>) ¦ tables.teams[<text>] ¦ tables.budgets.map(k, k) ¦ ~<text>.split("-")`),
	"time":    formsOf(`timestamp(now) ¦ timestamp(snapshot.observedAt) ¦ timestamp("2027-03-01T00:00:00+01:00") ¦ (<time> + duration("36h")) ¦ timestamp(<int>)`),
	"runtime": formsOf(`runtime ¦ policy.runtimes.desk ¦ policy.runtimes.lab ¦ policy.runtimes[<text>]`),
	"order":   formsOf(`< ¦ <= ¦ > ¦ >= ¦ == ¦ !=`),
	"test": formsOf(`task.writeRequired ¦ context.urgent ¦ known ¦ low ¦ class == "diagnosis" ¦ snapshot.evidenceVisible ¦ has(snapshot.model) ¦ has(policy.runtimes.lab)
left == null ¦ context.team != null ¦ route.effort in ["high", "low"] ¦ policy.routes[task.class] == route ¦ snapshot.buckets.short == snapshot.buckets.weekly
(<test> && <test>) ¦ (<test> || <test>) ¦ (<test> && <test>) ¦ (<test> || <test>) ¦ !(<test>) ¦ (<test> ? <test> : <test>) ¦ (<test>) == (<test>)
<int> <order> <int> ¦ <int> <order> <int> ¦ <number> <order> <number> ¦ <number> <order> <number> ¦ <int> < <number> ¦ <time> <order> <time> ¦ <text> <order> <word> ¦ <text> == <text>
<text>.startsWith(<word>) ¦ <text>.endsWith(<word>) ¦ <text>.contains(<word>) ¦ <text>.contains(<text>) ¦ <word>.startsWith(<text>) ¦ <text>.matches("^[a-h]+-?[0-9.]*$")
<text> in <texts> ¦ <int> in params.steps ¦ <number> in [8, 64] ¦ <text> in tables.budgets ¦ <text> in tables.long ¦ <text> in policy.runtimes ¦ <text> in policy.deniedModelTerms
<runtime>.enabled ¦ <runtime>.role == "owner" ¦ <texts> == <texts> ¦ <texts>[<int>] == <text> ¦ has(tables.budgets[<text>].limit) ¦ {"desk": <test>, "lab": true}[<text>]
<texts>.exists(x, x == <text> && <test>) ¦ <texts>.all(x, <text>.contains(x) || <test>) ¦ <texts>.exists_one(x, x.startsWith("d") || <test>)
params.steps.exists(n, 8 / n > <int>) ¦ params.steps.all(n, 8 / n > <int>) ¦ tables.budgets.exists(k, tables.budgets[k].limit < <number>)
[<text>, <text>] in [["heron-4.0", "desk"], ["desk", <word>]] ¦ <int> in {4: 1, 0: 2} ¦ {4: <test>, 0: true}[<int>] ¦ {4: 0, 0: 0}.exists(n, 8 / n > <int>)
~policy.runtimes.exists(id, policy.runtimes[id].enabled && <test>) ¦ ~policy.deniedModelTerms.all(x, !<text>.contains(x)) ¦ ~"%s".format([<text>]) == <word> ¦ ~uint(<int>) > 1u`),
}

// In Rego, {…} is a helper rule with one definition for each part between ||, and {x, y: …} is a function.
var regoGrammar = grammar{
	"int": formsOf(`0 ¦ 1 ¦ 4 ¦ -3 ¦ input.task.depth ¦ input.task.activeMinutes ¦ input.context.count ¦ input.params.most ¦ count(input.tables.protected)
(<int> + <int>) ¦ (<int> - <int>) ¦ (<int> * <int>) ¦ (<int> % <int>) ¦ count(<text>) ¦ abs(<int>) ¦ floor(<number>) ¦ round(<number>) ¦ input.params.steps[<int>] ¦ count(<texts>)
«:= 1 if { <test> } else := 2 if { <test> }» ¦ «:= <int> if { <test> } || := <int> if { <test> }» ¦ «default := 7 || := <int> if { <test> }» ¦ input.tables.long[<text>].rank
time.clock([input.now * 1000000000, "Europe/Berlin"])[0] + <int> ¦ time.date(input.snapshot.observedAt * 1000000000)[2] - <int> ¦ sum([n | some n in input.params.steps; n > <int>])
max({<int>, <int>}) ¦ «["desk"] := <int> || ["lab"] := 2 if { <test> }»[<text>]
~count([r | some r in input.policy.runtimes; r.enabled; <test>]) ¦ ~count({k: 1 | some k in <texts>})`),
	"number": formsOf(`0 ¦ 2.5 ¦ 8 ¦ -0.5 ¦ input.snapshot.buckets.short.remainingPercent ¦ input.context.spend ¦ input.left ¦ input.twice
(<number> + <number>) ¦ (<number> - <number>) ¦ (<number> * <number>) ¦ (<number> / input.context.spend) ¦ input.tables.budgets[<text>].limit ¦ max([<number>, <number>])
sum([<number>, <int>]) ¦ object.get(input.tables.budgets, <text>, {"limit": 3}).limit ¦ {"desk": 1, "lab": 2.5}[<text>] ¦ «(x) := x * 2 if { x > 1 } else := 0»(<number>)`),
	"text": formsOf(`input.snapshot.model ¦ input.snapshot.evidenceRef ¦ input.context.team ¦ input.route.model ¦ input.snapshot.runtime ¦ input.route.runtime
lower(<text>) ¦ concat("", [<text>, <word>]) ¦ input.params.owners[<text>] ¦ object.get(input.params.owners, <text>, "nobody") ¦ trim_prefix(<text>, "he") ¦ sprintf("%d", [<int>])`),
	"word": celGrammar["word"],
	"texts": formsOf(`input.tables.protected ¦ {"desk", "heron-4.0"} ¦ object.keys(input.tables.budgets) ¦ [<text>, <word>] ¦ input.tables.teams[<text>]
array.concat(input.tables.protected, [<text>]) ¦ ({"desk", "owl"} - {<text>}) ¦ (object.keys(input.tables.budgets) & {<text>, <word>}) ¦ ~({"desk"} | {<text>})
[x | some x in input.tables.protected; x != <text>] ¦ ~{<text>, <text>} ¦ ~{x | some x in <texts>; <test>} ¦ ~«contains <text> if { <test> } || contains "desk" if { <test> }»`),
	"runtime": formsOf(`input.runtime ¦ input.policy.runtimes.desk ¦ input.policy.runtimes.lab ¦ input.policy.runtimes[<text>]`),
	"order":   celGrammar["order"],
	"test": formsOf(`input.task.writeRequired ¦ input.context.urgent ¦ input.known ¦ input.low ¦ input.class == "diagnosis" ¦ input.left == null ¦ input.context.team != null
null in input.snapshot.buckets.short ¦ is_null(input.snapshot.model) ¦ is_number(input.context.spend) ¦ input.policy.runtimes.lab ¦ time.weekday(input.now * 1000000000) == "Friday"
«if { <test>; <test> }» ¦ «if { <test> } || if { <test> }» ¦ «if { <test>; <test> }» ¦ «if { <test> } || if { <test> }» ¦ «if { not <test> }» ¦ «if { not <test> }»
«default := false || if { <test> }» ¦ «:= false if { <test> } else := true» ¦ «(x) if { x > <int> } || (x) if { x == 4; <test> }»(<int>) ¦ «if { [a, b] := [<int>, <int>]; a < b }»
<int> <order> <int> ¦ <int> <order> <int> ¦ <number> <order> <number> ¦ <number> <order> <number> ¦ <text> <order> <word> ¦ <text> == <text>
startswith(<text>, <word>) ¦ endswith(<text>, <word>) ¦ contains(<text>, <word>) ¦ contains(<text>, <text>) ¦ regex.match("^[a-h]+-?[0-9.]*$", <text>) ¦ glob.match("her*", null, <text>)
<text> in <texts> ¦ <int> in input.params.steps ¦ input.tables.budgets[<text>] ¦ input.tables.long[<text>] ¦ input.policy.runtimes[<text>] ¦ <text> in object.keys(input.policy.runtimes)
«if { <text>, "lab" in input.params.owners }» ¦ <text> in input.policy.deniedModelTerms ¦ <runtime>.enabled ¦ <runtime>.role == "owner" ¦ {"desk", "lab"}[<text>] ¦ strings.any_prefix_match(<text>, input.tables.protected)
«if { some x in <texts>; x == <text>; <test> }» ¦ «if { every x in <texts> { contains(<text>, x); <test> } }» ¦ «if { some n in input.params.steps; 8 / n > <int> }»
«if { some k, row in input.tables.budgets; k != <text>; row.limit < <number> }» ¦ «if { every n in input.params.steps { 8 / n > <int> } }» ¦ input.tables.protected[_] == <text>
~«if { <test>; some r in input.policy.runtimes; r.enabled; <test> }» ¦ ~«if { some i, x in input.policy.deniedModelTerms; i == <int>; x != <text> }»
~«if { every r in input.policy.runtimes { r.enabled; <test> } }» ¦ ~«if { <test> with input.task.depth as 1 }»`),
}

// A writer writes random rules and requests.
type writer struct {
	*rand.Rand
	helpers []string
	inexact bool // the last condition has a form that can't be translated exactly
}

func newWriter(seed uint64) *writer { return &writer{Rand: rand.New(rand.NewPCG(seed, 0))} }

var (
	hole   = regexp.MustCompile(`<[a-z]+>`)
	helper = regexp.MustCompile(`«[^«»]*»`)
)

func (w *writer) write(g grammar, kind string, depth int) string {
	forms := g[kind]
	if depth <= 0 {
		for len(forms) > 0 && hole.MatchString(forms[len(forms)-1]) {
			forms = forms[:len(forms)-1]
		}
	}
	form, inexact := strings.CutPrefix(forms[w.IntN(len(forms))], "~")
	w.inexact = w.inexact || inexact
	return hole.ReplaceAllStringFunc(form, func(h string) string { return w.write(g, strings.Trim(h, "<>"), depth-1-w.IntN(2)) })
}

// withHelpers moves each helper of an expression into a rule of its own.
func (w *writer) withHelpers(rego string) string {
	for helper.MatchString(rego) {
		rego = helper.ReplaceAllStringFunc(rego, func(h string) string {
			name := fmt.Sprint("h", len(w.helpers))
			var definitions []string
			for definition := range strings.SplitSeq(strings.Trim(h, "«»"), " || ") {
				if rest, isDefault := strings.CutPrefix(definition, "default "); isDefault {
					definitions = append(definitions, "default "+name+" "+rest)
				} else {
					definitions = append(definitions, strings.NewReplacer(name+" (", name+"(", name+" [", name+"[").Replace(name+" "+definition))
				}
			}
			w.helpers = append(w.helpers, strings.Join(definitions, "\n\n"))
			return name
		})
	}
	return rego
}

// condition returns a random condition, which may not load.
func (w *writer) condition(inRego bool) string {
	w.inexact = false
	if inRego {
		return w.write(regoGrammar, "test", 4)
	}
	return w.write(celGrammar, "test", 4)
}

// pack returns a pack whose rule mine has a condition.
func (w *writer) pack(condition string, inRego bool) source {
	long := "id,rank\ndesk,2\nheron-4.0,\n"
	for i := range 2 * shortTable {
		long += fmt.Sprintf("team-%d,%d\n", i, i*7%300)
	}
	s := source{
		Manifest: `extends: none
params: {most: 4, steps: [4, 1, 0, 8], owners: {desk: lab, lab: heron-4.0}}
tables: {budgets: budgets.csv, protected: protected.json, teams: teams.json, long: long.csv}
context: {team: {type: string}, spend: {type: double}, urgent: {type: bool}, count: {type: int}}`,
		Files: map[string]string{
			"budgets.csv": "id,limit\ndesk,2.5\nheron-4.0,\nlab,64\n", "protected.json": `["desk", "owl", "heron-4.0"]`,
			"teams.json": `{"desk": ["lab", "desk"], "lab": ["owl"], "heron-4.0": []}`, "long.csv": long,
			"a.yaml": "{point: routing.escalation, rules: [{id: up, when: task.activeMinutes > 4, then: diagnosis}]}",
			"b.yaml": `point: routing.holds
let: {left: snapshot.buckets.short.remainingPercent, known: left != null, twice: left * 2.0, low: left < 8.0}
rules:
  - {id: reads-all, when: 'false && params.most in params.steps && size(params.owners) > 0', then: NEVER}
`,
		},
	}
	if inRego {
		w.helpers = nil
		condition = w.withHelpers(condition)
		s.Files["a.rego"] = "package t\n\nhold if " + condition + "\n\n" + strings.Join(w.helpers, "\n\n") + "\n"
		s.Files["b.yaml"] += "  - {id: mine, rego: data.t.hold, then: MINE}\n"
	} else {
		s.Files["b.yaml"] += fmt.Sprintf("  - {id: mine, when: %q, then: MINE}\n", condition)
	}
	return s
}

// request returns a request, of which about a third of what may be null or missing is.
func (w *writer) request() envelope {
	request := builtIn(engine.Routing, true)
	for _, line := range formsOf(`now 1800000000 1803859199 1814400000 253402300800
context.team null "desk" "lab" "team-3" "He"
context.spend null 0 8 -0.5
context.urgent null true false
context.count null 0 -1 7
request.task.class "workhorse" "support"
request.task.depth 0 1 3
request.task.activeMinutes 0 4 8
request.task.writeRequired true false
request.snapshot.runtime "desk" "lab" "gone"
request.snapshot.model null "heron-4.0" "heron-4.0" "Owl-preview"
request.snapshot.evidenceRef null "desk" "preview" "\u200b"
request.snapshot.observedAt 1799999990 5
request.snapshot.buckets.short.remainingPercent null 64 2.5
request.policy.runtimes.desk.enabled true false`) {
		words := strings.Fields(line)
		request = request.with(edit{path: strings.Split(words[0], "."), value: untyped([]byte(words[1+w.IntN(len(words)-1)]))})
	}
	if w.IntN(2) == 0 {
		request = request.with(edit{path: strings.Fields("request policy runtimes lab"), value: untyped([]byte(`{"enabled":false,"role":"builder","expiresAt":1}`))})
	}
	return request
}
