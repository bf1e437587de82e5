package console

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"signalbox/engine/lines"
	"signalbox/server/audit"
)

const followEvery = 250 * time.Millisecond

// A follower keeps the index of a log up to date, across its rotated files.
type follower struct {
	published atomic.Pointer[index]

	// Only the following goroutine uses these.
	index  index
	tagIDs map[tag]uint32
	gone   map[string]int // the decisions of each file that has left the log, by its opening
}

// follow follows the log at a path, if there is one, until ctx ends.
func follow(ctx context.Context, path string) *follower {
	f := &follower{index: index{path: path, starting: path != ""}, tagIDs: map[tag]uint32{}, gone: map[string]int{}}
	f.publish()
	go func() {
		for path != "" && ctx.Err() == nil {
			f.catchUp(ctx)
			f.index.starting = false
			f.publish()
			time.Sleep(followEvery)
		}
	}()
	return f
}

func (f *follower) current() *index { return f.published.Load() }

func (f *follower) publish() {
	x := f.index
	x.files = slices.Clone(x.files)
	for _, decisions := range f.gone {
		x.gone += decisions
	}
	f.published.Store(&x)
}

// consult puts a question to the index, and again if a file was rotated before the follower saw it.
func consult[T any](f *follower, question func(*index) (T, error)) (T, error) {
	const attempts = 8
	for i := 1; ; i++ {
		answer, err := question(f.current())
		if !errors.Is(err, errRotated) || i == attempts {
			return answer, err
		}
		time.Sleep(followEvery)
	}
}

// catchUp finds the log's files and reads what is new in them, the newest first.
func (f *follower) catchUp(ctx context.Context) {
	x := &f.index
	files, err := x.findFiles()
	missing := func(old logFile) bool {
		return !slices.ContainsFunc(files, func(file logFile) bool { return file.opening == old.opening })
	}
	if slices.ContainsFunc(x.files, missing) {
		files, err = x.findFiles() // it may have been renamed as the folder was listed
	}
	for _, old := range x.files {
		f.gone[old.opening] = len(old.rows)
	}
	for _, file := range files {
		maps.DeleteFunc(f.gone, func(opening string, _ int) bool { return strings.HasPrefix(file.opening, opening) })
	}
	x.files, x.err = files, err
	for i := range slices.Backward(files) {
		file := &files[i]
		if file.unread {
			file.err = f.read(ctx, file)
			file.unread = errors.Is(file.err, errRotated)
		}
	}
}

// findFiles returns the log's files, oldest first, each with what has been read of it under any name.
func (x *index) findFiles() (files []logFile, trouble error) {
	paths, err := audit.Files(x.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if _, err := os.Stat(x.path); errors.Is(err, fs.ErrNotExist) {
		trouble = fmt.Errorf("there is no file %s at the moment", x.path)
	} else if len(paths) == 0 {
		paths = []string{x.path} // to say what is wrong with it
	}
	for _, path := range paths {
		file, err := x.identify(path)
		twin := slices.IndexFunc(files, func(other logFile) bool { return other.opening == file.opening })
		switch {
		case errors.Is(err, fs.ErrNotExist): // it was renamed or pruned just now
		case err != nil:
			trouble = err
		case file.opening == "":
		case twin < 0:
			files = append(files, file)
		case file.info.Size() > files[twin].info.Size(): // one of them is being copied or compressed
			files[twin] = file
		}
	}
	return files, trouble
}

// identify returns the file at a path, with the rows of the known file that opens as it does.
func (x *index) identify(path string) (logFile, error) {
	info, err := os.Stat(path) // before opening, since opening a pipe would wait for ever
	if err != nil {
		return logFile{}, err
	} else if !info.Mode().IsRegular() {
		return logFile{}, fmt.Errorf("%s is not a regular file", path)
	}
	for _, known := range x.files {
		if known.path == path && os.SameFile(known.info, info) && known.info.Size() == info.Size() && known.info.ModTime().Equal(info.ModTime()) {
			return known, nil
		}
	}
	content, err := openContent(path)
	if err != nil {
		return logFile{}, err
	}
	defer func() { _ = content.Close() }()
	file := logFile{opening: content.opening}
	for _, known := range x.files {
		if known.opening == content.opening && (content.compressed || info.Size() >= known.offset) {
			file = known
		}
	}
	file.path, file.info, file.unread = path, info, true
	return file, nil
}

// read indexes the rest of a file. It holds the file open no longer, since on Windows that would stop a rotation.
func (f *follower) read(ctx context.Context, file *logFile) error {
	content, err := file.open()
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	start := file.offset
	if err := content.skipTo(start); err != nil {
		return err
	}
	return lines.Map(content, audit.MaxLine, (*batch).add, func(b *batch) error {
		f.merge(file, b, start)
		f.publish()
		return ctx.Err()
	})
}

// merge adds a batch of a reading that began at an offset.
func (f *follower) merge(file *logFile, b *batch, start int64) {
	ids := make([]uint32, len(b.tags))
	for i, t := range b.tags {
		id, known := f.tagIDs[t]
		if !known {
			id = uint32(len(f.index.tags))
			f.index.tags, f.tagIDs[t] = append(f.index.tags, t), id
		}
		ids[i] = id
	}
	for _, found := range b.found {
		r := found.row
		r.offset += start
		r.tags, ids = ids[:found.tags:found.tags], ids[found.tags:]
		if found.shadow {
			file.shadows = append(file.shadows, r)
		} else {
			file.rows = append(file.rows, r)
		}
	}
	file.skipped += b.skipped
	file.lost += b.lost
	if b.end > 0 {
		file.offset = start + b.end
	}
}
