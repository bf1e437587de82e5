package console

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"go.yaml.in/yaml/v3"

	"signalbox/engine"
	"signalbox/engine/inspect"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

// edits is the whole new text of each file that a draft changes or adds, by name.
type edits map[string]string

// over returns the pack as it would be with the edits.
func (es edits) over(v *version) (*rules.Pack, error) {
	files := v.files
	for name, text := range es {
		f := rules.NewFile(name, []byte(text))
		if files.Find(name) == nil {
			if err := v.checkNew(f); err != nil {
				return nil, err
			}
		}
		files = files.With(f)
	}
	switch parent := parentOf(files); parent {
	case parentOf(v.files), "":
	case rules.DefaultName, "none":
		files = slices.DeleteFunc(slices.Clone(files), func(f *rules.File) bool { return f.Layer != "" })
	default:
		return nil, fmt.Errorf("a draft can't extend another folder, such as %q; change extends in the pack itself", parent)
	}
	return rules.Parse(files), nil
}

// parentOf returns what the top layer's manifest extends, or nothing if that can't be read.
func parentOf(files rules.Files) string {
	var manifest struct{ Extends string }
	if found := files.OfKind(rules.ManifestFile); len(found) > 0 && found[0].Layer == "" {
		_ = yaml.Unmarshal([]byte(found[0].Text), &manifest)
	}
	return manifest.Extends
}

// compile returns the engine of a draft, which is the folder's if there are no edits.
func (es edits) compile(v *version) (*engine.Engine, error) {
	if len(es) == 0 {
		return v.compiled()
	}
	pack, err := es.over(v)
	if err != nil {
		return nil, err
	}
	e, err := engine.Compile(pack)
	if err == nil {
		e, err = e.Under(v.baseline)
	}
	if err != nil {
		return nil, errDraftBroken
	}
	return e, nil
}

var errDraftBroken = errors.New("the draft doesn't load")

type draft struct {
	Edits edits `json:"edits"`
}

// A review is what is wrong with a draft, and its patch.
type review struct {
	Problems rules.Problems `json:"problems"`
	Notes    []rules.Note   `json:"notes"`
	Loads    bool           `json:"loads"`
	Patch    string         `json:"patch"`
	NoPatch  string         `json:"noPatch,omitempty"` // why there is none

	Results packtest.Results `json:"results"` // of the draft's tests
}

func (w *workbench) review(_ context.Context, d draft) (*review, error) {
	v := w.folder.read()
	pack, err := d.Edits.over(v)
	if err != nil {
		return nil, err
	}
	drafted, checked := packtest.Check(pack, v.baseline)
	r := &review{Problems: checked.Problems, Loads: drafted != nil}
	r.Patch, err = patchOf(v.pack.Files, pack.Files)
	if err != nil {
		r.NoPatch = err.Error()
	}
	if drafted == nil {
		return r, nil
	}
	r.Notes = inspect.Notes(drafted, time.Now())
	if report, _ := packtest.Run(drafted); report != nil { // tests that can't be read are among the problems
		r.Results = report.Results
	}
	return r, nil
}
