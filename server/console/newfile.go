package console

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/lines"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

type fileRequest struct {
	Edits edits  `json:"edits"`
	Name  string `json:"name"`
}

// A step is further edits for a draft, and the place to show once they are made.
type step struct {
	Edits edits  `json:"edits"`
	At    place  `json:"at"`
	Note  string `json:"note,omitempty"` // why there are no edits
}

// starter returns the first text of a new file.
func starter(f *rules.File) string {
	switch f.Kind() {
	case rules.RuleFile:
		return "point: routing.holds\nrules: []\n"
	case rules.WordsFile:
		return "lists: {}\n"
	case rules.TestFile:
		return "tests: []\n"
	case rules.RegoFile:
		return "package team\n"
	case rules.RegoTestFile:
		return "package team_test\n"
	case rules.SignalFile:
		return "# What this signal tells.\n<bias> 0\n"
	case rules.TableFile:
		return map[string]string{".csv": "key,value\nexample,1\n", ".tsv": "key\tvalue\nexample\t1\n", ".json": "[\"example\"]\n"}[strings.ToLower(path.Ext(f.Name))]
	case rules.PolicyFile:
		var base struct {
			Policy jsontext.Value `json:"policy"`
		}
		_ = json.Unmarshal(packtest.BaseRequest, &base) // it is part of the binary
		return string(lines.Encode(base.Policy, jsontext.WithIndent("  "))) + "\n"
	default:
		return ""
	}
}

// checkNew refuses a new file unless a patch could make it, and the pack would read it.
func (v *version) checkNew(f *rules.File) error {
	switch {
	case !fs.ValidPath(f.Name) || strings.Contains("/"+f.Name, "/."):
		return fmt.Errorf("%q is not a path within the pack, or has a part that starts with a dot", f.Name)
	case rules.Printable(f.Name) != f.Name || strings.ContainsAny(f.Name, `\:"*?<>|`):
		return fmt.Errorf("%q has a character that a file's name can't have everywhere", f.Name)
	case f.Kind() == rules.IgnoredFile:
		return fmt.Errorf("a pack doesn't read %q; end the name with .yaml, .words.yaml, _test.yaml, .rego, .policy.json, .csv or .json", f.Name)
	}
	// The folder may hold files that the pack doesn't list, and so doesn't read.
	return fs.WalkDir(os.DirFS(v.path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return nil //nolint:nilerr // a bundle and the embedded pack have no folder
		case clash(name, f.Name) && (!entry.IsDir() || strings.EqualFold(name, f.Name)):
			return fmt.Errorf("the folder has %s already", name)
		case entry.IsDir() && !clash(name, f.Name):
			return fs.SkipDir
		}
		return nil
	})
}

// addFile drafts a new file, and lists it in the manifest if its kind needs that.
func (w *workbench) addFile(_ context.Context, request fileRequest) (*step, error) {
	v := w.folder.read()
	pack, err := request.Edits.over(v)
	if err != nil {
		return nil, err
	}
	f := rules.NewFile(strings.TrimSpace(request.Name), nil)
	if err := v.checkNew(f); err != nil {
		return nil, err
	}
	for _, other := range pack.AllFiles() {
		if clash(other.String(), f.Name) {
			return nil, fmt.Errorf("the pack has %s already", other)
		}
	}
	if f.Kind() == rules.ManifestFile {
		return nil, errors.New("a pack has one manifest")
	}
	return withFile(pack, rules.NewFile(f.Name, []byte(starter(f))), 1)
}

// clash reports whether two files can't both exist, on a disk that ignores case too.
func clash(a, b string) bool {
	a, b = strings.ToLower(a)+"/", strings.ToLower(b)+"/"
	return strings.HasPrefix(a, b) || strings.HasPrefix(b, a)
}

// withFile returns the step that gives a pack a file, and shows one of its lines.
func withFile(pack *rules.Pack, f *rules.File, line int) (*step, error) {
	s := &step{Edits: edits{f.Name: f.Text}, At: placeOf(f.At(line, 1))}
	if slices.Contains([]rules.Kind{rules.TestFile, rules.RegoTestFile, rules.PolicyFile}, f.Kind()) {
		return s, nil // it is found by its name
	}
	m, err := manifestOf(pack)
	if err != nil {
		return nil, err
	}
	s.Edits[m.name] = m.with(f)
	return s, nil
}

// dropFile takes a file that the draft added out of the manifest again.
func (w *workbench) dropFile(_ context.Context, request fileRequest) (*step, error) {
	v := w.folder.read()
	delete(request.Edits, request.Name)
	pack, err := request.Edits.over(v)
	if err != nil {
		return nil, err
	}
	m, err := manifestOf(pack)
	if err != nil {
		return &step{}, nil //nolint:nilerr // the file goes all the same, and the manifest's fault is on show
	}
	f := rules.NewFile(request.Name, nil)
	if saved, err := manifestOf(v.pack); err == nil && saved.with(f) == m.text {
		return &step{Edits: edits{m.name: saved.text}}, nil // which may have had no list at all
	}
	return &step{Edits: edits{m.name: m.without(f)}}, nil
}
