package console

import (
	"net/http"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/open-policy-agent/opa/v1/ast"

	"signalbox/engine/contract"
	"signalbox/engine/lines"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

// An outline is the pack, laid out for reading. Its files and problems are the
// folder's; the rest is of the last version that loaded.
type outline struct {
	ID       string         `json:"id"`
	Embedded bool           `json:"embedded"`
	Loads    bool           `json:"loads"`
	Problems rules.Problems `json:"problems"`
	Files    []source       `json:"files"`

	Name     string           `json:"name"`
	Revision string           `json:"revision"`
	Digest   string           `json:"digest"`
	Extends  bool             `json:"extends"`
	Points   []pointOutline   `json:"points"`
	Params   []definition     `json:"params"`
	Lists    []listOutline    `json:"lists"`
	Policies []string         `json:"policies"`
	Tests    packtest.Results `json:"tests"`
}

type source struct {
	Name      string `json:"name"`
	Text      string `json:"text"`
	Inherited bool   `json:"inherited"`
}

type place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func placeOf(at rules.Pos) place { return place{at.File.String(), at.Line} }

// A definition is a param, a let or a Rego rule.
type definition struct {
	Name string `json:"name"`
	Text string `json:"text"`
	At   place  `json:"at"`
}

type pointOutline struct {
	Name    string           `json:"name"`
	Doc     string           `json:"doc"`
	Combine contract.Combine `json:"combine"`
	Lets    []definition     `json:"lets"`
	Rules   []ruleOutline    `json:"rules"` // in order, and then those that are disabled
}

type ruleOutline struct {
	ID          string       `json:"id"`
	Description string       `json:"description"`
	When        string       `json:"when,omitempty"`
	Rego        string       `json:"rego,omitempty"`
	Bodies      []definition `json:"bodies"` // of the Rego rule
	Then        string       `json:"then,omitempty"`
	Pick        string       `json:"pick,omitempty"`
	Add         string       `json:"add,omitempty"`
	At          place        `json:"at"`

	Inherited bool `json:"inherited"`
	Replaces  bool `json:"replaces"`
	Disabled  bool `json:"disabled"`
	Hidden    bool `json:"hidden"`
	Tests     int  `json:"tests"` // that fire it
}

type listOutline struct {
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Phrases     []string `json:"phrases"`
	At          place    `json:"at"`
}

func (c *Console) outline(*http.Request) (*outline, error) {
	v := c.folder.read()
	o := &outline{ID: v.id, Embedded: c.folder.dir == "", Loads: v.loads, Problems: v.problems, Files: sources(v.pack)}
	if v.engine == nil {
		return o, nil
	}
	pack := v.engine.Pack()
	o.Name, o.Revision, o.Digest, o.Extends, o.Policies = pack.Name, pack.Revision, pack.Digest, pack.Extends, v.engine.Policies()
	var fired map[string]int
	if report, err := packtest.Run(v.engine); err == nil { // tests that can't be read are among the problems
		o.Tests, fired = report.Results, report.Fired
	}
	bodies := regoBodies(pack.Files)
	for _, p := range v.engine.Points() {
		out := pointOutline{Name: p.Name, Doc: p.Doc, Combine: p.Combine}
		for _, let := range pack.Lets {
			if let.Point == p.Name {
				out.Lets = append(out.Lets, definition{let.Name.Value, let.Expr.Value, placeOf(let.Name.At)})
			}
		}
		for _, r := range slices.Concat(pack.Rules, pack.Disabled) {
			if r.Point == p.Name {
				out.Rules = append(out.Rules, ruleOutline{
					ID: r.ID, Description: r.Description, When: r.When.Value, Rego: r.Rego.Value, Bodies: bodies[r.Rego.Value],
					Then: r.Then.Value, Pick: r.Pick.Value, Add: r.Add.Value, At: placeOf(r.At),
					Inherited: r.Inherited(), Replaces: r.Replaces, Disabled: slices.Contains(pack.Disabled, r),
					Hidden: slices.Contains(v.hidden, r.ID), Tests: fired[r.ID],
				})
			}
		}
		o.Points = append(o.Points, out)
	}
	for _, param := range pack.Params {
		value := lines.Encode(param.Value.Interface(), jsontext.SpaceAfterComma(true))
		o.Params = append(o.Params, definition{param.Name.Value, string(value), placeOf(param.Name.At)})
	}
	for _, list := range pack.Words.Lists {
		out := listOutline{Name: list.Name.Value, Description: list.Description, At: placeOf(list.Name.At)}
		for _, phrase := range list.Match {
			out.Phrases = append(out.Phrases, phrase.Value)
		}
		o.Lists = append(o.Lists, out)
	}
	return o, nil
}

// sources returns the pack's own files, and then those that it inherits.
func sources(pack *rules.Pack) (all []source) {
	for _, f := range pack.Files {
		all = append(all, source{f.Name, f.Text, false})
	}
	for _, f := range rules.Default() {
		inherited := rules.File{Name: f.Name, Inherited: true}
		if pack.Extends && f.Kind() != rules.TestFile {
			all = append(all, source{inherited.String(), f.Text, true})
		}
	}
	return all
}

// regoBodies returns the text of each Rego rule, by the name that a rule calls it.
func regoBodies(files rules.Files) map[string][]definition {
	bodies := map[string][]definition{}
	for _, f := range files.OfKind(rules.RegoFile) {
		module, err := ast.ParseModule(f.Name, f.Text)
		if err != nil || module == nil {
			continue
		}
		for _, rule := range module.Rules {
			name := module.Package.Path.Extend(rule.Head.Ref()).String()
			bodies[name] = append(bodies[name], definition{name, string(rule.Location.Text), place{f.Name, rule.Location.Row}})
		}
	}
	return bodies
}
