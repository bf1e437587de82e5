package audit

import (
	"io"
	"log/slog"
)

// A File is a log's path and limits, for New.
type File struct {
	io.WriteCloser
	path    string
	maxSize int64
	keep    int
}

// OpenFile is replaced by Open.
func OpenFile(path string, maxSize int64, keep int) (*File, error) {
	f, err := openFile(path, Options{})
	if err != nil {
		return nil, err
	}
	return &File{nil, path, maxSize, keep}, f.close()
}

// New is replaced by Open and Stream.
func New(out io.WriteCloser, capture bool, logger *slog.Logger) *Log {
	o := Options{Capture: capture, Logger: logger, BestEffort: true}
	if f, ok := out.(*File); ok {
		o.MaxSize, o.Keep = f.maxSize, f.keep
		l, _ := Open(f.path, o)
		return l
	}
	return Stream(out, o)
}

// Write is replaced by Append.
func (l *Log) Write(e *Entry) { l.Append(e) }
