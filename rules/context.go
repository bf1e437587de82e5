package rules

import (
	"slices"

	"golang.org/x/text/unicode/norm"
)

// A ContextFact is a value that the caller adds beside a request. Rules read it as context.NAME.
type ContextFact struct {
	Name     Text
	Type     string   // "string", "int", "double" or "bool"
	Values   []string // all that a string may be; empty if it may be any
	Required bool     // otherwise it is null when it is not given
	Logged   bool
}

type contextEntry struct {
	Type     string   `koanf:"type" need:"yes" oneof:"string int double bool" doc:"The type of the value."`
	Values   []string `koanf:"values" doc:"All that a string may be."`
	Required bool     `koanf:"required" doc:"Refuse a request without it. Otherwise it is null when it is not given."`
	Logged   bool     `koanf:"logged" doc:"Write the value to the decision log."`
}

// readContext adds the manifest's facts to the inherited ones, which no layer
// may change: inherited rules were checked against them.
func (p *Pack) readContext(m manifest, base *Pack) {
	p.Context = slices.Clip(base.Context)
	for _, e := range m.node.Get("context").Entries() {
		entry := m.Context[e.Key.Value]
		fact := &ContextFact{Name: e.Key, Type: entry.Type, Required: entry.Required, Logged: entry.Logged}
		for _, value := range entry.Values {
			fact.Values = append(fact.Values, norm.NFC.String(value))
		}
		values := e.Value.Get("values")
		switch inherited := find(p.Context, e.Key.Value, func(f *ContextFact) Text { return f.Name }); {
		case !p.checkName("context fact", e.Key):
		case !slices.Contains([]string{"string", "int", "double", "bool"}, entry.Type): // already reported
			p.Partial = true
		case inherited != nil && !inherited.equal(fact):
			p.failf(e.Key.At, "the context fact %q is declared otherwise at %s; a later layer can't change it", e.Key.Value, inherited.Name.At)
		case inherited != nil:
		case values.Exists() && (entry.Type != "string" || len(entry.Values) == 0):
			p.failf(values.Pos(), "values lists what a string may be, so it needs the type string and one value at least")
			fact.Values = nil
			fallthrough
		default:
			p.Context = append(p.Context, fact)
		}
	}
}

func (f *ContextFact) equal(other *ContextFact) bool {
	return f.Type == other.Type && f.Required == other.Required && f.Logged == other.Logged &&
		slices.Equal(slices.Sorted(slices.Values(f.Values)), slices.Sorted(slices.Values(other.Values)))
}
