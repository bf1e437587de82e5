// Package audit is the decision log: one JSON line for each decision, written
// and read back. A line is built from an allow-list. Unless capture is on, it
// holds no conversation text and no evidence reference.
package audit

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/diff"
	"signalbox/engine/lines"
	"signalbox/engine/routing"
)

// Format is the version of the log format that this build writes.
const Format = 1

// MaxLine is the longest line that a reader takes: a captured request and its facts.
const MaxLine = 4 * engine.MaxDecisionBytes

// An Entry is a decision that is to be logged.
type Entry struct {
	ID       string
	Time     time.Time
	Decision *engine.Decision
	Shadow   *Shadow // set if a shadow pack disagreed
	Body     []byte  // the request, which is written only under capture
}

// A Shadow is the differing decision of a shadow pack.
type Shadow struct {
	Digest string `json:"digest"`
	diff.Change
}

// A Record is one line, read back.
type Record struct {
	Head
	Facts   jsontext.Value `json:"facts"`
	Capture jsontext.Value `json:"capture"`
}

// A Head is all of a record but its facts, which come last on the line.
type Head struct {
	Format   int             `json:"format"`
	ID       string          `json:"id"`
	Time     time.Time       `json:"time"`
	Digest   string          `json:"digest"`
	Contract engine.Contract `json:"contract"`
	Outcome  string          `json:"outcome"`
	Answer   jsontext.Value  `json:"answer"`
	Fired    []string        `json:"fired"`
	Error    string          `json:"error,omitempty"`
	Shadow   *Shadow         `json:"shadow,omitempty"`
	Policy   string          `json:"policy,omitempty"`
	Words    string          `json:"words,omitempty"`
}

const (
	factsKey   = `,"facts":`
	captureKey = `,"capture":`
)

// appendLine appends the entry as a line, using scratch for its facts.
func (e *Entry) appendLine(b []byte, scratch *[]byte, capture bool) []byte {
	d := e.Decision
	member := func(key, value string) { b, _ = jsontext.AppendQuote(append(b, key...), value) }
	b = strconv.AppendInt(append(b, `{"format":`...), Format, 10)
	member(`,"id":`, e.ID)
	b = e.Time.UTC().AppendFormat(append(b, `,"time":"`...), time.RFC3339Nano)
	member(`","digest":`, d.Digest())
	member(`,"contract":`, string(d.Contract))
	member(`,"outcome":`, d.Outcome())
	b = append(d.AppendJSON(append(b, `,"answer":`...)), `,"fired":[`...)
	separator := ""
	for firing := range d.Fired() {
		member(separator, firing.Rule.ID)
		separator = ","
	}
	b = append(b, ']')
	if cause := d.Cause(); cause != "" {
		member(`,"error":`, cause)
	}
	if e.Shadow != nil {
		b = append(append(b, `,"shadow":`...), lines.Encode(e.Shadow)...)
	}
	recording := d.Record((*scratch)[:0])
	if recording.Policy != "" {
		member(`,"policy":`, recording.Policy)
	}
	if recording.Words != "" {
		member(`,"words":`, recording.Words)
	}
	if recording.Facts != nil {
		b, *scratch = append(append(b, factsKey...), recording.Facts...), recording.Facts
		if capture {
			b, _ = jsontext.AppendFormat(append(b, captureKey...), e.Body[bytes.IndexByte(e.Body, '{'):], jsontext.AllowDuplicateNames(true)) // it was valid
		}
	}
	return append(b, "}\n"...)
}

// ErrUnreadable is a line that is not a whole record, as after a crash or a full disk.
var ErrUnreadable = errors.New("the line is torn, or is not a log record")

// IsRecord reports whether a line starts as a record does.
func IsRecord(line []byte) bool { return recordStart.Match(line) }

var recordStart = regexp.MustCompile(`^\x{FEFF}?\s*\{\s*"format"`)

// Parse reads one line, which the Record refers to. Its facts are checked when they are replayed.
func Parse(line []byte) (*Record, error) {
	r := new(Record)
	head, facts, found := bytes.Cut(bytes.TrimSpace(line), []byte(factsKey))
	if facts, closed := bytes.CutSuffix(facts, []byte("}}")); found && closed && !bytes.Contains(facts, []byte(captureKey)) {
		line, r.Facts = append(slices.Clip(head), '}'), facts[:len(facts)+1] // so that they are scanned only once
	}
	return r, r.check(json.Unmarshal(line, r, jsontext.AllowDuplicateNames(true)))
}

// ParseHead reads a line as far as its facts, for indexing a long log. It
// reuses the buffers of h, and writes over the line.
func ParseHead(line []byte, h *Head) error {
	if !bytes.HasSuffix(bytes.TrimSpace(line), []byte("}")) {
		return ErrUnreadable
	}
	if i := bytes.Index(line, []byte(factsKey)); i >= 0 {
		line = append(line[:i], '}')
	}
	*h = Head{Answer: h.Answer[:0], Fired: h.Fired[:0]}
	return h.check(json.Unmarshal(line, h, jsontext.AllowDuplicateNames(true)))
}

func (h *Head) check(err error) error {
	switch {
	case h.Format > Format:
		return fmt.Errorf("the record is of format %d, which is newer than this build", h.Format)
	case err != nil || h.Format < 1 || h.Contract != engine.Routing && h.Contract != engine.Branch:
		return ErrUnreadable
	}
	return nil
}

// Request returns the request that the record holds, if it is enough for each
// of the engines to answer. Nothing is guessed.
func (r *Record) Request(engines ...*engine.Engine) (engine.Request, error) {
	if r.Outcome == routing.Invalid {
		return engine.Invalid(r.Contract, r.Error), nil
	}
	if r.Capture != nil {
		var facts struct {
			Now int64 `json:"now"`
		}
		err := json.Unmarshal(r.Facts, &facts)
		return engine.Parse(r.Contract, r.Capture, facts.Now, r.Policy), err
	}
	recording := engine.Recording{Contract: r.Contract, Policy: r.Policy, Words: r.Words, Facts: r.Facts}
	for _, e := range engines[1:] {
		if err := e.CanReplay(recording); err != nil {
			return engine.Request{}, err
		}
	}
	return engines[0].Replay(recording)
}

// Decoder returns a function for [diff.Differ.Read] that takes both log records
// and requests. A routing request with no time of its own gets now.
func Decoder(now int64, engines ...*engine.Engine) func([]byte) (engine.Request, error) {
	return func(line []byte) (engine.Request, error) {
		if !IsRecord(line) {
			return engine.ParseLine("", line, now, ""), nil
		}
		record, err := Parse(line)
		if err != nil {
			return engine.Request{}, err
		}
		return record.Request(engines...)
	}
}
