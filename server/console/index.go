package console

import (
	"errors"
	"fmt"
	"hash/maphash"
	"iter"
	"path/filepath"

	"signalbox/server/audit"
)

// A row is one decision. The rest of it stays on disk until it is shown.
type row struct {
	offset     int64
	length     int
	time       int64   // in Unix milliseconds
	difficulty float64 // NaN if there is none
	id         key
	request    key      // the caller's own id for it
	trace      key      // and that of its trace
	tags       []uint32 // indexes of the index's tags, with the outcome first
}

// A key stands for an id, in less room. An empty id has the key 0.
type key uint64

var keySeed = maphash.MakeSeed()

func keyOf(id string) key {
	if id == "" {
		return 0
	}
	return key(maphash.String(keySeed, id))
}

// An entry is a row, with the file that holds its line.
type entry struct {
	*row
	file *logFile
}

// An index is what has been read of a log.
type index struct {
	path     string
	files    []logFile // oldest first
	tags     []tag
	gone     int  // decisions whose files have since been removed
	starting bool // the files have not all been read once
	err      error
}

func (x *index) decisions() (n int) {
	for _, file := range x.files {
		n += len(file.rows)
	}
	return n
}

// entries yields each decision, oldest first.
func (x *index) entries(yield func(entry) bool) {
	for f := range x.files {
		file := &x.files[f]
		for r := range file.rows {
			if !yield(entry{&file.rows[r], file}) {
				return
			}
		}
	}
}

// entryOf returns the decision with an id, or the zero entry.
func (x *index) entryOf(id string) entry {
	wanted := keyOf(id)
	for e := range x.entries {
		if e.id == wanted {
			return e
		}
	}
	return entry{}
}

// shadows returns each disagreement of a shadow pack, by the decision's id.
func (x *index) shadows() map[key]entry {
	byID := map[key]entry{}
	for f := range x.files {
		file := &x.files[f]
		for r := range file.shadows {
			byID[file.shadows[r].id] = entry{&file.shadows[r], file}
		}
	}
	return byID
}

// linesOf yields the lines of some entries, which are in the log's order. It ends at an error.
func linesOf(entries []entry) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for rest := entries; len(rest) > 0; {
			file := rest[0].file
			content, err := file.open()
			if err != nil {
				yield(nil, err)
				return
			}
			for len(rest) > 0 && rest[0].file == file {
				line, err := content.line(rest[0].row)
				rest = rest[1:]
				if !yield(line, err) || err != nil {
					rest = nil
				}
			}
			_ = content.Close()
		}
	}
}

func (e entry) record() (*audit.Record, error) {
	content, err := e.file.open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = content.Close() }()
	line, err := content.line(e.row)
	if err != nil {
		return nil, err
	}
	return audit.Parse(line)
}

type logStatus struct {
	Name      string   `json:"name"` // empty if there is no log
	Files     int      `json:"files"`
	Decisions int      `json:"decisions"`
	Shadows   int      `json:"shadows"`
	Skipped   int      `json:"skipped"`
	Lost      int64    `json:"lost"`
	Gone      int      `json:"gone"`
	Starting  bool     `json:"starting"`
	Errors    []string `json:"errors"`
}

func (x *index) status() logStatus {
	if x.path == "" {
		return logStatus{}
	}
	s := logStatus{Name: filepath.Base(x.path), Files: len(x.files), Decisions: x.decisions(), Gone: x.gone, Starting: x.starting}
	if x.err != nil {
		s.Errors = append(s.Errors, x.err.Error())
	}
	for _, file := range x.files {
		s.Shadows += len(file.shadows)
		s.Skipped += file.skipped
		s.Lost += file.lost
		if file.err != nil && !errors.Is(file.err, errRotated) {
			s.Errors = append(s.Errors, fmt.Sprintf("%s can't be read to its end: %v", filepath.Base(file.path), file.err))
		}
	}
	return s
}
