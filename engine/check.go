package engine

import (
	"fmt"
	"slices"
	"strings"

	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// check adds what only the whole pack shows to the problems of its parts.
func (e *Engine) check(parts ...rules.Problems) error {
	problems := slices.Concat(append(parts, e.pack.Problems)...)
	names := PointNames()
	for _, named := range e.pack.Points {
		if !slices.Contains(names, named.Value) {
			hint := rules.DidYouMean(named.Value, names)
			if hint == "" {
				hint = "; the points are " + strings.Join(names, ", ")
			}
			problems = append(problems, named.At.Problem(fmt.Sprintf("unknown point %q%s", named.Value, hint)))
		}
	}
	return append(problems, e.unread(problems)...).Err()
}

// unread reports the pack's own params that no rule reads and, in an extending
// pack, its new word lists. Each is most likely a misspelt override, which
// would otherwise change nothing and say nothing.
func (e *Engine) unread(others rules.Problems) (problems rules.Problems) {
	read, all := map[string]bool{}, map[string]bool{}
	for _, p := range e.points {
		for _, rule := range p.Rules {
			for _, path := range rule.Paths() {
				switch last := len(path) - 1; {
				case path[0].Name == "params":
					all["param"], read["param "+path[last].Name] = all["param"] || last == 0, true
				case last > 0 && path[last-1].Type.Counts:
					read["word list "+path[last].Name] = true
				default: // a rule that takes a whole message may read any list
					path.Type().Walk(func(t *schema.Type) { all["word list"] = all["word list"] || t.Counts })
				}
			}
		}
	}
	report := func(what string, names []rules.Text) {
		var inherited []string
		for _, name := range names {
			if name.At.File.Inherited {
				inherited = append(inherited, name.Value)
			}
		}
		for _, name := range names {
			if name.At.File.Inherited || all[what] || read[what+" "+name.Value] || e.mayBeRead(name.Value, others) {
				continue
			}
			message := fmt.Sprintf("no rule reads the %s %q%s", what, name.Value, rules.DidYouMean(name.Value, inherited))
			problems = append(problems, name.At.Problem(message))
		}
	}
	var params, lists []rules.Text
	for _, param := range e.pack.Params {
		params = append(params, param.Name)
	}
	for _, list := range e.pack.Words.Lists {
		if e.pack.Extends && (list.Role == "" || list.Name.At.File.Inherited) {
			lists = append(lists, list.Name)
		}
	}
	report("param", params)
	report("word list", lists)
	return problems
}

// mayBeRead reports whether a rule that is broken might have read a name.
func (e *Engine) mayBeRead(name string, problems rules.Problems) bool {
	return len(problems) > 0 && (e.pack.Partial ||
		slices.ContainsFunc(e.pack.Files, func(f *rules.File) bool { return strings.Contains(f.Text, "."+name) }) ||
		slices.ContainsFunc(problems, func(p rules.Problem) bool { return strings.Contains(p.Message, `"`+name+`"`) }))
}
