// Package audit is the decision log: one JSON line for each decision, chained
// by hash, written and read back. A line is built from an allow-list. Unless
// capture is on, it holds no conversation text and no evidence reference.
package audit

import (
	"bytes"
	"errors"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/diff"
	"signalbox/server/judge"
)

// Format is the version of the log format that this build writes. It reads every earlier one.
const Format = 2

// MaxLine is the longest line that a reader takes: a captured request and its facts.
const MaxLine = 4 * engine.MaxDecisionBytes

// A Record is one line, read back.
type Record struct {
	Head
	Facts   jsontext.Value `json:"facts"`
	Capture jsontext.Value `json:"capture"`
}

// A Head is all of a record but its facts, which follow it on the line.
type Head struct {
	Format      int             `json:"format"`
	ID          string          `json:"id"`
	Time        time.Time       `json:"time"`
	Pack        string          `json:"pack,omitempty"`
	RequestID   string          `json:"requestId,omitempty"`
	Traceparent string          `json:"traceparent,omitempty"`
	Digest      string          `json:"digest"`
	Contract    engine.Contract `json:"contract"`
	Outcome     string          `json:"outcome"`
	Answer      jsontext.Value  `json:"answer"`
	Fired       []string        `json:"fired"`
	Warnings    []string        `json:"warnings,omitempty"`
	Error       string          `json:"error,omitempty"`
	Difficulty  *float64        `json:"difficulty,omitempty"`
	Referral    string          `json:"referral,omitempty"` // what the rules said of asking the judge, if there was one
	Judge       *judge.Opinion  `json:"judge,omitempty"`
	Shadow      *Shadow         `json:"shadow,omitempty"`
	Gap         *Gap            `json:"gap,omitempty"`
	Context     jsontext.Value  `json:"context,omitempty"` // an object of the values that the pack says to log
	Policy      string          `json:"policy,omitempty"`
	Words       string          `json:"words,omitempty"`
}

// A Shadow is the differing decision of a shadow pack.
type Shadow struct {
	Digest string `json:"digest"`
	diff.Change
}

// A Gap counts what could not be written since the line before.
type Gap struct {
	Lost    int64 `json:"lost,omitzero"`    // lines that no decision waited for
	Refused int64 `json:"refused,omitzero"` // decisions that were not given
}

// A Kind is what a line tells of.
type Kind int

// The kinds of line.
const (
	DecisionLine Kind = iota // in format 1, it may hold a Shadow too
	ShadowLine               // the Shadow of the earlier decision with its ID
	GapLine                  // a Gap
)

// Kind returns what the line tells of.
func (h *Head) Kind() Kind {
	switch {
	case h.Contract == "" && h.Shadow != nil:
		return ShadowLine
	case h.Contract == "" && h.Gap != nil:
		return GapLine
	}
	return DecisionLine
}

// Why a line can't be read. One is torn by a crash or a full disk.
var (
	ErrUnreadable = errors.New("the line is torn, or is not a log record")
	ErrNewer      = errors.New("the record's format is newer than this build")
)

// lenient takes all that a captured request may hold.
var lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// IsRecord reports whether a line starts as a record does.
func IsRecord(line []byte) bool {
	rest, opens := bytes.CutPrefix(trim(line), []byte("{"))
	return opens && bytes.HasPrefix(bytes.TrimSpace(rest), []byte(`"format"`))
}

// Parse reads one line, which the Record refers to. Its facts are checked when they are replayed.
func Parse(line []byte) (*Record, error) {
	r := new(Record)
	return r, r.Parse(line)
}

// Parse is the function Parse for a Record that is used again, line after line.
func (r *Record) Parse(line []byte) error {
	head, facts, ok := cutFacts(line)
	if !ok || mayHaveCapture(facts) {
		*r = Record{}
		return r.check(json.Unmarshal(trim(line), r, lenient))
	}
	r.Facts, r.Capture = facts, nil
	return r.parse(head)
}

// mayHaveCapture looks for the end of that key, since a search is quick only if its first byte is rare.
func mayHaveCapture(rest []byte) bool { return bytes.Contains(rest, []byte(`ure":`)) }

// ParseHead reads a line as far as its facts, for indexing a long log. It reuses the buffers of h.
func ParseHead(line []byte, h *Head) error {
	if head, _, ok := cutFacts(line); ok {
		return h.parse(head)
	}
	var r Record
	err := r.Parse(line)
	*h = r.Head
	return err
}

// cutFacts cuts a line that is as Signalbox wrote it, so that the facts, which are most of it, need not be scanned.
func cutFacts(line []byte) (head, rest []byte, ok bool) {
	line = trim(line)
	if _, at, linked := parseLink(line); linked {
		line = line[:at]
	} else if bytes.HasPrefix(line, []byte(`{"format":1,`)) && bytes.HasSuffix(line, []byte("}}")) {
		line = line[:len(line)-1]
	} else {
		return nil, nil, false
	}
	const key = `,"facts":`
	at := bytes.Index(line, []byte(key+"{"))
	if at < 0 || bytes.IndexByte(line, '\r') >= 0 { // lines that end in CR alone would pass for the first of them
		return nil, nil, false
	}
	return line[:at], line[at+len(key):], true
}

// parse reads a head that lacks its closing brace.
func (h *Head) parse(head []byte) error {
	b := lineBuffers.Get().(*buffers)
	defer lineBuffers.Put(b)
	b.line = append(append(b.line[:0], head...), '}')
	*h = Head{Answer: h.Answer[:0], Fired: h.Fired[:0]}
	return h.check(json.Unmarshal(b.line, h, lenient))
}

func (h *Head) check(err error) error {
	switch {
	case h.Format > Format:
		return ErrNewer
	case err != nil || h.Format < 1:
		return ErrUnreadable
	case h.Kind() == DecisionLine && h.Contract != engine.Routing && h.Contract != engine.Branch:
		return ErrUnreadable
	}
	return nil
}
