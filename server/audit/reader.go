package audit

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"signalbox/engine/lines"
)

// A Reader reads the files of logs, plain or gzipped, oldest first. Every command and the console read through one.
type Reader struct {
	Files []*File
	// Copies are the files that are passed over, since a longer one starts with
	// the same record. There is one while a file is being copied or compressed.
	Copies []Copy
	// Damage says which of the files that have been read were cut short, or are corrupt past some point.
	Damage []error
}

// A Copy is a file that starts as another does.
type Copy struct{ File, Of *File }

// NewReader returns a Reader of some files, given in any order; "-" is standard
// input. Those that don't start with a record, or can be read only once, come
// last and keep their order. Whoever reads them gets any error.
func NewReader(names ...string) *Reader { return new(Reader).with(names) }

// Follow returns a Reader of the log at a path, with its rotated files. It looks
// again only at those that have changed since r was made.
func (r *Reader) Follow(path string) (*Reader, error) {
	path = resolve(path)
	entries, err := os.ReadDir(filepath.Dir(path))
	var names []string
	for _, e := range entries {
		if suffix, ours := strings.CutPrefix(e.Name(), filepath.Base(path)); ours && rotated().MatchString(suffix) && !e.IsDir() {
			names = append(names, filepath.Join(filepath.Dir(path), e.Name()))
		}
	}
	return r.with(names), err
}

// rotated is what Signalbox or logrotate adds to the name of a log: a time, a number or a date, and perhaps .gz.
var rotated = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([._-]\d[\dTZ._-]*)?(\.gz)?$`) })

func (r *Reader) with(names []string) *Reader {
	known := map[string]*File{}
	for _, f := range r.Files {
		known[f.Name] = f
	}
	for _, c := range r.Copies {
		known[c.File.Name] = c.File
	}
	next := new(Reader)
	for _, name := range names {
		if filepath.Base(name) != PacksFolder { // a glob may bring it along
			next.add(inspectFile(name, known[name]))
		}
	}
	next.sort()
	return next
}

func (r *Reader) add(f *File) {
	for i, other := range r.Files {
		switch {
		case os.SameFile(f.info, other.info):
			return
		case f.Start != other.Start || f.Start == Start{}:
			continue
		case f.length() > other.length():
			r.Files[i], f = f, other
		}
		r.Copies = append(r.Copies, Copy{f, r.Files[i]})
		return
	}
	r.Files = append(r.Files, f)
}

// sort orders the files by their first records, since their names may not tell.
// Within a chain the numbers decide, since a clock can go back.
func (r *Reader) sort() {
	began := map[string]time.Time{} // by chain
	for _, f := range r.Files {
		if at, seen := began[f.Start.Chain]; !seen || f.Start.Time.Before(at) {
			began[f.Start.Chain] = f.Start.Time
		}
	}
	age := func(f *File) time.Time {
		switch {
		case f.Start == Start{}:
			return time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)
		case f.Start.Chain == "":
			return f.Start.Time
		}
		return began[f.Start.Chain]
	}
	slices.SortStableFunc(r.Files, func(a, b *File) int {
		return cmp.Or(age(a).Compare(age(b)), cmp.Compare(a.Start.Chain, b.Start.Chain), cmp.Compare(a.Start.Seq, b.Start.Seq))
	})
}

// Each gives the content of each file in turn, for a caller whose files may hold other JSON Lines than records.
func (r *Reader) Each(read func(name string, content io.Reader) error) error {
	for _, f := range r.Files {
		content, err := f.Open()
		if err != nil {
			return err
		}
		if err := errors.Join(read(f.Name, content), content.Close()); err != nil {
			return err
		}
		if err := content.Damage(); err != nil {
			r.Damage = append(r.Damage, err)
		}
	}
	return nil
}

// Remarks says, a sentence for each, which files were passed over or could not be read to their end.
func (r *Reader) Remarks() (remarks []string) {
	for _, c := range r.Copies {
		remarks = append(remarks, fmt.Sprintf("%s was passed over, as a copy of %s.", c.File.Name, c.Of.Name))
	}
	for _, err := range r.Damage {
		remarks = append(remarks, err.Error()+".")
	}
	return remarks
}

// A Line is a line of a log, with its Record.
type Line struct {
	lines.Line
	Record
	Err error // from Parse
}

// Read reads each line of each file in two steps. Prepare runs on every core, and
// may not keep the Line, nor its Data, Answer or Facts. Use gets its results in the log's order.
func Read[T any](r *Reader, prepare func(*Line) T, use func(file string, prepared T) error) error {
	return r.Each(func(name string, content io.Reader) error {
		if err := ReadLines(content, prepare, func(prepared T) error { return use(name, prepared) }); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	})
}

// ReadLines is Read for the content of one file.
func ReadLines[T any](content io.Reader, prepare func(*Line) T, use func(T) error) error {
	type batch struct {
		line     Line // reused for each line
		prepared []T
	}
	return lines.Map(content, MaxLine, func(b *batch, text lines.Line) {
		b.line.Line, b.line.Err = text, b.line.parse(text.Data)
		b.prepared = append(b.prepared, prepare(&b.line))
	}, func(b *batch) error {
		for _, prepared := range b.prepared {
			if err := use(prepared); err != nil {
				return err
			}
		}
		return nil
	})
}
