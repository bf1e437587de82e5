package history

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"signalbox/engine/text"
)

// A Reader turns files into conversations, one file at a time. A resumed or
// forked conversation repeats an earlier one, so the Reader remembers the ids
// of what it has read. It is not safe for concurrent use.
type Reader struct {
	// Words is a pack's vocabulary, whose wrappers tell a harness's messages from the person's. It is required.
	Words *text.Vocabulary
	// Since, if it is not zero, makes earlier turns and calls Old.
	Since time.Time
	// MaxText, if it is not zero, is how many bytes are kept of each text in a message: its start and its end.
	MaxText int
	// Progress, if it is not nil, is told how many of the files' bytes Read has read. Any goroutine may call it.
	Progress func(done, total int64)

	Summary
	seen map[fingerprint]struct{}
}

// A Summary counts what a Reader has read, and what it has passed over.
type Summary struct {
	Files           int `json:"files"`           // in a harness's format
	OtherFiles      int `json:"otherFiles"`      // in none that is known
	UnreadableFiles int `json:"unreadableFiles"` // and folders
	TornLines       int `json:"tornLines"`
	UnknownRecords  int `json:"unknownRecords"`
	RepeatedCalls   int `json:"repeatedCalls"`  // which another file had too
	ShortenedTexts  int `json:"shortenedTexts"` // which were over MaxText
}

// Read gives each the conversations in some files and folders, but for those with nothing new.
// Each may keep them. Read fails if each does, or if one of the paths itself can't be read.
func (r *Reader) Read(paths []string, each func(*Conversation) error) error {
	files, err := find(paths, &r.Summary)
	if err != nil {
		return err
	}
	m := &meter{report: r.Progress}
	for _, f := range files {
		m.total += f.size
	}
	for i, listed := 0, len(files); i < len(files); i++ {
		f, before := files[i], r.Summary
		end := m.done + f.size
		conversations, err := r.open(f.path, m)
		if m.done = end; err != nil && slices.Contains(paths, f.path) {
			return err
		} else if err != nil {
			r.UnreadableFiles++
		}
		// A file that opens in the middle of a turn may repeat the end of a larger one, which has the whole
		// turn. So it is read again after the others. A pipe, whose size is 0, can't be.
		if i < listed && f.size > 0 && slices.ContainsFunc(conversations, func(b *builder) bool { return b.Opening != nil }) {
			files, r.Summary, m.done = append(files, f), before, end-f.size
			continue
		}
		if err := r.give(conversations, each); err != nil {
			return err
		}
	}
	return nil
}

// ReadStream is Read for the content of one file. The name becomes the conversations' Path.
func (r *Reader) ReadStream(name string, in io.Reader, each func(*Conversation) error) error {
	conversations, err := r.parse(name, in)
	if err != nil {
		return err
	}
	return r.give(conversations, each)
}

// Recognises reports whether the start of a file is in one of the harnesses' formats.
func Recognises(in io.Reader) bool {
	format, _, _, _ := recognise(in)
	return format != nil
}

func (r *Reader) open(path string, m *meter) ([]*builder, error) {
	in, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = in.Close() }()
	m.Reader = in
	return r.parse(path, m)
}

func (r *Reader) parse(path string, in io.Reader) ([]*builder, error) {
	format, rest, skipped, err := recognise(in)
	if err != nil {
		return nil, err
	}
	if format == nil {
		r.OtherFiles++
		return nil, nil
	}
	r.Files++
	r.UnknownRecords += skipped
	f := &file{reader: r, path: path, harness: format.harness}
	if err := format.read(f, rest); err != nil {
		return nil, err
	}
	return f.conversations, nil
}

func (r *Reader) give(built []*builder, each func(*Conversation) error) error {
	for _, b := range built {
		if c := b.Conversation; r.markOld(&c) {
			if err := each(&c); err != nil {
				return err
			}
		}
	}
	return nil
}

// markOld marks the turns and calls that are not to be counted, and reports whether any are left.
func (r *Reader) markOld(c *Conversation) (anyNew bool) {
	for call := range c.Calls {
		if call.Old = r.repeats(call.id); call.Old {
			r.RepeatedCalls++
		}
	}
	for i := range c.Turns {
		t := &c.Turns[i]
		// A copy may give a message a new id, but its reply keeps the provider's.
		repeated := r.repeats(t.identity())
		if len(t.Calls) > 0 {
			repeated = t.Calls[0].Old
		}
		t.Old = repeated || t.At.Before(r.Since)
		anyNew = anyNew || !t.Old
	}
	for call := range c.Calls {
		call.Old = call.Old || call.At.Before(r.Since)
		anyNew = anyNew || !call.Old
	}
	return anyNew
}

// identity is the turn's id or, where the harness keeps none from copy to copy, its time.
func (t *Turn) identity() string {
	if t.id == "" && !t.At.IsZero() {
		return fmt.Sprint(t.At.UnixNano())
	}
	return t.id
}

// A fingerprint stands for an id. At this length one takes eight bytes in a map,
// and among ten million the chance that any two are the same is under one in a thousand.
type fingerprint [7]byte

// repeats reports whether an id was seen before, and remembers it.
func (r *Reader) repeats(id string) bool {
	if id == "" {
		return false
	}
	if r.seen == nil {
		r.seen = map[fingerprint]struct{}{}
	}
	sum, before := sha256.Sum256([]byte(id)), len(r.seen)
	r.seen[fingerprint(sum[:])] = struct{}{}
	return len(r.seen) == before
}

// A meter reports how much of all the files has been read.
type meter struct {
	io.Reader
	done, total int64
	report      func(done, total int64)
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	if m.done += int64(n); m.report != nil {
		m.report(min(m.done, m.total), m.total)
	}
	return n, err
}
