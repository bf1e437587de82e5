package console

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/contract"
	"signalbox/engine/inspect"
	"signalbox/engine/text"
)

// A conversation can run to megabytes, and these keep it to what a page can show.
const (
	maxSpans     = 2000 // of a turn
	maxSpanChars = 1200
)

// An explanation is a decision with all that the page shows of it.
type explanation struct {
	Contract engine.Contract  `json:"contract"`
	Digest   string           `json:"digest"` // of the pack that decided
	Outcome  string           `json:"outcome"`
	Answer   jsontext.Value   `json:"answer"`
	Problems engine.Problems  `json:"problems"`
	Error    string           `json:"error,omitempty"`
	Points   []pointTrace     `json:"points"`
	Turns    []turn           `json:"turns"`
	Words    []branch.Wording `json:"words"`
	Referral string           `json:"referral,omitempty"` // whether a judge would be asked
}

type pointTrace struct {
	Point   string           `json:"point"`
	Combine contract.Combine `json:"combine"`
	engine.PointTrace
}

// A turn is something that was said, marked by how the pack read it.
type turn struct {
	Title    string      `json:"title"`
	Spans    []text.Span `json:"spans"`
	Attached bool        `json:"attached"` // it came with something that is not text, such as an image
}

func explain(e *engine.Engine, d *engine.Decision) *explanation {
	why := d.Explain()
	x := &explanation{Contract: d.Contract, Digest: e.Digest(), Outcome: d.Outcome(), Answer: why.Result, Problems: d.Problems, Error: why.Error, Words: why.Words}
	points := inspect.Points(e)
	for _, trace := range why.Points {
		for i, fired := range trace.Fired {
			if r := e.Rule(fired.ID); r != nil {
				trace.Fired[i].At = posOf(e, r).String()
			}
		}
		point := points[slices.IndexFunc(points, func(p inspect.Point) bool { return p.Name == trace.Name })]
		x.Points = append(x.Points, pointTrace{trace.Name, point.Combine, trace})
	}
	if d.Referral != nil {
		x.Referral = d.Referral.Verdict
	}
	if c := d.Conversation(); c != nil {
		x.Turns = markTurns(inspect.Vocabulary(e), c)
	}
	return x
}

// markTurns leaves out earlier turns that have no text, but always ends with the latest message.
func markTurns(vocabulary *text.Vocabulary, c *branch.Conversation) (turns []turn) {
	all := c.Turns()
	for i, said := range all {
		if spans := vocabulary.ShowParts(said.Parts); len(spans) > 0 || i == len(all)-1 {
			turns = append(turns, turn{Title: said.Title, Spans: abridge(spans)})
		}
	}
	turns[len(turns)-1].Attached = slices.ContainsFunc(c.Latest, func(p branch.Part) bool { return p.Kind == branch.Attachment })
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
