package audit

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"signalbox/engine/lines"
)

// Plain returns the bytes of r, unpacked if they are gzipped.
func Plain(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(r, 128<<10)
	start, _ := buffered.Peek(2) // an error comes again at the first read
	switch string(start) {
	case "\x1f\x8b":
		return gzip.NewReader(buffered)
	case "\xff\xfe", "\xfe\xff":
		return nil, errors.New("the file is in UTF-16; save it as UTF-8")
	}
	return buffered, nil
}

// OpenPlain opens a file, or standard input for "-", and unpacks it if it is gzipped.
func OpenPlain(name string) (io.ReadCloser, error) {
	file := io.NopCloser(os.Stdin)
	if name != "-" {
		var err error
		file, err = os.Open(name)
		if err != nil {
			return nil, err
		}
	}
	plain, err := Plain(file)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", name, err), file.Close())
	}
	return struct {
		io.Reader
		io.Closer
	}{plain, file}, nil
}

// rotated is what Signalbox or logrotate adds to the name of a log: a time, a number or a date, and perhaps .gz.
var rotated = regexp.MustCompile(`^([._-]\d[\dTZ._-]*)?(\.gz)?$`)

// Files returns those files of the log at a path that exist, rotated and gzipped ones too, oldest first.
func Files(path string) ([]string, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	entries, err := os.ReadDir(filepath.Dir(path))
	var names []string
	for _, e := range entries {
		if suffix, ours := strings.CutPrefix(e.Name(), filepath.Base(path)); ours && rotated.MatchString(suffix) && !e.IsDir() {
			names = append(names, filepath.Join(filepath.Dir(path), e.Name()))
		}
	}
	return Order(names), err
}

// Order sorts files of logs by their first lines, oldest first, since their
// names may not tell, and drops any that is given twice, and the PacksFolder
// that a glob brings along. Those that don't start with a record, or can be read
// only once, come last and keep their order.
func Order(names []string) []string {
	var starts []fileStart
	began := map[string]time.Time{} // by chain
	for _, name := range names {
		s := startOf(name)
		if filepath.Base(name) == PacksFolder || slices.ContainsFunc(starts, func(other fileStart) bool { return os.SameFile(s.info, other.info) }) {
			continue
		}
		if at, seen := began[s.chain]; !seen || s.time.Before(at) {
			began[s.chain] = s.time
		}
		starts = append(starts, s)
	}
	for i, s := range starts {
		if s.chain != "" { // within a chain the numbers decide, since a clock can go back
			starts[i].time = began[s.chain]
		}
	}
	slices.SortStableFunc(starts, func(a, b fileStart) int {
		return cmp.Or(a.time.Compare(b.time), cmp.Compare(a.chain, b.chain), cmp.Compare(a.seq, b.seq))
	})
	names = make([]string, len(starts))
	for i, s := range starts {
		names[i] = s.name
	}
	return names
}

type fileStart struct {
	link
	name string
	info os.FileInfo
	time time.Time
}

var never = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)

// startOf reads a file's first record. Whoever reads the rest reports any error.
func startOf(name string) fileStart {
	s := fileStart{name: name, time: never}
	s.info, _ = os.Stat(name)
	if name == "-" || s.info == nil || !s.info.Mode().IsRegular() {
		return s
	}
	file, err := OpenPlain(name)
	if err != nil {
		return s
	}
	defer func() { _ = file.Close() }()
	scanner := bufio.NewScanner(file)
	scanner.Buffer(nil, MaxLine)
	for tries := 0; tries < 10 && scanner.Scan(); tries++ { // the first may be torn
		var h Head
		if line := bytes.TrimSpace(scanner.Bytes()); ParseHead(line, &h) == nil {
			s.time = h.Time
			if l, _, ok := parseLink(line); ok {
				s.link = l
			}
			break
		}
	}
	return s
}

// Map is [lines.Map] over the files of logs, oldest first. Emit is told which file each batch is of.
func Map[T any](names []string, work func(*T, lines.Line), emit func(name string, batch *T) error) error {
	for _, name := range Order(names) {
		file, err := OpenPlain(name)
		if err != nil {
			return err
		}
		err = lines.Map(file, MaxLine, work, func(batch *T) error { return emit(name, batch) })
		if err := errors.Join(err, file.Close()); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}
