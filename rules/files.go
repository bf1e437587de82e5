package rules

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	signalSuffix = ".signal.txt"
	policySuffix = ".policy.json"
	retiredName  = "retired.names.txt"
)

// Kind is the part that a file plays in a pack, as told by its name.
type Kind int

// The kinds of file.
const (
	IgnoredFile Kind = iota
	ManifestFile
	RuleFile
	WordsFile
	TestFile
	RegoFile
	RegoTestFile // for the stock `opa test`
	PolicyFile
	SignalFile
	TableFile // part of a pack only if the manifest names it
	retiredFile
)

func kindOf(name string) Kind {
	name = strings.ToLower(name)
	if stem, ok := strings.CutSuffix(name, ".yml"); ok {
		name = stem + ".yaml"
	}
	switch {
	case name == "pack.yaml":
		return ManifestFile
	case name == retiredName:
		return retiredFile
	case strings.HasSuffix(name, "_test.yaml"):
		return TestFile
	case strings.HasSuffix(name, ".words.yaml"):
		return WordsFile
	case strings.HasSuffix(name, ".yaml"):
		return RuleFile
	case strings.HasSuffix(name, "_test.rego"):
		return RegoTestFile
	case strings.HasSuffix(name, ".rego"):
		return RegoFile
	case strings.HasSuffix(name, policySuffix):
		return PolicyFile
	case strings.HasSuffix(name, signalSuffix):
		return SignalFile
	case strings.HasSuffix(name, ".json"), strings.HasSuffix(name, ".csv"), strings.HasSuffix(name, ".tsv"):
		return TableFile
	}
	return IgnoredFile
}

// A File is one file of a pack, as UTF-8 text with LF line ends.
type File struct {
	Name string // its path within the pack, with forward slashes
	Text string
	// Layer names the inherited layer that the file belongs to. It is empty for the top pack's own.
	Layer string
	// Path is where Read found the file. It is empty for one from a bundle or from the binary.
	Path string

	outside bool // it is a link to a file outside the pack's folder, which no error may quote
	lines   func() []string
}

// NewFile makes a File of bytes as an editor saved them.
func NewFile(name string, data []byte) *File {
	var text strings.Builder
	text.Grow(len(data))
	// Neither decoder can fail: UTF-16 replaces what is broken, and the rest is copied.
	decoder := transform.NewWriter(&text, unicode.BOMOverride(transform.Nop))
	_, _ = decoder.Write(data)
	_ = decoder.Close()
	f := &File{Name: name, Text: strings.ReplaceAll(strings.ReplaceAll(text.String(), "\r\n", "\n"), "\r", "\n")}
	f.lines = sync.OnceValue(func() []string { return strings.Split(f.Text, "\n") })
	return f
}

// Kind returns the part that the file plays.
func (f *File) Kind() Kind { return kindOf(f.Name) }

// PolicyName returns the name by which callers ask for the reviewed policy in a PolicyFile.
func (f *File) PolicyName() string { return path.Base(f.Name[:len(f.Name)-len(policySuffix)]) }

// String returns the name that messages use for the file.
func (f *File) String() string {
	if f.Layer != "" {
		return f.Layer + "/" + f.Name
	}
	return f.Name
}

// At returns a place in the file. Lines and columns count from 1.
func (f *File) At(line, column int) Pos { return Pos{File: f, Line: line, Column: column} }

func (f *File) checkEncoding() Problems {
	if utf8.ValidString(f.Text) {
		return nil
	}
	line := slices.IndexFunc(f.lines(), func(l string) bool { return !utf8.ValidString(l) })
	return Problems{f.At(line+1, 1).Problem("this line is not UTF-8; save the file as UTF-8")}
}

// Files is the content of a pack: its own files sorted by name, then those of
// each layer under it. The embedded pack is implied, unless a bundle holds its own.
type Files []*File

// Find returns the top layer's file with a name, or nil.
func (files Files) Find(name string) *File {
	top, _ := files.cutLayer()
	if i, ok := slices.BinarySearchFunc(top, name, func(f *File, name string) int { return strings.Compare(f.Name, name) }); ok {
		return top[i]
	}
	return nil
}

// OfKind returns the files that play one part.
func (files Files) OfKind(kind Kind) Files {
	return slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return f.Kind() != kind })
}

// With returns a copy in whose top layer f is added, or takes the place of the file with its name.
func (files Files) With(f *File) Files {
	var own, inherited Files
	for _, old := range files {
		if old.Layer != "" {
			inherited = append(inherited, old)
		} else if old.Name != f.Name {
			own = append(own, old)
		}
	}
	return append(append(own, f).sorted(), inherited...)
}

func (files Files) sorted() Files {
	slices.SortFunc(files, func(a, b *File) int { return strings.Compare(a.Name, b.Name) })
	return files
}

// cutLayer splits the top layer from those under it.
func (files Files) cutLayer() (top, under Files) {
	for i, f := range files {
		if f.Layer != files[0].Layer {
			return files[:i:i], files[i:]
		}
	}
	return files, nil
}

// inLayer returns copies of the files, marked as those of a layer.
func (files Files) inLayer(name string) Files {
	out := make(Files, len(files))
	for i, f := range files {
		marked := *f
		marked.Layer = name
		out[i] = &marked
	}
	return out
}
