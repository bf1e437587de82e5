package console

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/lines"
	"signalbox/rules"
	"signalbox/server/audit"
	"signalbox/server/audit/report"
)

// queueSize is how many turns the Label view gets at once.
const queueSize = 12

type queueRequest struct {
	Done  []string `json:"done"`  // the ids of the turns that are labelled or skipped
	First string   `json:"first"` // one to put first, after an undo
}

// A queue is the next turns to label. It doesn't say what the rules chose, which would sway the label.
type queue struct {
	Left  int          `json:"left"`
	Turns []unlabelled `json:"turns"`
}

type unlabelled struct {
	ID           string   `json:"id"`
	Time         int64    `json:"time"`
	Said         []turn   `json:"said"`
	FollowsStage bool     `json:"followsStage"` // so that its last stage can be labelled too
	Tools        []string `json:"tools"`        // the status of each call of the last round
}

// nextTurns returns the captured turns whose logged difficulty lies nearest the threshold.
func (w *workbench) nextTurns(_ context.Context, request queueRequest) (*queue, error) {
	e, err := w.folder.read().compiled()
	if err != nil {
		return nil, err
	}
	done, first, threshold := map[key]bool{}, keyOf(request.First), thresholdOf(e.Pack())
	for _, id := range request.Done {
		done[keyOf(id)] = true
	}
	certainty := func(e entry) float64 {
		switch {
		case e.id == first:
			return -1
		case math.IsNaN(e.difficulty):
			return 1
		}
		return math.Abs(e.difficulty - threshold)
	}
	return consult(w.log, func(x *index) (*queue, error) {
		left := slices.DeleteFunc(w.own(x, capturedTurn), func(e entry) bool { return done[e.id] })
		slices.SortFunc(left, func(a, b entry) int {
			return cmp.Or(cmp.Compare(certainty(a), certainty(b)), cmp.Compare(a.time, b.time), cmp.Compare(a.offset, b.offset))
		})
		q := &queue{Left: len(left)}
		for _, next := range left[:min(len(left), queueSize)] {
			record, err := next.record()
			if err != nil {
				return nil, err
			}
			q.Turns = append(q.Turns, toLabel(e, record))
		}
		return q, nil
	})
}

// thresholdOf returns the difficulty from which the default pack's rules choose primary.
func thresholdOf(pack *rules.Pack) float64 {
	for _, param := range pack.Params {
		if param.Name.Value == report.ThresholdParam && param.Value.CanFloat() {
			return param.Value.Float()
		}
	}
	return 0.5
}

func toLabel(e *engine.Engine, record *audit.Record) unlabelled {
	out := unlabelled{ID: record.ID, Time: record.Time.UnixMilli()}
	if c := engine.Parse(engine.Branch, record.Capture, 0, "").Conversation(); c != nil {
		out.Said, out.FollowsStage = markTurns(e.Vocabulary(), c), c.Last.Rounds > 0
	}
	var r chatRequest
	if json.Unmarshal(record.Capture, &r, jsontext.AllowInvalidUTF8(true)) == nil && len(r.Rounds) > 0 {
		out.Tools = slices.Concat(r.Rounds[len(r.Rounds)-1].Steps...).asAssistant().Tools
	}
	return out
}

// A label is what a person said of one turn. With its request and context, it is a row for fit and score.
type label struct {
	ID        string         `json:"id"`
	Label     string         `json:"label"`
	LastStage string         `json:"lastStage,omitempty"`
	Context   jsontext.Value `json:"context,omitempty"`
	Request   jsontext.Value `json:"request"`
}

func envelopeOf(row label) (e envelope) {
	_ = json.Unmarshal(row.Context, &e.Context) // a record may have none
	e.Request = row.Request
	return e
}

type labelFile struct {
	Text    string   `json:"text"`
	Missing int      `json:"missing"` // labels whose turns the log no longer holds
	Needs   []string `json:"needs"`   // context that the pack requires, and that some row lacks
}

// noteNeeds notes the context for want of which fit and score would refuse a row.
func (f *labelFile) noteNeeds(e *engine.Engine, request engine.Request) {
	for _, problem := range e.Answer(request).Problems {
		if name, ok := strings.CutPrefix(problem.Path, "context."); ok && !slices.Contains(f.Needs, name) {
			f.Needs = append(f.Needs, name)
		}
	}
}

func (w *workbench) labelRows(_ context.Context, labels []label) (*labelFile, error) {
	e, err := w.folder.read().compiled()
	if err != nil {
		return nil, err
	}
	byID := map[key]label{}
	for _, l := range labels {
		if !slices.Contains([]string{"simple", "complex", "same", "either"}, l.Label) || !slices.Contains([]string{"", "failure", "success"}, l.LastStage) {
			return nil, fmt.Errorf("the label of %q is not one that fit reads", l.ID)
		}
		byID[keyOf(l.ID)] = l
	}
	return consult(w.log, func(x *index) (*labelFile, error) {
		var text strings.Builder
		file := &labelFile{}
		left := maps.Clone(byID)
		for line, err := range linesOf(slices.DeleteFunc(x.match(filterOf(capturedTurn)), func(e entry) bool { return byID[e.id].ID == "" })) {
			if err != nil {
				return nil, err
			}
			record, err := audit.Parse(line)
			if err != nil {
				return nil, err
			}
			if row, ok := left[keyOf(record.ID)]; ok {
				row.Context, row.Request = record.Context, record.Capture
				text.Write(append(lines.Encode(row, jsontext.AllowDuplicateNames(true)), '\n'))
				file.noteNeeds(e, engine.ParseLine(engine.Branch, lines.Encode(envelopeOf(row), jsontext.AllowDuplicateNames(true)), 0, ""))
				delete(left, keyOf(record.ID))
			}
		}
		file.Text, file.Missing = text.String(), len(left)
		return file, nil
	})
}
