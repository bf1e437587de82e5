package audit

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// stamp ends the name of a rotated file, and sorts by age.
const stamp = "20060102T150405.000000000Z"

// A File is a log on disk that rotates by size, between lines. It is private to its user.
type File struct {
	path    string
	maxSize int64
	keep    int // rotated files; 0 keeps them all

	file *os.File
	info os.FileInfo
	size int64
	torn bool // the last line has no end
}

// OpenFile opens a log to append to it.
func OpenFile(path string, maxSize int64, keep int) (*File, error) {
	f := &File{path: path, maxSize: maxSize, keep: keep}
	return f, f.open()
}

func (f *File) open() error {
	file, err := os.OpenFile(f.path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	last := []byte("\n")
	if err == nil && info.Mode().IsRegular() && info.Mode().Perm() != 0o600 {
		err = file.Chmod(0o600)
	}
	if err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		_, err = file.ReadAt(last, info.Size()-1)
	}
	if err != nil {
		return errors.Join(err, file.Close())
	}
	err = f.release()
	f.file, f.info, f.size, f.torn = file, info, info.Size(), last[0] != '\n'
	return err
}

// Write appends whole lines.
func (f *File) Write(lines []byte) (written int, err error) {
	if now, err := os.Stat(f.path); err != nil || !os.SameFile(now, f.info) {
		if err := f.open(); err != nil { // someone moved or deleted the file
			return 0, err
		}
	}
	for written < len(lines) {
		next := f.fitting(lines[written:])
		if len(next) == 0 {
			if err := f.rotate(); err != nil {
				return written, err
			}
			continue
		}
		if f.torn {
			if _, err := f.write([]byte("\n")); err != nil {
				return written, err
			}
		}
		n, err := f.write(next)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

func (f *File) write(b []byte) (int, error) {
	n, err := f.file.Write(b)
	if f.size += int64(n); n > 0 {
		f.torn = b[n-1] != '\n'
	}
	return n, err
}

// fitting returns the lines that the file has room for. An empty file takes at least one.
func (f *File) fitting(lines []byte) []byte {
	room := max(f.maxSize-f.size, 0)
	if int64(len(lines)) <= room || !f.info.Mode().IsRegular() {
		return lines
	}
	end := bytes.LastIndexByte(lines[:room], '\n') + 1
	if end == 0 && f.size == 0 {
		end = bytes.IndexByte(lines, '\n') + 1
	}
	return lines[:end]
}

func (f *File) rotate() error {
	// Windows can't rename an open file. If a step fails, the log goes on in the file at path.
	closed := f.release()
	renamed := os.Rename(f.path, f.path+"."+time.Now().UTC().Format(stamp))
	if err := errors.Join(closed, renamed, f.open()); err != nil || f.keep == 0 {
		return err
	}
	entries, _ := os.ReadDir(filepath.Dir(f.path)) // what can't be pruned now is pruned next time
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool {
		suffix, ours := strings.CutPrefix(e.Name(), filepath.Base(f.path)+".")
		_, err := time.Parse(stamp, suffix)
		return !ours || err != nil
	})
	for _, old := range entries[:max(len(entries)-f.keep, 0)] {
		_ = os.Remove(filepath.Join(filepath.Dir(f.path), old.Name()))
	}
	return nil
}

// release closes the file without a sync, which would hold up the lines that are waiting.
func (f *File) release() error {
	file := f.file
	if f.file, f.info = nil, nil; file == nil {
		return nil
	}
	return file.Close()
}

// Close syncs the file to disk and closes it.
func (f *File) Close() error {
	if f.file != nil && f.info.Mode().IsRegular() {
		return errors.Join(f.file.Sync(), f.release())
	}
	return f.release()
}
