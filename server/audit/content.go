package audit

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"signalbox/engine/lines"
)

// A File is one file of a log, as it was when a Reader looked at it.
type File struct {
	Name  string
	Start Start

	info   os.FileInfo
	opened bool         // so its Start is known
	length func() int64 // of its content, unpacked
}

// A Start tells a file by its first record, and so stays with the content when
// that is renamed, copied or compressed. It is zero if there is no record near the top.
type Start struct {
	ID, Chain string
	Seq       int64
	Time      time.Time
}

// inspectFile reads the size and the first record of a file. If known, which may be nil, is up to date, it returns that.
func inspectFile(name string, known *File) *File {
	f := &File{Name: name}
	if name != "-" {
		f.info, _ = os.Stat(name)
	}
	if f.Size() == 0 { // it may be a pipe, which can be read only once
		return f
	}
	if known != nil && known.opened && os.SameFile(known.info, f.info) && known.info.Size() == f.info.Size() && known.info.ModTime().Equal(f.info.ModTime()) {
		return known
	}
	f.length = sync.OnceValue(f.measure)
	content, err := f.Open()
	if err != nil {
		return f
	}
	defer func() { _ = content.Close() }()
	f.opened = true
	for range 10 { // the first line may be torn
		line, _ := content.Line()
		if r, err := Parse(line); err == nil {
			f.Start = Start{r.ID, r.Chain, r.Seq, r.Time.UTC()}
			break
		}
	}
	return f
}

// Size returns the file's size on disk. It is 0 for what is not a regular file.
func (f *File) Size() int64 {
	if f.info == nil || !f.info.Mode().IsRegular() {
		return 0
	}
	return f.info.Size()
}

func (f *File) measure() int64 {
	content, err := f.Open()
	if err != nil {
		return 0
	}
	defer func() { _ = content.Close() }()
	if content.seekable {
		return f.Size()
	}
	n, _ := io.Copy(io.Discard, content) // only what can be read counts
	return n
}

// A Content is the JSON Lines of a file, which is read from the top down.
type Content struct {
	name     string
	file     *os.File
	reader   *bufio.Reader
	archive  *archive // nil unless the file is gzipped
	seekable bool     // an offset in the content is the same in the file
	offset   int64
}

// Open opens the file. It unpacks gzip, and puts pretty-printed records back on a line each.
func (f *File) Open() (c *Content, err error) {
	c = &Content{name: f.Name, file: os.Stdin}
	if f.Name != "-" {
		if c.file, err = os.Open(f.Name); err != nil {
			return nil, err
		}
	}
	raw := bufio.NewReader(c.file)
	var text io.Reader = raw
	switch magic, _ := raw.Peek(2); string(magic) { // an error comes again at the next read
	case "\x1f\x8b":
		c.archive = new(archive)
		c.archive.Reader, c.archive.err = gzip.NewReader(raw)
		text = c.archive
	case "\xff\xfe", "\xfe\xff":
		return nil, errors.Join(fmt.Errorf("%s: the file is in UTF-16; save it as UTF-8", f.Name), c.Close())
	}
	if text, err = lines.Unfold(text); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", f.Name, err), c.Close())
	}
	_, asItWas := text.(*bufio.Reader)
	c.reader, c.seekable = bufio.NewReader(text), asItWas && c.archive == nil
	return c, nil
}

// An archive is gzipped content that ends where it is damaged, so that the lines before are still read.
type archive struct {
	*gzip.Reader
	err error
}

func (a *archive) Read(p []byte) (n int, _ error) {
	if a.err == nil {
		n, a.err = a.Reader.Read(p)
	}
	if a.err != nil {
		return n, io.EOF
	}
	return n, nil
}

// Damage says why the content ended early, if it did.
func (c *Content) Damage() error {
	if c.archive == nil || c.archive.err == nil || errors.Is(c.archive.err, io.EOF) {
		return nil
	}
	return fmt.Errorf("%s is cut short or corrupt (%w), and was read only that far", c.name, c.archive.err)
}

func (c *Content) Read(p []byte) (int, error) {
	n, err := c.reader.Read(p)
	c.offset += int64(n)
	return n, err
}

// SkipTo moves on to an offset, which is no earlier than what has been read.
func (c *Content) SkipTo(offset int64) error {
	ahead := offset - c.offset
	c.offset = offset
	if !c.seekable || ahead <= int64(c.reader.Buffered()) {
		_, err := c.reader.Discard(int(ahead))
		return err
	}
	c.reader.Reset(c.file)
	_, err := c.file.Seek(offset, io.SeekStart)
	return err
}

// Line reads the next line.
func (c *Content) Line() (line []byte, err error) {
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull) && len(line) <= MaxLine; {
		var piece []byte
		piece, err = c.reader.ReadSlice('\n')
		line = append(line, piece...)
	}
	c.offset += int64(len(line))
	if errors.Is(err, io.EOF) && len(line) > 0 {
		return line, nil
	}
	return line, err
}

// Close closes the file, unless it is standard input.
func (c *Content) Close() error {
	if c.file == os.Stdin {
		return nil
	}
	return c.file.Close()
}
