package audit

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"signalbox/rules"
)

// rotatedTime ends the name of a rotated file, and sorts by age.
const rotatedTime = "20060102T150405.000000000Z"

// A file is a stream on disk that rotates by size, between lines. It is private
// to its user. Other processes may write, move, empty or delete it at any time.
type file struct {
	stream
	Options
	path     string
	open     *os.File
	info     os.FileInfo    // of open
	head     *headFile      // nil for a device or a pipe, which is a plain stream
	packs    string         // the PacksFolder, if it has a head file
	unsaved  []rules.Opened // those that the last write failed to keep
	warnings rate.Sometimes
}

func openFile(path string, o Options) (*file, error) {
	f := &file{path: path, Options: o, warnings: rate.Sometimes{Interval: time.Minute}}
	if err := f.reopen(); err != nil || !f.info.Mode().IsRegular() {
		return f, err
	}
	head, err := openHeadFile(resolve(path))
	if err != nil {
		return nil, errors.Join(err, f.close())
	}
	f.head, f.packs = head, packsBeside(path)
	return f, nil
}

// resolve follows symbolic links, since all that belongs to a log lies beside the real file.
func resolve(path string) string {
	target, _ := filepath.EvalSymlinks(path) // it may not exist yet
	return cmp.Or(target, path)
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

// write keeps the packs that some records name, and then writes the records,
// under the lock that the processes which share the log all take.
func (f *file) write(records []*encoded, packs []rules.Opened) (whole int, err error) {
	if f.head == nil {
		return f.stream.write(records)
	}
	if len(packs) == 0 { // the log has not recovered until these are kept
		packs = f.unsaved
	}
	err = f.withLock(func() error { // so that of many hooks at once, only the first bundles a new pack
		if err := f.keep(packs); err != nil {
			f.unsaved = packs
			return err
		}
		f.unsaved = nil
		for {
			n, err := f.stream.write(f.rotateIfFull(records[whole:]))
			if whole += n; err != nil || whole == len(records) {
				return err
			}
		}
	})
	return whole, err
}

// withLock locks the head file, catches up with what other processes have written, and
// calls write. It then saves the last link there, and any gap that no line counts yet.
func (f *file) withLock(write func() error) (err error) {
	if err := lock(f.head.File); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, unlock(f.head.File)) }()
	saved, ownGap := f.head.load(), f.gap
	f.gap = f.gap.Plus(saved.Gap)
	err = f.catchUp(saved.Link)
	if err == nil {
		err = write()
	}
	if f.head.save(f.tip.last, f.gap) == nil {
		f.gap = Gap{}
	} else if f.gap != (Gap{}) {
		f.gap = ownGap // the head file still has the rest, and the log's last line has the link
	}
	return err
}

// catchUp finds the chain's tip, if another process has written, moved or emptied the log.
func (f *file) catchUp(saved Link) error {
	moved := saved.Seq > f.tip.last.Seq
	f.tip.last = later(f.tip.last, saved)
	info, err := os.Stat(f.path)
	if err != nil || f.open == nil || !os.SameFile(info, f.info) {
		if err := f.reopen(); err != nil {
			return err
		}
		info = f.info
	} else if info.Size() == f.size && f.size > 0 && !moved {
		return nil
	}
	f.size = 0 // until the tip is known
	found, err := readTip(f.open, info.Size())
	if err != nil {
		return err
	}
	// The latest link that is known wins, so that lines cut from the file's end are seen to be missing.
	found.last = later(f.tip.last, found.last)
	f.tip, f.size = found, info.Size()
	return nil
}

func later(known, other Link) Link {
	if known.Seq == 0 || other.Chain == known.Chain && other.Seq > known.Seq {
		return other
	}
	return known
}

// readTip reads more and more of a file's end, until it finds a link.
func readTip(r io.ReaderAt, size int64) (t tip, err error) {
	for window := int64(8 << 10); ; window *= 16 {
		t, window = tip{}, min(window, size)
		end := bufio.NewReader(io.NewSectionReader(r, size-window, window))
		for err = nil; err == nil; {
			var line []byte
			if line, err = end.ReadBytes('\n'); len(line) > 0 {
				t.advance(line)
			}
		}
		if !errors.Is(err, io.EOF) {
			return t, err
		}
		if t.last.linked() || window == size {
			return t, nil
		}
	}
}

// rotateIfFull rotates the file if it is full, and returns the first records, as many as fit.
// A file that can't be rotated takes them all, so that no line is lost.
func (f *file) rotateIfFull(records []*encoded) []*encoded {
	room := f.MaxSize - f.size
	for i, record := range records {
		room -= int64(record.Len() + maxLinkSize)
		switch {
		case room >= 0 || f.MaxSize == 0 || i == 0 && f.size == 0:
		case i > 0:
			return records[:i]
		case f.rotate():
			return f.rotateIfFull(records)
		default:
			return records
		}
	}
	return records
}

// rotate renames the file, starts another, and reports whether it could.
func (f *file) rotate() bool {
	target := resolve(f.path)
	closed := f.release() // Windows can't rename an open file
	err := errors.Join(closed, os.Rename(target, target+"."+time.Now().UTC().Format(rotatedTime)), f.catchUp(Link{}))
	if err == nil && f.size > 0 { // as with /dev/stdout, which follows its file
		f.MaxSize, err = 0, fs.ErrExist
	}
	if err != nil {
		f.warnings.Do(func() { f.Logger.Warn("the decision log could not be rotated", "error", err) })
	} else if f.Keep > 0 {
		prune(target, f.Keep)
	}
	return err == nil
}

// prune deletes all but the newest of the files that were rotated here. What it can't delete now, it will next time.
func prune(path string, keep int) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool {
		suffix, ours := strings.CutPrefix(e.Name(), filepath.Base(path)+".")
		_, err := time.Parse(rotatedTime, suffix)
		return !ours || err != nil
	})
	for _, old := range entries[:max(len(entries)-keep, 0)] {
		_ = os.Remove(filepath.Join(filepath.Dir(path), old.Name()))
	}
}

// release closes the log without a sync, which would hold up the lines that are waiting.
func (f *file) release() error {
	open := f.open
	f.open = nil
	if open == nil {
		return nil
	}
	return open.Close()
}

func (f *file) close() error {
	if f.head == nil {
		return f.release()
	}
	return errors.Join(f.head.Close(), f.release())
}
