package console

import (
	"bytes"
	"math"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/lines"
	"signalbox/engine/routing"
	"signalbox/server/audit"
	"signalbox/server/judge"
)

// A tag is something true of a decision, which a chart counts and a filter asks for.
type tag struct{ kind, name string }

// The kinds of tag.
const (
	outcomeTag = "outcome"
	holdTag    = "hold"
	warningTag = "warning"
	ruleTag    = "rule"
	shadowTag  = "shadow" // the transition of a disagreement
	packTag    = "pack"
	digestTag  = "digest"
	contextTag = "context" // NAME=VALUE
	judgeTag   = "judge"   // what came of asking
)

var tagKinds = []string{outcomeTag, holdTag, warningTag, ruleTag, shadowTag, packTag, digestTag, contextTag, judgeTag}

// capturedTurn is the tag of a conversation whose text the log holds.
var capturedTurn = tag{kind: "captured"}

// A batch is some lines of a log, parsed on one core. Its offsets count from where the reading began.
type batch struct {
	found   []found
	tags    []tag // of each row in turn
	skipped int
	lost    int64
	end     int64

	head audit.Head // reused for each line
}

type found struct {
	row    row
	tags   int // how many it has
	shadow bool
}

func (b *batch) add(line lines.Line) {
	if !line.TooLong && !bytes.HasSuffix(line.Data, []byte("\n")) {
		if _, err := audit.Parse(line.Data); err != nil {
			return // it may still be being written
		}
	}
	b.end = line.Offset + int64(len(line.Data))
	h := &b.head
	if audit.ParseHead(line.Data, h) != nil {
		b.skipped++
		return
	}
	r := row{offset: line.Offset, length: len(line.Data), time: h.Time.UnixMilli(), id: keyOf(h.ID), request: keyOf(h.RequestID)}
	if parts := strings.Split(h.Traceparent, "-"); len(parts) > 1 {
		r.trace = keyOf(parts[1])
	}
	r.difficulty = math.NaN()
	if h.Difficulty != nil {
		r.difficulty = *h.Difficulty
	}
	if h.Kind() == audit.DecisionLine {
		before := len(b.tags)
		b.tags = appendTags(b.tags, h, bytes.Contains(line.Data, []byte(`,"capture":`)))
		b.found = append(b.found, found{row: r, tags: len(b.tags) - before})
	}
	if h.Gap != nil {
		b.lost += h.Gap.Lost
	}
	if h.Shadow != nil {
		b.tags = append(b.tags, tag{shadowTag, h.Shadow.Transition})
		b.found = append(b.found, found{row: r, tags: 1, shadow: true})
	}
}

// appendTags appends a decision's tags, with its outcome first.
func appendTags(tags []tag, h *audit.Head, captured bool) []tag {
	add := func(kind string, names ...string) {
		for _, name := range names {
			tags = append(tags, tag{kind, name})
		}
	}
	add(outcomeTag, h.Outcome)
	add(packTag, h.Pack)
	add(digestTag, h.Digest)
	add(ruleTag, h.Fired...)
	add(warningTag, h.Warnings...)
	var answer struct {
		Reasons []string `json:"reasons"`
	}
	if h.Outcome == routing.Hold && json.Unmarshal(h.Answer, &answer) == nil {
		add(holdTag, answer.Reasons...)
	}
	var context map[string]jsontext.Value
	if len(h.Context) > 0 && json.Unmarshal(h.Context, &context) == nil {
		for name, value := range context {
			if kind := value.Kind(); kind != '0' && kind != 'n' { // amounts seldom repeat, so they make no bars
				add(contextTag, name+"="+strings.Trim(string(value), `"`))
			}
		}
	}
	switch {
	case h.Judge == nil:
	case h.Judge.Disagreed():
		add(judgeTag, "disagreed")
	case h.Judge.Result == judge.Answered:
		add(judgeTag, "agreed")
	default:
		add(judgeTag, h.Judge.Result)
	}
	if captured && h.Contract == engine.Branch {
		tags = append(tags, capturedTurn)
	}
	return tags
}
