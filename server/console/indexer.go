package console

import (
	"bytes"
	"context"
	"errors"
	"hash/maphash"
	"math"
	"sync/atomic"

	"signalbox/server/audit"
)

// publishEvery is how many lines are read before the page sees more of a long file.
const publishEvery = 1000

// A lastLine is the last whole line that was read of a file. While it is still
// in its place, no line before it has been made longer or shorter.
type lastLine struct {
	offset int64
	sum    uint64 // 0 if there is none
}

func sumOf(line []byte) uint64 { return maphash.Bytes(keySeed, bytes.TrimSpace(line)) }

// read indexes the rest of a file, or all of it again if it was edited. It holds
// the file open no longer, since on Windows that would stop a rotation.
func (f *follower) read(ctx context.Context, file *logFile) {
	content, err := file.Open()
	if err != nil {
		file.err = file.explain(err) // and it is tried again
		return
	}
	defer func() { _ = content.Close() }()
	var start int64
	if file.last.sum != 0 {
		err := content.SkipTo(file.last.offset)
		line, lineErr := content.Line()
		if errors.Join(err, lineErr) != nil || sumOf(line) != file.last.sum {
			*file = logFile{File: file.File, edited: new(atomic.Bool), unread: true}
			f.index.edits++
			f.read(ctx, file)
			return
		}
		start = file.last.offset + int64(len(line))
	}
	file.unended = false
	err = audit.ReadLines(content, prepareLine, func(line *indexedLine) error {
		line.offset += start
		f.add(file, line)
		if line.number%publishEvery > 0 {
			return nil
		}
		f.publish()
		return ctx.Err()
	})
	file.err, file.unread = errors.Join(err, content.Damage()), err != nil
}

// An indexedLine is what the index takes from a line.
type indexedLine struct {
	row
	number       int
	sum          uint64 // 0 if the line is too long to have been read
	tags, shadow []tag  // of its decision and its disagreement, if it has them
	lost         int64
	unreadable   bool
	ended        bool
}

func prepareLine(line *audit.Line) *indexedLine {
	ids := line.IDs()
	l := &indexedLine{number: line.Number, unreadable: line.Err != nil, ended: line.TooLong || bytes.HasSuffix(line.Data, []byte("\n")), lost: line.Gap.Lost}
	l.row = row{
		offset: line.Offset, time: line.Time.UnixMilli(), difficulty: math.NaN(),
		id: keyOf(ids[0]), otherIDs: [3]key{keyOf(ids[1]), keyOf(ids[2]), keyOf(ids[3])},
	}
	if !line.TooLong {
		l.sum = sumOf(line.Data)
	}
	if line.Difficulty != nil {
		l.difficulty = *line.Difficulty
	}
	if line.IsDecision() {
		l.tags = tagsOf(&line.Record)
	}
	if line.Shadow != nil {
		l.shadow = []tag{{shadowTag, line.Shadow.Transition}}
	}
	return l
}

// add adds a line to what has been read of a file.
func (f *follower) add(file *logFile, line *indexedLine) {
	if line.unreadable && !line.ended {
		file.unended = true
		return
	}
	if line.sum != 0 {
		file.last = lastLine{line.offset, line.sum}
	}
	if line.unreadable {
		file.skipped++
		return
	}
	file.lost += line.lost
	if line.tags != nil {
		line.tagSet = f.tagSetOf(line.tags)
		if len(file.rows) == pieceSize {
			file.pieces, file.rows = append(file.pieces, file.rows), make([]row, 0, pieceSize)
		}
		file.rows = append(file.rows, line.row)
	}
	if line.shadow != nil {
		line.tagSet = f.tagSetOf(line.shadow)
		file.shadows = append(file.shadows, line.row)
	}
}

// tagSetOf returns the index of a set of tags, which it adds if it is new.
func (f *follower) tagSetOf(tags []tag) uint32 {
	var sum key // the same for the tags in any order
	for _, t := range tags {
		sum += key(maphash.Comparable(keySeed, t))
	}
	if set, known := f.tagSets[sum]; known {
		return set
	}
	x, ids := &f.index, make([]uint32, len(tags))
	for i, t := range tags {
		if _, known := f.tagIDs[t]; !known {
			f.tagIDs[t], x.tags = uint32(len(x.tags)), append(x.tags, t)
		}
		ids[i] = f.tagIDs[t]
	}
	f.tagSets[sum], x.tagSets = uint32(len(x.tagSets)), append(x.tagSets, ids)
	return f.tagSets[sum]
}
