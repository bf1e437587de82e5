package console

import (
	"context"
	"fmt"
	"io/fs"
	"strings"

	"signalbox/engine/diff"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

// edits is the whole new text of each file that a draft changes or adds, by name.
type edits map[string]string

// over returns the pack as it would be with the edits.
func (es edits) over(pack *rules.Pack) (*rules.Pack, error) {
	files := pack.Files
	for name, text := range es {
		f := rules.NewFile(name, []byte(text))
		if files.Find(name) == nil && !isPackFile(f) {
			return nil, fmt.Errorf("a pack can't hold a file named %q", name)
		}
		files = files.With(f)
	}
	return rules.Parse(files), nil
}

// isPackFile reports whether a new file would lie within the folder, and be read from it.
func isPackFile(f *rules.File) bool {
	return fs.ValidPath(f.Name) && f.Kind() != rules.IgnoredFile && rules.Printable(f.Name) == f.Name &&
		!strings.Contains("/"+f.Name, "/.") && !strings.ContainsAny(f.Name, `\:"`)
}

type draft struct {
	Edits edits `json:"edits"`
}

// A review is what is wrong with a draft, and what it would change.
type review struct {
	Problems rules.Problems `json:"problems"`
	Loads    bool           `json:"loads"`
	Patch    string         `json:"patch"`
	NoPatch  string         `json:"noPatch,omitempty"` // why there is none

	Results  packtest.Results `json:"results"`  // of the draft's tests
	Tests    *diff.Report     `json:"tests"`    // nil unless there are two packs to compare
	Fixtures *diff.Report     `json:"fixtures"` // the same
}

func (c *Console) review(_ context.Context, d draft) (*review, error) {
	v := c.folder.read()
	pack, err := d.Edits.over(v.pack)
	if err != nil {
		return nil, err
	}
	drafted, checked := packtest.Check(pack)
	r := &review{Problems: checked.Problems, Loads: drafted != nil}
	if r.Patch, err = c.folder.patch(v.pack.Files, pack.Files); err != nil {
		r.NoPatch = err.Error()
	}
	if drafted == nil {
		return r, nil
	}
	if report, err := packtest.Run(drafted); err == nil { // tests that can't be read are among the problems
		r.Results = report.Results
	}
	compare := func(cases []packtest.Case) *diff.Report {
		differ := diff.Differ{Old: v.engine, New: drafted}
		for _, c := range cases {
			differ.Add(c.Name, c.Request())
		}
		return differ.Report()
	}
	if v.engine != nil {
		tests, _ := packtest.Cases(v.engine.Pack())
		r.Tests, r.Fixtures = compare(tests), compare(c.fixtures)
	}
	return r, nil
}
