package console

import (
	"bytes"
	"io/fs"
	"path/filepath"

	"github.com/go-json-experiment/json"

	"signalbox/engine/lines"
	"signalbox/engine/routing"
	"signalbox/server/audit"
)

// A tag is something true of a decision, which a chart counts and a filter asks for.
type tag struct{ kind, name string }

// The kinds of tag.
const (
	outcomeTag = "outcome"
	holdTag    = "hold"
	ruleTag    = "rule"
	shadowTag  = "shadow" // the transition of a disagreement
	packTag    = "pack"   // the digest
)

// A row is one decision. The rest of it stays on disk until it is shown.
type row struct {
	offset  int64
	time    int64 // in Unix milliseconds
	line    uint32
	tagsEnd uint32 // its tags start where those of the row before end
}

// An index is what has been read of one log file. Its slices only grow, so a
// copy stays valid while the follower reads on.
type index struct {
	path  string
	epoch int // counts the files that have had the path
	file  fs.FileInfo
	err   error

	rows    []row
	rowTags []uint32 // indexes of tags, with a row's outcome first
	tags    []tag

	offset  int64 // how far it has read
	lines   int   // and how many line ends that is
	reading bool
}

func (x *index) tagsOf(i int) []uint32 {
	if i == 0 {
		return x.rowTags[:x.rows[0].tagsEnd]
	}
	return x.rowTags[x.rows[i-1].tagsEnd:x.rows[i].tagsEnd]
}

type logStatus struct {
	Name      string `json:"name"` // empty if there is no log
	Epoch     int    `json:"epoch"`
	Decisions int    `json:"decisions"`
	Skipped   int    `json:"skipped"` // lines that hold no record
	Percent   int64  `json:"percent"` // of the file that has been read
	Error     string `json:"error,omitempty"`
}

func (x *index) status() logStatus {
	if x.path == "" {
		return logStatus{}
	}
	s := logStatus{Name: filepath.Base(x.path), Epoch: x.epoch, Decisions: len(x.rows), Skipped: max(x.lines-len(x.rows), 0), Percent: 100}
	switch {
	case x.err != nil:
		s.Error = x.err.Error()
	case x.file == nil:
		s.Percent = 0
	case x.reading:
		s.Percent = min(100*x.offset/max(x.file.Size(), 1), 99)
	}
	return s
}

// A batch is some lines of a log, parsed on one core. Its places count from where the reading began.
type batch struct {
	rows   []row
	tags   []tag
	offset int64
	lines  int

	head audit.Head // reused for each line
}

func (b *batch) add(line lines.Line) {
	ended := bytes.HasSuffix(line.Data, []byte("\n"))
	if ended {
		b.lines = line.Number
	} else if _, err := audit.Parse(line.Data); err == nil {
		b.lines = line.Number - 1
	} else {
		return // it may still be being written
	}
	b.offset = line.Offset + int64(len(line.Data))
	h := &b.head
	if audit.ParseHead(line.Data, h) != nil {
		return
	}
	b.tags = append(b.tags, tag{outcomeTag, h.Outcome}, tag{packTag, h.Digest})
	for _, id := range h.Fired {
		b.tags = append(b.tags, tag{ruleTag, id})
	}
	if h.Shadow != nil {
		b.tags = append(b.tags, tag{shadowTag, h.Shadow.Transition})
	}
	var answer struct {
		Reasons []string `json:"reasons"`
	}
	if h.Outcome == routing.Hold && json.Unmarshal(h.Answer, &answer) == nil {
		for _, reason := range answer.Reasons {
			b.tags = append(b.tags, tag{holdTag, reason})
		}
	}
	b.rows = append(b.rows, row{line.Offset, h.Time.UnixMilli(), uint32(line.Number), uint32(len(b.tags))})
}
