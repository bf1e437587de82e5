// Package audit is the decision log: one line of JSON for each decision,
// chained by hash.
//
// A [Writer] turns each decision into a [Record], and a [Reader] gives the
// records back. The packs that gave the answers are kept beside the log, so
// that a record can be replayed, and [Verify] can check both the chain and the
// answers. Unless capture is on, a record holds no private text.
//
// To follow a decision into the log, read entry.go (its record), batch.go (its wait
// for the disk), chain.go (its link) and file.go (locking and rotation). To follow it
// out, read reader.go, store.go (its pack), replay.go and verify.go. What is needed
// only for the logs of earlier releases is in formats.go.
package audit

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/diff"
	"signalbox/server/judge"
)

// Format is the version of the log format that this build writes. It reads every earlier one.
const Format = 2

// EngineRevision rises with each release whose fixes can change an answer under the same pack.
const EngineRevision = 2

// MaxLine is the longest line that a reader takes: a captured request and its facts.
const MaxLine = 4 * engine.MaxDecisionBytes

// A Record is one line of a log. docs/auditing.md describes each field.
type Record struct {
	Format      int       `json:"format"`
	ID          string    `json:"id,omitzero"`
	Time        time.Time `json:"time,omitzero"`
	Pack        string    `json:"pack,omitzero"` // as the service names it; empty for the main pack
	RequestID   string    `json:"requestId,omitzero"`
	Traceparent string    `json:"traceparent,omitzero"`

	// What decided.
	Digest   string            `json:"digest,omitzero"`
	Baseline string            `json:"baseline,omitzero"` // the digest of the baseline in service
	Notes    map[string]string `json:"notes,omitempty"`   // of the pack's bundle
	Engine   int               `json:"engine,omitzero"`   // its EngineRevision

	// What was decided.
	Contract   engine.Contract `json:"contract,omitzero"`
	Codec      string          `json:"codec,omitzero"`
	Outcome    string          `json:"outcome,omitzero"`
	Answer     jsontext.Value  `json:"answer,omitzero"`
	Fired      []string        `json:"fired,omitzero"`
	Error      string          `json:"error,omitzero"`
	Difficulty *float64        `json:"difficulty,omitzero"`
	Turn       Turn            `json:"turn,omitzero"`     // see TurnOf
	Referral   string          `json:"referral,omitzero"` // what the rules said of asking the judge, if there was one
	Judge      *judge.Opinion  `json:"judge,omitzero"`
	Warnings   []string        `json:"warnings,omitempty"`

	// What was asked.
	Context jsontext.Value `json:"context,omitzero"` // the values that the pack says to log
	Policy  string         `json:"policy,omitzero"`
	Words   string         `json:"words,omitzero"`
	Facts   jsontext.Value `json:"facts,omitzero"`
	Capture jsontext.Value `json:"capture,omitzero"`

	// The two kinds of line that are not decisions.
	Shadow *Shadow `json:"shadow,omitzero"`
	Gap    Gap     `json:"gap,omitzero"`

	Link
}

// A Turn is what a decision of branch choice says besides its group, in one shape for every form of answer.
type Turn struct {
	Category string   `json:"category,omitzero"`
	Score    *float64 `json:"score,omitzero"` // of the stage before the turn, if there was evidence
	// Who ran that stage. Each is empty if it is unknown.
	StageCategory string `json:"stageCategory,omitzero"`
	StageGroup    string `json:"stageGroup,omitzero"`
}

// A Shadow is how a shadow pack disagreed with the earlier decision that has the record's ID.
type Shadow struct {
	Digest string `json:"digest"`
	diff.Change
}

// A Gap counts what could not be written since the line before.
type Gap struct {
	Lost    int64 `json:"lost,omitzero"`    // lines that no decision waited for
	Refused int64 `json:"refused,omitzero"` // decisions that were not given
}

// Plus returns the sum of two gaps.
func (g Gap) Plus(other Gap) Gap { return Gap{g.Lost + other.Lost, g.Refused + other.Refused} }

// IsDecision reports whether the record is of a decision, and not of a Shadow or a Gap alone.
func (r *Record) IsDecision() bool { return r.Contract != "" }

// Brief returns a copy to show or to keep. It lacks the capture and, but for a launch's few, the facts.
func (r *Record) Brief() Record {
	brief := *r
	brief.Answer, brief.Facts, brief.Capture = r.Answer.Clone(), nil, nil
	if r.Contract == engine.Launch {
		brief.Facts = r.Facts.Clone()
	}
	return brief
}

// Why a line can't be read.
var (
	ErrUnreadable = errors.New("the line is torn, or is not a log record")
	ErrUnlinked   = fmt.Errorf("%w: it has no link to a chain", ErrUnreadable)
	ErrNewer      = errors.New("the record's format is newer than this build")
)

// lenient takes all that a captured request may hold.
var lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// Parse reads one line, of any format.
func Parse(line []byte) (*Record, error) {
	r := new(Record)
	return r, r.parse(line)
}

// parse reads a line into r, and uses the memory of r's answer and facts again.
func (r *Record) parse(line []byte) error {
	*r = Record{Answer: r.Answer[:0], Facts: r.Facts[:0]}
	err := json.Unmarshal(trim(line), r, lenient)
	if len(r.Answer) == 0 {
		r.Answer = nil
	}
	if len(r.Facts) == 0 {
		r.Facts = nil
	}
	switch {
	case r.Format > Format:
		return ErrNewer
	case err != nil || r.Format < 1 || !r.IsDecision() && r.Shadow == nil && r.Gap == Gap{}:
		*r = Record{}
		return ErrUnreadable
	}
	r.upgrade()
	if !r.linked() && !r.beforeChains() {
		return ErrUnlinked
	}
	return nil
}

// IsRecord tells a record, even a torn one, from other JSON such as a request: it has a number for its format.
func IsRecord(line []byte) bool {
	if bytes.HasPrefix(line, []byte(`{"format":2,`)) { // so most lines are not decoded twice
		return true
	}
	var start struct {
		Format int `json:"format"`
	}
	_ = json.Unmarshal(trim(line), &start, lenient) // of a torn line, it reads what comes before the tear
	return start.Format != 0
}

// trim takes off what an editor or a transfer may have put round a line.
func trim(line []byte) []byte { return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))) }
