package console

import (
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"io/fs"
	"iter"
	"path/filepath"
	"slices"
	"sync/atomic"

	"signalbox/server/audit"
)

// errChanged asks for a question to be put again, once the follower has caught up.
var errChanged = errors.New("the log was rotated or edited while it was read")

// An index is what has been read of a log. Its slices only grow, so a copy stays valid while the follower reads on.
type index struct {
	path     string
	reader   *audit.Reader
	files    []logFile // oldest first
	tags     []tag
	tagSets  [][]uint32 // indexes of tags, with the outcome first. Many decisions share each set.
	gone     int        // decisions whose files have since been removed
	edits    int        // how often a file has been read again
	starting bool       // the files have not all been read once
	err      error
}

// A logFile is what has been read of one file of a log.
type logFile struct {
	*audit.File
	// Decisions are kept in pieces, since copying them as the log grows would nearly double the memory.
	pieces  [][]row // of pieceSize rows each
	rows    []row   // those after the pieces
	shadows []row   // disagreements, which belong to the decision with their id
	lost    int64   // lines that the service says it could not write
	skipped int     // lines that hold no record

	last    lastLine
	unended bool         // part of a line follows that, which may still be being written
	unread  bool         // the file may hold more
	edited  *atomic.Bool // a row was not where it had been
	err     error
}

const pieceSize = 4096

func (f *logFile) decisions() int { return len(f.pieces)*pieceSize + len(f.rows) }

// A row is one decision. The rest of it stays on disk until it is shown.
type row struct {
	offset     int64
	time       int64 // in Unix milliseconds
	id         key
	otherIDs   [3]key  // the caller's and its trace's
	difficulty float64 // NaN if there is none
	tagSet     uint32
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

func (x *index) decisions() (n int) {
	for _, file := range x.files {
		n += file.decisions()
	}
	return n
}

// entries yields each decision, oldest first.
func (x *index) entries(yield func(entry) bool) {
	for f := range x.files {
		file := &x.files[f]
		for _, rows := range slices.Concat(file.pieces, [][]row{file.rows}) {
			for r := range rows {
				if !yield(entry{&rows[r], file}) {
					return
				}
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

// firstTag returns the index of a decision's outcome, or of a disagreement's transition.
func (x *index) firstTag(e entry) uint32 { return x.tagSets[e.tagSet][0] }

// linesOf yields the lines of some entries, which are in the log's order. It ends at an error.
func linesOf(entries []entry) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for rest := entries; len(rest) > 0; {
			file := rest[0].file
			content, err := file.Open()
			if err != nil {
				yield(nil, file.explain(err))
				return
			}
			for len(rest) > 0 && rest[0].file == file {
				var line []byte
				if err = content.SkipTo(rest[0].offset); err == nil {
					line, err = content.Line()
				}
				if rest = rest[1:]; !yield(line, file.explain(err)) || err != nil {
					rest = nil
				}
			}
			_ = content.Close()
		}
	}
}

// explain tells a file that has been moved or emptied from one that can't be read.
func (f *logFile) explain(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, io.EOF) {
		return errChanged
	}
	return err
}

// recordsOf returns the records of some entries, which are in the log's order.
func recordsOf(entries ...entry) (records []*audit.Record, _ error) {
	for line, err := range linesOf(entries) {
		if err != nil {
			return nil, err
		}
		e := entries[len(records)]
		record, err := audit.Parse(line)
		if err != nil || keyOf(record.ID) != e.id {
			e.file.edited.Store(true)
			return nil, errChanged
		}
		records = append(records, record)
	}
	return records, nil
}

func (e entry) record() (*audit.Record, error) {
	records, err := recordsOf(e)
	if err != nil {
		return nil, err
	}
	return records[0], nil
}

type logStatus struct {
	Name      string   `json:"name"` // empty if there is no log
	Files     int      `json:"files"`
	Decisions int      `json:"decisions"`
	Shadows   int      `json:"shadows"`
	Skipped   int      `json:"skipped"`
	Lost      int64    `json:"lost"`
	Gone      int      `json:"gone"`
	Edits     int      `json:"edits"` // so that the page sees a change that leaves the counts as they were
	Starting  bool     `json:"starting"`
	Errors    []string `json:"errors"`
}

func (x *index) status() logStatus {
	if x.path == "" {
		return logStatus{}
	}
	s := logStatus{Name: filepath.Base(x.path), Files: len(x.files), Decisions: x.decisions(), Gone: x.gone, Edits: x.edits, Starting: x.starting}
	if x.err != nil {
		s.Errors = append(s.Errors, x.err.Error())
	}
	for i, file := range x.files {
		s.Shadows, s.Skipped, s.Lost = s.Shadows+len(file.shadows), s.Skipped+file.skipped, s.Lost+file.lost
		if file.unended && i < len(x.files)-1 {
			s.Skipped++
		}
		if file.err != nil && !errors.Is(file.err, errChanged) {
			s.Errors = append(s.Errors, fmt.Sprint("not all of the log could be read: ", file.err))
		}
	}
	return s
}
