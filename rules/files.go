package rules

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"signalbox/policies"
)

const (
	maxPackBytes    = 64 << 20
	maxFolderDepth  = 16 // also ends a loop of symbolic links
	inheritedPrefix = "default/"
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
)

func kindOf(name string) Kind {
	name = strings.ToLower(name)
	if stem, ok := strings.CutSuffix(name, ".yml"); ok {
		name = stem + ".yaml"
	}
	switch {
	case name == "pack.yaml":
		return ManifestFile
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
	case strings.HasSuffix(name, ".policy.json"):
		return PolicyFile
	}
	return IgnoredFile
}

// A File is one file of a pack, as UTF-8 text with LF line ends.
type File struct {
	Name      string // its path within the pack, with forward slashes
	Text      string
	Inherited bool

	lines func() []string
}

// NewFile makes a File of bytes as an editor saved them.
func NewFile(name string, data []byte) *File {
	// Neither decoder can fail: UTF-16 replaces what is broken, and the rest is copied.
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	f := &File{Name: name, Text: strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n")}
	f.lines = sync.OnceValue(func() []string { return strings.Split(f.Text, "\n") })
	return f
}

// Kind returns the part that the file plays.
func (f *File) Kind() Kind { return kindOf(f.Name) }

// String returns the name that messages use for the file.
func (f *File) String() string {
	if f.Inherited {
		return inheritedPrefix + f.Name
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

// Files is the content of a pack, sorted by name.
type Files []*File

// Default returns the files of the embedded pack.
var Default = sync.OnceValue(func() Files { return embedded("default") })

// Starter returns the files of a small pack to begin from.
func Starter() Files { return embedded("examples/starter") }

func embedded(dir string) Files {
	files, err := ReadFS(policies.FS, dir)
	if err != nil {
		panic(err) // the folder is part of the binary
	}
	return files
}

// Read reads the pack in a folder.
func Read(dir string) (Files, error) {
	if info, err := os.Stat(dir); err != nil {
		return nil, fmt.Errorf("reading the pack: %w", err)
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; a pack is the folder that holds pack.yaml", dir)
	}
	files, err := ReadFS(os.DirFS(dir), ".")
	if err != nil {
		return nil, fmt.Errorf("reading the pack in %s: %w", dir, err)
	}
	return files, nil
}

// ReadFS reads the pack in a folder of fsys. It follows symbolic links, which
// is how Kubernetes mounts a ConfigMap.
func ReadFS(fsys fs.FS, dir string) (Files, error) {
	r := folderReader{fsys: fsys, root: dir}
	if err := r.walk(".", 0); err != nil {
		return nil, err
	}
	slices.SortFunc(r.files, func(a, b *File) int { return strings.Compare(a.Name, b.Name) })
	return r.files, nil
}

type folderReader struct {
	fsys  fs.FS
	root  string
	files Files
	bytes int64
}

func (r *folderReader) walk(dir string, depth int) error {
	if depth > maxFolderDepth {
		return fmt.Errorf("%s: folders are nested more than %d deep", dir, maxFolderDepth)
	}
	entries, err := fs.ReadDir(r.fsys, path.Join(r.root, dir))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		name := path.Join(dir, entry.Name())
		info, err := fs.Stat(r.fsys, path.Join(r.root, name))
		switch {
		case err == nil && info.IsDir():
			err = r.walk(name, depth+1)
		case kindOf(name) == IgnoredFile && (err == nil || errors.Is(err, fs.ErrNotExist)):
			continue
		case err == nil:
			err = r.read(name, info)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *folderReader) read(name string, info fs.FileInfo) error {
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", name)
	}
	if r.bytes += info.Size(); r.bytes > maxPackBytes {
		return fmt.Errorf("%s takes the pack past %d MiB", name, maxPackBytes>>20)
	}
	data, err := fs.ReadFile(r.fsys, path.Join(r.root, name))
	if err == nil {
		r.files = append(r.files, NewFile(name, data))
	}
	return err
}

// Find returns the file with a name, or nil.
func (files Files) Find(name string) *File {
	if i, ok := slices.BinarySearchFunc(files, name, func(f *File, name string) int { return strings.Compare(f.Name, name) }); ok {
		return files[i]
	}
	return nil
}

// OfKind returns the files that play one part.
func (files Files) OfKind(kind Kind) Files {
	return slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return f.Kind() != kind })
}

// With returns a copy in which f is added, or takes the place of the file with its name.
func (files Files) With(f *File) Files {
	out := slices.DeleteFunc(slices.Clone(files), func(old *File) bool { return old.Name == f.Name })
	out = append(out, f)
	slices.SortFunc(out, func(a, b *File) int { return strings.Compare(a.Name, b.Name) })
	return out
}

// Digest names the content of the files. Line ends and byte-order marks don't
// count, so a checkout on Windows has the digest of the one that was reviewed.
func (files Files) Digest() string {
	h := sha256.New()
	for _, f := range files {
		_, _ = fmt.Fprintf(h, "%t %q %d\n%s", f.Inherited, f.Name, len(f.Text), f.Text)
	}
	return fmt.Sprintf("sha256:%x", h.Sum(nil))
}

func (files Files) inherited() Files {
	out := make(Files, len(files))
	for i, f := range files {
		out[i] = &File{Name: f.Name, Text: f.Text, Inherited: true, lines: f.lines}
	}
	return out
}
