package console

import (
	"net/http"
	"slices"
	"time"

	"signalbox/engine"
	"signalbox/engine/inspect"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

// An outline is the pack, laid out for reading. Its files and problems are the
// folder's; the rest is of the last version that loaded.
type outline struct {
	ID          string            `json:"id"`
	Embedded    bool              `json:"embedded"`
	Bundle      bool              `json:"bundle"`
	BundleNotes map[string]string `json:"bundleNotes"`
	Loads       bool              `json:"loads"`
	Problems    rules.Problems    `json:"problems"`
	Files       []source          `json:"files"`

	Name     string         `json:"name"`
	Revision string         `json:"revision"`
	Digest   string         `json:"digest"`
	Extends  []string       `json:"extends"`            // the layers under it, nearest first
	Baseline string         `json:"baseline,omitempty"` // the name and revision of the one in service
	Notes    []rules.Note   `json:"notes"`
	Points   []pointOutline `json:"points"`
	Policies []string       `json:"policies"`
	parts

	Tests packtest.Results `json:"tests"`
	// FailingBelow is the tests that an inherited layer fails by itself, for which the service refuses the pack.
	FailingBelow packtest.Results `json:"failingBelow"`
	// TestsUnread is set if some tests can't be read, so that any rule may have one.
	TestsUnread bool `json:"testsUnread"`
}

// maxEditable is the size of the largest file that the page's editor takes.
const maxEditable = 1 << 20

type source struct {
	Name     string `json:"name"`
	Text     string `json:"text"`
	Layer    string `json:"layer"` // empty for one of the pack's own
	TooLarge bool   `json:"tooLarge"`
}

type place struct {
	File  string `json:"file"`
	Line  int    `json:"line"`
	Layer string `json:"layer,omitempty"`
}

func placeOf(at rules.Pos) place { return place{at.File.String(), at.Line, at.File.Layer} }

// newerBaseline returns the baseline in service, if the pack holds another revision of it.
func newerBaseline(e *engine.Engine) *rules.Pack {
	if e == nil || e.Baseline() == nil || e.Pack().RevisionOf(e.Baseline().Pack()).Digest == e.Baseline().Digest() {
		return nil
	}
	return e.Baseline().Pack()
}

// inService marks the files of a [newerBaseline], whose names the pack's own revision of it has too.
func inService(baseline *rules.Pack, f *rules.File) *rules.File {
	marked := *f
	marked.Layer = baseline.Name + " (in service)"
	return &marked
}

// posOf returns where one of an Engine's rules is among the page's files.
func posOf(e *engine.Engine, r *rules.Rule) rules.Pos {
	at := r.At
	if baseline := newerBaseline(e); baseline != nil && r.Origin() != at {
		at.File = inService(baseline, at.File)
	}
	return at
}

type pointOutline struct {
	Name    string        `json:"name"`
	Doc     string        `json:"doc"`
	Combine string        `json:"combine"`
	FinalIn string        `json:"finalIn,omitempty"` // the layer that made the whole point final
	Lets    []definition  `json:"lets"`
	Rules   []ruleOutline `json:"rules"` // in order, and then those that are disabled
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

	Owner       string    `json:"owner,omitempty"`
	Final       bool      `json:"final"`
	EnforceFrom time.Time `json:"enforceFrom,omitzero"`
	Until       time.Time `json:"until,omitzero"`

	WaivedBy []string `json:"waivedBy"` // the rules with dates that stand in for it
	Replaces bool     `json:"replaces"`
	Implied  bool     `json:"implied"` // no file has it
	Disabled bool     `json:"disabled"`
	Hidden   bool     `json:"hidden"`
	Tests    int      `json:"tests"` // that fire it
}

func (w *workbench) outline(*http.Request) (*outline, error) {
	v := w.folder.read()
	o := &outline{ID: v.id, Embedded: w.folder.Path == rules.DefaultName, Bundle: v.bundle, BundleNotes: v.bundleNotes, Loads: v.loads, Problems: v.problems, Files: sources(v)}
	if v.engine == nil {
		return o, nil
	}
	pack := v.engine.Pack()
	o.Name, o.Revision, o.Digest, o.Policies = pack.Name, pack.Revision, pack.Digest, inspect.Policies(v.engine).Names()
	o.Notes, o.parts = inspect.Notes(v.engine, time.Now()), partsOf(v.engine)
	for _, layer := range pack.Layers()[1:] {
		o.Extends = append(o.Extends, layer.LayerName())
	}
	if baseline := v.engine.Baseline(); baseline != nil {
		o.Baseline = baseline.Pack().Name + " " + baseline.Pack().Revision
	}
	o.FailingBelow = packtest.Failing(pack.Parent.Layers())
	fired := o.runTests(v.engine)
	for _, p := range inspect.Points(v.engine) {
		out := pointOutline{Name: p.Name, Doc: p.Doc, Combine: string(p.Combine), Lets: letsAt(pack, p.Name)}
		if p.FinalIn != nil {
			out.FinalIn = p.FinalIn.LayerName()
		}
		for _, r := range p.Rules {
			rule := o.outlineRule(v.engine, r)
			rule.Hidden, rule.Tests = slices.Contains(v.hidden, r.ID), fired[r.ID]
			out.Rules = append(out.Rules, rule)
		}
		for _, r := range pack.Disabled {
			if r.Point == p.Name && v.engine.Rule(r.ID) == nil { // the baseline may have made it final since
				rule := o.outlineRule(v.engine, r)
				rule.Disabled = true
				out.Rules = append(out.Rules, rule)
			}
		}
		o.Points = append(o.Points, out)
	}
	return o, nil
}

func (o *outline) outlineRule(e *engine.Engine, r *rules.Rule) ruleOutline {
	out := ruleOutline{
		ID: r.ID, Description: r.Description, When: r.When.Value, Rego: r.Rego.Value, Bodies: o.bodiesOf(r),
		Then: r.Then.Value, Pick: r.Pick.Value, Add: r.Add.Value, At: placeOf(posOf(e, r)),
		Owner: r.Owner, Final: r.Final, EnforceFrom: r.EnforceFrom, Until: r.Until, Replaces: r.Replaces, Implied: r.Implied(),
	}
	for _, waiver := range r.Waivers {
		out.WaivedBy = append(out.WaivedBy, waiver.ID)
	}
	return out
}

// runTests runs those that can be read, and counts how many fire each rule. The others are among the problems.
func (o *outline) runTests(e *engine.Engine) (fired map[string]int) {
	report, err := packtest.Run(e)
	o.TestsUnread = err != nil
	if report == nil {
		return nil
	}
	o.Tests = report.Results
	for i, label := range labels(o.Tests, func(r packtest.Result) string { return r.Name }) {
		o.Tests[i].Name = label
	}
	return report.Fired
}

// sources returns the pack's own files, and then those that it inherits.
func sources(v *version) (all []source) {
	files := slices.Clone(v.pack.AllFiles())
	if baseline := newerBaseline(v.engine); baseline != nil {
		for _, f := range baseline.Files {
			files = append(files, inService(baseline, f))
		}
	}
	for _, f := range files {
		s := source{Name: f.String(), Layer: f.Layer, TooLarge: len(f.Text) > maxEditable}
		if !s.TooLarge {
			s.Text = f.Text
		}
		if f.Layer == "" || f.Kind() != rules.TestFile {
			all = append(all, s)
		}
	}
	return all
}
