package rules

import (
	"slices"
	"strings"

	"signalbox/rules/reading"
)

// makeFinal marks what the manifest and the pack's own rules call final. The
// name of a point stands for every rule at it, and for the point itself.
func (p *Pack) makeFinal(m manifest) {
	p.final = map[partName]Pos{}
	final := slices.DeleteFunc(slices.Clone(p.Rules), func(r *Rule) bool { return !r.Final || r.layer != p })
	for _, entry := range m.names("final", m.Final) {
		before := len(final)
		for _, r := range p.Rules {
			if refersTo(entry.Value, RulePart, r.ID) || entry.Value == r.Point {
				final = append(final, r)
			}
		}
		found := len(final) > before
		if slices.Contains(pointNames, entry.Value) {
			p.final[partName{pointPart, entry.Value}], found = entry.At, true
		}
		known := slices.Concat(idsOf(p.Rules), pointNames)
		for _, part := range p.values(!strings.ContainsAny(entry.Value, "-./")) {
			if refersTo(entry.Value, part.part, part.name) {
				p.final[part], found = entry.At, true
			}
			known = append(known, part.name)
		}
		if !found && !p.Partial {
			hint := p.RetiredHint(RulePart, entry.Value)
			if hint == "" {
				hint = DidYouMean(entry.Value, known)
			}
			p.failf(entry.At, "no rule, param, word list, signal or table has the name %q, so there is none to make final%s", entry.Value, hint)
		}
	}
	isFinal := map[Pos]bool{}
	for _, r := range final {
		isFinal[r.At] = true
	}
	finalBehind := map[string]bool{} // by point
	for i, r := range slices.Backward(p.Rules) {
		marked := *r
		marked.Final = r.Final || isFinal[r.At] || slices.ContainsFunc(r.Waivers, func(waiver *Rule) bool { return isFinal[waiver.At] })
		if r.finalIn == nil && (marked.Final || finalBehind[r.Point] && r.Preempts()) {
			marked.finalIn = p
		}
		if marked.Final != r.Final || marked.finalIn != r.finalIn {
			p.Rules[i], p.final[partName{rulesPart, r.Point}] = &marked, r.At
		}
		finalBehind[r.Point] = finalBehind[r.Point] || marked.Final
	}
}

// What a layer can make final of a point: the whole of it, or some of its rules.
const (
	pointPart Part = "point"
	rulesPart Part = "rules"
)

var pointNames = append(strings.Fields("routing.escalation branch.pair branch.competence branch.difficulty branch.category branch.group branch.judge"), holdPoints...)

// MakesFinal reports whether this layer's own manifest names a point under final.
// At a first-match point, no later layer then decides, even where no rule fires.
func (p *Pack) MakesFinal(point string) bool {
	_, final := p.final[partName{pointPart, point}]
	return final
}

// Binds reports whether this layer itself makes anything final at a point.
func (p *Pack) Binds(point string) bool {
	_, final := p.final[partName{rulesPart, point}]
	return final || p.MakesFinal(point)
}

// values returns the pack's params and tables and, if asked, its word lists and
// signals, which cost time to read.
func (p *Pack) values(withWords bool) (parts []partName) {
	for _, param := range p.Params {
		parts = append(parts, partName{ParamPart, param.Name.Value})
	}
	for _, table := range p.Tables {
		parts = append(parts, partName{TablePart, table.Name.Value})
	}
	if withWords {
		for _, list := range p.ReadWords().Lists {
			parts = append(parts, partName{ListPart, list.Name.Value})
		}
		for _, signal := range p.ReadWords().Signals {
			parts = append(parts, partName{SignalPart, signal.Name.Value})
		}
	}
	return parts
}

// IsFinal reports whether some layer has made a param, a word list, a signal or a table final.
func (p *Pack) IsFinal(part Part, name string) bool {
	_, final := p.finalAt(partName{part, name})
	return final
}

func (p *Pack) finalAt(name partName) (Pos, bool) {
	for _, layer := range p.Layers() {
		if at, ok := layer.final[name]; ok {
			return at, true
		}
	}
	return Pos{}, false
}

// mayChange refuses a change to what an inherited layer has made final.
func (p *Pack) mayChange(part Part, name Text) bool {
	at, final := p.Parent.finalAt(partName{part, name.Value})
	if final {
		p.failf(name.At, "the %s %q is made final at %s, so it can't be changed", part.Noun(), name.Value, at)
	}
	return !final
}

// guardFinalLists refuses what, in a words file, could change the count of a
// final list or signal: its own phrases, and all that governs how any text is
// read. It notes the rest of what could lower an inherited count.
func (p *Pack) guardFinalLists(root yamlNode) {
	if p.Parent == nil {
		return
	}
	inherited := p.Parent.ReadWords()
	governs := func(key Text, what string) {
		if guarded, at, ok := p.Parent.firstFinalWords(); ok {
			p.failf(key.At, "%s would change what the %s %q counts, which is made final at %s", what, guarded.part.Noun(), guarded.name, at)
		} else {
			p.notef(Loosened, key.At, "%s can change what the inherited word lists count", what)
		}
	}
	for _, e := range root.Entries() {
		if e.Key.Value != "lists" && e.Key.Value != "language" && (len(e.Value.resolved().Content) > 0 || e.Value.scalar() != "") {
			governs(e.Key, e.Key.Value)
		}
	}
	for _, e := range root.Get("lists").Entries() {
		role := reading.Role(e.Value.Get("role").scalar())
		list := find(inherited.Lists, e.Key.Value, func(l *List) Text { return l.Name })
		if list != nil {
			role = list.Role
		}
		switch except := e.Value.Get("except"); {
		case !p.mayChange(ListPart, e.Key):
		case !slices.Contains([]reading.Role{"", reading.Filler, reading.Topic, reading.Regular, reading.Primary}, role):
			governs(e.Key, "a list with the role "+string(role))
		case list != nil && except.Index(0).Exists():
			p.notef(Loosened, except.Pos(), "adds exceptions to the word list %q of %s", e.Key.Value, list.Name.At.File.Layer)
		}
	}
}

// firstFinalWords returns a word list or a signal that is final, if any is.
func (p *Pack) firstFinalWords() (partName, Pos, bool) {
	for _, name := range p.values(true) {
		if at, final := p.finalAt(name); final && (name.part == ListPart || name.part == SignalPart) {
			return name, at, true
		}
	}
	return partName{}, Pos{}, false
}
