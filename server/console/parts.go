package console

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine"
	"signalbox/engine/inspect"
	"signalbox/engine/lines"
	"signalbox/engine/text"
	"signalbox/rules"
)

// parts is what a pack holds besides its rules.
type parts struct {
	Context []factOutline   `json:"context"`
	Params  []definition    `json:"params"`
	Tables  []tableOutline  `json:"tables"`
	Lists   []listOutline   `json:"lists"`
	Signals []signalOutline `json:"signals"`
	Rego    []definition    `json:"rego"`
}

// A definition is a param, a let or a Rego rule.
type definition struct {
	Name  string `json:"name"`
	Text  string `json:"text"`
	At    place  `json:"at"`
	Final bool   `json:"final,omitzero"`
}

type factOutline struct {
	Name     string   `json:"name"`
	Type     string   `json:"type"`
	Values   []string `json:"values"`
	Required bool     `json:"required"`
	Logged   bool     `json:"logged"`
	At       place    `json:"at"`
}

func contextOf(e *engine.Engine) (facts []factOutline) {
	for _, f := range e.Context() {
		facts = append(facts, factOutline{f.Name.Value, f.Type, f.Values, f.Required, f.Logged, placeOf(f.Name.At)})
	}
	return facts
}

type listOutline struct {
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Phrases     []string `json:"phrases"` // those that it inherits
	Own         []string `json:"own"`
	At          place    `json:"at"`
	Final       bool     `json:"final"`
}

type signalOutline struct {
	Name        string        `json:"name"`
	Description string        `json:"description"`
	Weights     []text.Weight `json:"weights"`
	At          place         `json:"at"`
	Final       bool          `json:"final"`
}

func signalsOf(e *engine.Engine) (all []signalOutline) {
	signals := inspect.Vocabulary(e).Signals
	for _, written := range e.Pack().ReadWords().Signals {
		s := signals[slices.IndexFunc(signals, func(s text.Signal) bool { return s.Name == written.Name.Value })]
		all = append(all, signalOutline{s.Name, s.Description, s.AllWeights(), placeOf(written.File.At(0, 0)), e.Pack().IsFinal(rules.SignalPart, s.Name)})
	}
	return all
}

func partsOf(e *engine.Engine) parts {
	pack := e.Pack()
	p := parts{Context: contextOf(e), Signals: signalsOf(e), Rego: regoRules(pack.AllFiles())}
	for _, param := range pack.Params {
		p.Params = append(p.Params, definition{param.Name.Value, spaced(param.Value.Interface()), placeOf(param.Name.At), pack.IsFinal(rules.ParamPart, param.Name.Value)})
	}
	for _, table := range pack.Tables {
		p.Tables = append(p.Tables, tableOf(pack, table))
	}
	for _, list := range pack.ReadWords().AllLists() {
		out := listOutline{Name: list.Name.Value, Description: list.Description, At: placeOf(list.Name.At), Final: pack.IsFinal(rules.ListPart, list.Name.Value)}
		for _, phrase := range list.Match {
			if phrase.At.File.Layer == "" {
				out.Own = append(out.Own, phrase.Value)
			} else {
				out.Phrases = append(out.Phrases, phrase.Value)
			}
		}
		p.Lists = append(p.Lists, out)
	}
	return p
}

// spaced returns a value of a pack as JSON for people.
func spaced[T any](value T) string {
	return string(lines.Encode(value, jsontext.SpaceAfterComma(true), jsontext.SpaceAfterColon(true)))
}

// letsAt returns the lets that each layer has for a point.
func letsAt(pack *rules.Pack, point string) (lets []definition) {
	for _, layer := range pack.Layers() {
		for _, let := range layer.OwnLets {
			if let.Point == point {
				lets = append(lets, definition{Name: let.Name.Value, Text: let.Expr.Value, At: placeOf(let.Name.At)})
			}
		}
	}
	return lets
}

// regoRules returns the text of each Rego rule, under the name that a rule calls it by.
func regoRules(files rules.Files) (all []definition) {
	for _, f := range files.OfKind(rules.RegoFile) {
		module, err := ast.ParseModule(f.Name, f.Text)
		if err != nil || module == nil {
			continue
		}
		for _, rule := range module.Rules {
			name := module.Package.Path.Extend(rule.Head.Ref()).String()
			all = append(all, definition{Name: name, Text: string(rule.Location.Text), At: placeOf(f.At(rule.Location.Row, 1))})
		}
	}
	return all
}

// bodiesOf returns the Rego that a rule names, from its own layer.
func (p *parts) bodiesOf(r *rules.Rule) []definition {
	if r.Rego.Value == "" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.Rego), func(d definition) bool { return d.Name != r.Rego.Value || d.At.Layer != r.At.File.Layer })
}
