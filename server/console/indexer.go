package console

import (
	"bytes"
	"context"
	"errors"
	"hash/maphash"
	"math"
	"slices"
	"sync/atomic"

	"signalbox/server/audit"
)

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
	err = audit.ReadLines(content, (*batch).add, func(b *batch) error {
		f.merge(file, b, start)
		f.publish()
		return ctx.Err()
	})
	file.err, file.unread = errors.Join(err, content.Damage()), err != nil
}

// A batch is some lines of a log, read on one core. Its offsets count from where the reading began.
type batch struct {
	rows, shadows []row // whose tagSet is, for now, an index of sets
	sets          [][]tag
	skipped       int
	lost          int64
	last          lastLine
	unended       bool
}

func (b *batch) add(line *audit.Line) {
	if line.Err != nil && !line.TooLong && !bytes.HasSuffix(line.Data, []byte("\n")) {
		b.unended = true
		return
	}
	if !line.TooLong {
		b.last = lastLine{line.Offset, sumOf(line.Data)}
	}
	if line.Err != nil {
		b.skipped++
		return
	}
	b.lost += line.Gap.Lost
	ids := line.IDs()
	r := row{
		offset: line.Offset, time: line.Time.UnixMilli(), difficulty: math.NaN(),
		id: keyOf(ids[0]), otherIDs: [3]key{keyOf(ids[1]), keyOf(ids[2]), keyOf(ids[3])},
	}
	if line.Difficulty != nil {
		r.difficulty = *line.Difficulty
	}
	if line.IsDecision() {
		r.tagSet = uint32(len(b.sets))
		b.rows, b.sets = append(b.rows, r), append(b.sets, appendTags(make([]tag, 0, 12), &line.Record))
	}
	if line.Shadow != nil {
		r.tagSet = uint32(len(b.sets))
		b.shadows, b.sets = append(b.shadows, r), append(b.sets, []tag{{shadowTag, line.Shadow.Transition}})
	}
}

// merge adds a batch of a reading that began at an offset.
func (f *follower) merge(file *logFile, b *batch, start int64) {
	for _, rows := range [][]row{b.rows, b.shadows} {
		for i, r := range rows {
			rows[i].offset, rows[i].tagSet = start+r.offset, f.tagSetOf(b.sets[r.tagSet])
		}
	}
	if len(b.rows) > 0 {
		file.rows, file.decisions = append(file.rows, slices.Clone(b.rows)), file.decisions+len(b.rows)
	}
	file.shadows = append(file.shadows, b.shadows...)
	file.skipped, file.lost, file.unended = file.skipped+b.skipped, file.lost+b.lost, file.unended || b.unended
	if b.last.sum != 0 {
		file.last = lastLine{start + b.last.offset, b.last.sum}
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
