package console

import (
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/contract"
	"signalbox/engine/text"
)

// A conversation can run to megabytes, and these keep it to what a page can show.
const (
	maxSpans     = 2000 // of a turn
	maxSpanChars = 1200
	maxTerms     = 8 // of a signal
)

// An explanation is a decision with all that the page shows of it.
type explanation struct {
	Contract engine.Contract `json:"contract"`
	Outcome  string          `json:"outcome"`
	Summary  string          `json:"summary"`
	Answer   jsontext.Value  `json:"answer"`
	Problems engine.Problems `json:"problems"`
	Error    string          `json:"error,omitempty"`
	Points   []pointTrace    `json:"points"`
	Turns    []turn          `json:"turns"`
}

type pointTrace struct {
	Point   string           `json:"point"`
	Combine contract.Combine `json:"combine"`
	engine.PointTrace
}

// A turn is something that was said, marked by how the pack read it.
type turn struct {
	Title   string          `json:"title"`
	Spans   []text.Span     `json:"spans"`
	Signals []text.Weighing `json:"signals"`
}

func explain(e *engine.Engine, d *engine.Decision) *explanation {
	why := d.Explain()
	x := &explanation{Contract: d.Contract, Outcome: d.Outcome(), Summary: d.Summary(), Answer: why.Result, Problems: d.Problems, Error: why.Error}
	for i, trace := range why.Points {
		x.Points = append(x.Points, pointTrace{trace.Name, d.Points[i].Point.Combine, trace})
	}
	if c := d.Request().Conversation(); c != nil {
		x.Turns = markTurns(e.Vocabulary(), c)
	}
	return x
}

func markTurns(vocabulary *text.Vocabulary, c *branch.Conversation) (turns []turn) {
	for _, said := range c.Turns() {
		t := turn{Title: said.Title, Spans: abridge(vocabulary.ShowParts(said.Parts))}
		if said.Title != "assistant" { // rules read no signal of a reply
			t.Signals = vocabulary.Weigh(said.Parts, maxTerms)
		}
		if len(t.Spans) > 0 {
			turns = append(turns, t)
		}
	}
	return turns
}

func abridge(spans []text.Span) []text.Span {
	if len(spans) > maxSpans {
		spans = append(spans[:maxSpans], text.Span{Text: " [the rest is not shown]", Kind: text.Prose})
	}
	for i, span := range spans {
		if chars := []rune(span.Text); len(chars) > 2*maxSpanChars {
			head, tail := chars[:maxSpanChars/2], chars[len(chars)-maxSpanChars/2:]
			spans[i].Text = fmt.Sprintf("%s [%d characters not shown] %s", string(head), len(chars)-maxSpanChars, string(tail))
		}
	}
	return spans
}
