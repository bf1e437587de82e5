package console

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync/atomic"
	"time"

	"signalbox/engine/lines"
	"signalbox/server/audit"
)

const (
	followEvery = 250 * time.Millisecond
	// openingBytes reaches past the first record's id and time, which tell a file
	// that was emptied and filled again from one that has only grown.
	openingBytes = 128
)

// A follower keeps the index of a log up to date, as `tail -F` would: when
// another file takes the log's name, it starts again with that one.
type follower struct {
	published atomic.Pointer[index]

	// Only the following goroutine uses these.
	index   index
	tagIDs  map[tag]uint32
	opening []byte
}

// follow follows the log at a path, if there is one, until ctx ends.
func follow(ctx context.Context, path string) *follower {
	f := &follower{index: index{path: path}, tagIDs: map[tag]uint32{}}
	f.publish()
	go func() {
		for path != "" && ctx.Err() == nil {
			f.index.err = f.catchUp(ctx)
			f.index.reading = false
			f.publish()
			time.Sleep(followEvery)
		}
	}()
	return f
}

func (f *follower) current() *index { return f.published.Load() }

func (f *follower) publish() { f.published.Store(new(f.index)) }

// catchUp reads what is new. It holds the file open no longer, since on Windows that would stop a rotation.
func (f *follower) catchUp(ctx context.Context) error {
	x := &f.index
	file, info, err := openLog(x.path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	opening, err := io.ReadAll(io.LimitReader(file, openingBytes))
	if err != nil {
		return err
	}
	if x.file == nil || !os.SameFile(info, x.file) || info.Size() < x.offset || !bytes.HasPrefix(opening, f.opening) {
		*x = index{path: x.path, epoch: x.epoch + 1, reading: true}
		clear(f.tagIDs)
	} else if info.Size() == x.file.Size() && x.err == nil {
		return nil
	}
	x.file, x.err, f.opening = info, nil, opening
	offset, before := x.offset, x.lines
	return lines.Map(io.NewSectionReader(file, offset, info.Size()-offset), audit.MaxLine, (*batch).add, func(b *batch) error {
		f.merge(b, offset, before)
		f.publish()
		return ctx.Err()
	})
}

// merge adds a batch of a reading that began at an offset, after some lines.
func (f *follower) merge(b *batch, offset int64, before int) {
	x := &f.index
	for _, r := range b.rows {
		x.rows = append(x.rows, row{offset + r.offset, r.time, uint32(before) + r.line, uint32(len(x.rowTags)) + r.tagsEnd})
	}
	for _, t := range b.tags {
		id, known := f.tagIDs[t]
		if !known {
			id, x.tags = uint32(len(x.tags)), append(x.tags, t)
			f.tagIDs[t] = id
		}
		x.rowTags = append(x.rowTags, id)
	}
	if b.offset > 0 {
		x.offset, x.lines = offset+b.offset, before+b.lines
	}
}

// openLog looks before it opens, since opening a pipe would wait for ever.
func openLog(path string) (*os.File, fs.FileInfo, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil, fmt.Errorf("%s doesn't exist yet", path)
	case err == nil && !info.Mode().IsRegular():
		return nil, nil, fmt.Errorf("%s is not a regular file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return file, info, nil
}

// open opens the file that was indexed, unless another has taken its place.
func (x *index) open() (*os.File, error) {
	file, info, err := openLog(x.path)
	if err == nil && (!os.SameFile(info, x.file) || info.Size() < x.offset) {
		return nil, errors.Join(errRotated, file.Close())
	}
	return file, err
}

var errRotated = errors.New("the log has been rotated")
