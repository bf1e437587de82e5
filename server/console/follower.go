package console

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"signalbox/server/audit"
)

const followEvery = 250 * time.Millisecond

// A follower keeps the index of a log up to date, across its rotated files.
type follower struct {
	published atomic.Pointer[index]
	packNames sync.Map // by digest, so that no pack is compiled again for each list

	// Only the following goroutine uses these.
	index   index
	tagIDs  map[tag]uint32
	tagSets map[key]uint32
	gone    map[audit.Start]int // the decisions of each file that has left the log
}

// follow follows the log at a path, if there is one, until ctx ends.
func follow(ctx context.Context, path string) *follower {
	f := &follower{
		index:  index{path: path, reader: audit.NewReader(), starting: path != ""},
		tagIDs: map[tag]uint32{}, tagSets: map[key]uint32{}, gone: map[audit.Start]int{},
	}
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

// consult puts a question to the index, and again if a file changed before the follower saw it.
func consult[T any](f *follower, question func(*index) (T, error)) (T, error) {
	const attempts = 8
	for i := 1; ; i++ {
		answer, err := question(f.current())
		if !errors.Is(err, errChanged) || i == attempts {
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
		return old.decisions() > 0 && !slices.ContainsFunc(files, func(file logFile) bool { return file.Start == old.Start })
	}
	if slices.ContainsFunc(x.files, missing) {
		files, err = x.findFiles() // it may have been renamed as the folder was listed
	}
	for _, old := range x.files {
		f.gone[old.Start] = old.decisions()
	}
	for _, file := range files {
		delete(f.gone, file.Start)
	}
	x.files, x.err = files, err
	for i := range slices.Backward(files) {
		if files[i].unread {
			f.read(ctx, &files[i])
		}
	}
}

// findFiles returns the log's files, oldest first, each with what has been read of it under any name.
func (x *index) findFiles() (files []logFile, err error) {
	x.reader, err = x.reader.Follow(x.path)
	if info, statErr := os.Stat(x.path); errors.Is(statErr, fs.ErrNotExist) {
		err = fmt.Errorf("there is no file %s at the moment", x.path)
	} else if statErr == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not a regular file", x.path)
	}
	for _, found := range x.reader.Files {
		i := slices.IndexFunc(x.files, func(known logFile) bool {
			return known.Start == found.Start && (found.Start != audit.Start{} || known.Name == found.Name)
		})
		file := logFile{edited: new(atomic.Bool)}
		if i >= 0 && x.files[i].continuesIn(found) {
			file = x.files[i]
		} else if i >= 0 {
			x.edits++
		}
		if file.File, file.unread = found, file.unread || file.File != found; found.Size() > 0 {
			files = append(files, file)
		}
	}
	return files, err
}

// continuesIn reports whether what has been read still holds for the file as it is
// now. A file that has changed without growing, or being renamed, was edited.
func (f *logFile) continuesIn(now *audit.File) bool {
	return !f.edited.Load() && (now == f.File || now.Name != f.Name || now.Size() > f.Size())
}
