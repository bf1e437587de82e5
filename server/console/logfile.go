package console

import (
	"bufio"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
)

// openingBytes reaches past the first line's id and time, which stay with a
// file's content when it is renamed, copied or compressed.
const openingBytes = 256

var errRotated = errors.New("the log is being rotated")

// A logFile is what has been read of one file of a log. Its slices only grow,
// so a copy stays valid while the follower reads on.
type logFile struct {
	path    string
	info    fs.FileInfo
	opening string
	unread  bool // it may hold more
	err     error

	rows    []row
	shadows []row // disagreements, which belong to the decision with their id
	offset  int64 // how far its content has been read
	lost    int64 // lines that the service says it could not write
	skipped int   // lines that hold no record
}

// open opens the file that was indexed, unless another has taken its name.
func (f *logFile) open() (*content, error) {
	c, err := openContent(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errRotated
	case err == nil && c.opening != f.opening:
		return nil, errors.Join(errRotated, c.Close())
	}
	return c, err
}

// A content is the lines of a file, which may be compressed, read from the top down.
type content struct {
	file       *os.File
	reader     *bufio.Reader
	compressed bool
	opening    string
	offset     int64
}

func openContent(path string) (*content, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	c := &content{file: file, reader: bufio.NewReader(file)}
	if magic, _ := c.reader.Peek(2); string(magic) == "\x1f\x8b" {
		plain, err := gzip.NewReader(c.reader)
		if err != nil {
			return nil, errors.Join(&fs.PathError{Op: "read", Path: path, Err: err}, file.Close())
		}
		c.reader, c.compressed = bufio.NewReader(plain), true
	}
	opening, _ := c.reader.Peek(openingBytes) // a file may be shorter, and a fault shows when it is read
	c.opening = string(opening)
	return c, nil
}

func (c *content) Read(p []byte) (int, error) {
	n, err := c.reader.Read(p)
	c.offset += int64(n)
	return n, err
}

func (c *content) Close() error { return c.file.Close() }

// skipTo moves on to an offset.
func (c *content) skipTo(offset int64) error {
	gap := offset - c.offset
	c.offset = offset
	if c.compressed || gap <= int64(c.reader.Buffered()) {
		_, err := c.reader.Discard(int(gap))
		return err
	}
	c.reader.Reset(c.file)
	_, err := c.file.Seek(offset, io.SeekStart)
	return err
}

// line returns the line of a row, which lies after any that was read before.
func (c *content) line(r *row) ([]byte, error) {
	line := make([]byte, r.length)
	err := c.skipTo(r.offset)
	if err == nil {
		_, err = io.ReadFull(c, line)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errRotated // it has just been emptied
	}
	return line, err
}
