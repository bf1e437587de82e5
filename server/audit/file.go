package audit

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"
)

// stamp ends the name of a rotated file, and sorts by age.
const stamp = "20060102T150405.000000000Z"

// A file is a log on disk that rotates by size, between lines. It is private to
// its user. Other processes may write, move, empty or delete it at any time.
type file struct {
	stream
	Options
	path string
	open *os.File
	info os.FileInfo // of open

	warnings rate.Sometimes

	// state is a hidden file beside the log that holds the last link, so that
	// the chain outlives any one file. Writers take turns by locking it.
	state *os.File
}

func openFile(path string, o Options) (*file, error) {
	f := &file{path: path, Options: o, warnings: rate.Sometimes{Interval: time.Minute}}
	err := f.reopen()
	if err != nil || !f.info.Mode().IsRegular() {
		return f, err
	}
	target, err := filepath.EvalSymlinks(path)
	if err == nil {
		f.state, err = os.OpenFile(filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".head"), os.O_RDWR|os.O_CREATE, 0o600)
	}
	if err == nil {
		_, err = f.write(nil)
	}
	if err != nil {
		return nil, errors.Join(err, f.close())
	}
	return f, nil
}

// reopen opens whatever is at the path now.
func (f *file) reopen() error {
	open, err := os.OpenFile(f.path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	info, err := open.Stat()
	if err == nil && info.Mode().IsRegular() && info.Mode().Perm() != 0o600 {
		err = open.Chmod(0o600)
	}
	if err != nil {
		return errors.Join(err, open.Close())
	}
	err = f.release()
	f.open, f.out, f.info = open, open, info
	return err
}

func (f *file) write(lines [][]byte) (whole int, err error) {
	if f.state == nil { // a device or a pipe
		return f.stream.write(lines)
	}
	if err := lock(f.state); err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, unlock(f.state)) }()
	if err := f.catchUp(); err != nil {
		return 0, err
	}
	for whole < len(lines) && err == nil {
		next := lines[whole:]
		if n := f.fitting(next); n > 0 {
			next = next[:n]
		} else if err := f.rotate(); err == nil {
			continue
		} else if err := f.catchUp(); err != nil { // a file that can't be rotated grows, and no line is lost
			return whole, err
		}
		var n int
		n, err = f.stream.write(next)
		whole += n
	}
	if whole > 0 {
		var buffer [maxLinkSize]byte
		// If this fails, the log's own last line still says where the chain is.
		_, _ = f.state.WriteAt(f.tip.last.appendEnd(f.tip.last.appendStart(buffer[:0])), 0)
	}
	return whole, err
}

// fitting returns how many lines the file has room for. An empty file takes at least one.
func (f *file) fitting(lines [][]byte) int {
	room := f.MaxSize - f.size
	for i, line := range lines {
		room -= int64(len(line) + maxLinkSize)
		if room < 0 && f.MaxSize > 0 && (i > 0 || f.size > 0) {
			return i
		}
	}
	return len(lines)
}

// rotate renames the file, or the one that a symbolic link leads to, and starts another.
func (f *file) rotate() error {
	target, err := filepath.EvalSymlinks(f.path)
	if err == nil {
		closed := f.release() // Windows can't rename an open file
		err = errors.Join(closed, os.Rename(target, target+"."+time.Now().UTC().Format(stamp)), f.catchUp())
	}
	if err == nil && f.size > 0 { // as with /dev/stdout, which follows its file
		f.MaxSize, err = 0, fs.ErrExist
	}
	if err != nil {
		f.warnings.Do(func() { f.Logger.Warn("the decision log could not be rotated", "error", err) })
		return err
	}
	if f.Keep > 0 {
		prune(target, f.Keep)
	}
	return nil
}

// prune deletes all but the newest of the files that were rotated here. What it can't delete now, it will next time.
func prune(path string, keep int) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool {
		suffix, ours := strings.CutPrefix(e.Name(), filepath.Base(path)+".")
		_, err := time.Parse(stamp, suffix)
		return !ours || err != nil
	})
	for _, old := range entries[:max(len(entries)-keep, 0)] {
		_ = os.Remove(filepath.Join(filepath.Dir(path), old.Name()))
	}
}

// release closes the file without a sync, which would hold up the lines that are waiting.
func (f *file) release() error {
	open := f.open
	f.open = nil
	if open == nil {
		return nil
	}
	return open.Close()
}

// close syncs the file to disk and closes it.
func (f *file) close() (err error) {
	if f.state != nil && f.open != nil {
		err = f.open.Sync()
	}
	if f.state != nil {
		err = errors.Join(err, f.state.Close())
	}
	return errors.Join(err, f.release())
}
