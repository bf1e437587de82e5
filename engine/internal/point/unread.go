package point

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// Check returns every problem in the pack: those of its files and rules, and those that only the whole shows.
func (l *Layer) Check() error {
	problems, names := slices.Concat(l.Problems, l.Pack.Problems), l.PointNames()
	for _, layer := range l.Pack.Layers() {
		for _, named := range layer.Points {
			if !slices.Contains(names, named.Value) {
				hint := cmp.Or(rules.DidYouMean(named.Value, names), "; the points are "+strings.Join(names, ", "))
				problems = append(problems, named.At.Problem(fmt.Sprintf("unknown point %q%s", named.Value, hint)))
			}
		}
	}
	if !l.Pack.Embedded() {
		problems = append(problems, l.unread(problems)...)
	}
	return problems.Err()
}

// A definable is one kind of thing that a layer can define for rules to read.
type definable struct {
	part rules.Part
	of   func(*rules.Pack) []rules.Text
	// mayGoUnread is set if a layer may define one only for later layers to read.
	mayGoUnread bool
}

var definables = []definable{
	{rules.ParamPart, func(p *rules.Pack) []rules.Text {
		return namesOf(p.Params, func(x *rules.Param) rules.Text { return x.Name })
	}, false},
	{rules.TablePart, func(p *rules.Pack) []rules.Text {
		return namesOf(p.Tables, func(x *rules.Table) rules.Text { return x.Name })
	}, true},
	{rules.ListPart, countedLists, false},
	{rules.SignalPart, func(p *rules.Pack) []rules.Text {
		return namesOf(p.ReadWords().Signals, func(x *rules.Signal) rules.Text { return x.Name })
	}, true},
}

func namesOf[T any](all []T, name func(T) rules.Text) []rules.Text {
	names := make([]rules.Text, len(all))
	for i, each := range all {
		names[i] = name(each)
	}
	return names
}

// countedLists returns the word lists that are of use only if a rule reads them. A list with a
// role is read by Go, and a signal may weigh one.
func countedLists(p *rules.Pack) (names []rules.Text) {
	words := p.ReadWords()
	for _, list := range words.Lists {
		weighs := func(s *rules.Signal) bool { return strings.Contains(s.File.Text, "@"+list.Name.Value) }
		if list.Name.At.File.Layer != "" || list.Role == "" && p.Parent != nil && !slices.ContainsFunc(words.Signals, weighs) {
			names = append(names, list.Name)
		}
	}
	return names
}

// unread reports what the pack adds and no rule reads. Each is most likely a
// misspelt override, which would otherwise change nothing and say nothing.
func (l *Layer) unread(others rules.Problems) (problems rules.Problems) {
	pack, read := l.Pack, map[rules.Name]bool{}
	for _, rule := range pack.Rules {
		if pack.LayerOf(rule) == pack {
			for _, name := range l.NamesRead(rule) {
				read[name] = true
			}
		}
	}
	hasWords := len(pack.Files.OfKind(rules.WordsFile))+len(pack.Files.OfKind(rules.SignalFile)) > 0
	for _, o := range definables {
		if read[rules.Name{Part: o.part}] || !hasWords && (o.part == rules.ListPart || o.part == rules.SignalPart) {
			continue
		}
		var inherited []string
		if pack.Parent != nil {
			for _, name := range o.of(pack.Parent) {
				inherited = append(inherited, name.Value)
			}
		}
		for _, name := range o.of(pack) {
			if name.At.File.Layer != "" || slices.Contains(inherited, name.Value) || read[rules.Name{Part: o.part, Name: name.Value}] ||
				pack.RetiredIn(o.part, name.Value) != nil || l.mayBeRead(name.Value, others) {
				continue
			}
			if hint := rules.DidYouMean(name.Value, inherited); hint != "" || !o.mayGoUnread {
				problems = append(problems, name.At.Problem(fmt.Sprintf("no rule reads the %s %q%s", o.part.Noun(), name.Value, hint)))
			}
		}
	}
	return append(problems, l.unreadLets(read, others)...)
}

// unreadLets reports a let that looks like an override, and is none.
func (l *Layer) unreadLets(read map[rules.Name]bool, others rules.Problems) (problems rules.Problems) {
	for _, own := range l.Pack.OwnLets {
		if read[rules.Name{Part: rules.LetPart, Name: own.Name.Value}] || len(others) > 0 && l.Pack.Partial {
			continue
		}
		for _, layer := range l.Pack.Parent.Layers() {
			if i := slices.IndexFunc(layer.OwnLets, func(let *rules.Let) bool { return let.Point == own.Point && let.Name.Value == own.Name.Value }); i >= 0 {
				message := fmt.Sprintf("no rule reads this let; inherited rules keep the one at %s, so replace a rule to change it", layer.OwnLets[i].Name.At)
				problems = append(problems, own.Name.At.Problem(message))
				break
			}
		}
	}
	return problems
}

// mayBeRead reports whether a rule that is broken might have read a name.
func (l *Layer) mayBeRead(name string, problems rules.Problems) bool {
	return len(problems) > 0 && (l.Pack.Partial ||
		slices.ContainsFunc(l.Pack.Files, func(f *rules.File) bool { return strings.Contains(f.Text, "."+name) }) ||
		slices.ContainsFunc(problems, func(p rules.Problem) bool { return strings.Contains(p.Message, `"`+name+`"`) }))
}

// NamesRead returns the lets, params, tables, word lists, signals and context facts
// that one of the pack's rules may read, through lets and Rego too.
func (l *Layer) NamesRead(rule *rules.Rule) (names []rules.Name) {
	add := func(name rules.Name) {
		if name.Part != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, read := range l.Reads(rule) {
		if read.Let != nil {
			add(rules.Name{Part: rules.LetPart, Name: read.Name()})
			continue
		}
		for i, f := range read.Path[1:] {
			add(rules.Name{Part: run.PartOf(read.Path[i].Type), Name: f.Name})
		}
		read.Type().Walk(func(t *schema.Type) { add(rules.Name{Part: run.PartOf(t)}) })
	}
	return names
}
