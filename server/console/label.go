package console

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/inspect"
	"signalbox/engine/lines"
	"signalbox/rules"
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
	Note  string       `json:"note,omitempty"` // what could not be read
}

type unlabelled struct {
	ID           string `json:"id"`
	Source       string `json:"source"` // the harness that saved it; empty for the log
	Time         int64  `json:"time"`   // 0 if unknown
	Said         []turn `json:"said"`
	FollowsStage bool   `json:"followsStage"` // so that its last stage can be labelled too
	Tools        int    `json:"tools"`        // calls in the last round
	FailedTools  int    `json:"failedTools"`

	certainty float64
}

// An order says which turns are left to label, and which come first.
type order struct {
	done      map[key]bool
	first     key
	threshold float64
}

// certainty is how far a turn's difficulty lies from the threshold. The least certain comes first.
func (o *order) certainty(id key, difficulty float64) float64 {
	switch {
	case id == o.first:
		return -1
	case math.IsNaN(difficulty):
		return 1
	}
	return math.Abs(difficulty - o.threshold)
}

// nextTurns returns the least certain turns of the log and of the saved conversations.
func (w *workbench) nextTurns(_ context.Context, request queueRequest) (*queue, error) {
	e, err := w.folder.read().compiled()
	if err != nil {
		return nil, err
	}
	o := &order{done: map[key]bool{}, first: keyOf(request.First), threshold: thresholdOf(e.Pack())}
	for _, id := range request.Done {
		o.done[keyOf(id)] = true
	}
	q, err := w.loggedTurns(e, o)
	if err != nil {
		return nil, err
	}
	w.saved.read(e).addTurns(q, e, o)
	slices.SortStableFunc(q.Turns, func(a, b unlabelled) int { return cmp.Compare(a.certainty, b.certainty) })
	q.Turns = q.Turns[:min(len(q.Turns), queueSize)]
	return q, nil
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

// show fills in what was said.
func (u unlabelled) show(e *engine.Engine, c *branch.Conversation) unlabelled {
	if c == nil {
		return u
	}
	u.Said, u.FollowsStage = markTurns(inspect.Vocabulary(e), c), c.Last.Rounds > 0
	if !u.FollowsStage {
		return u
	}
	for _, p := range c.Rounds[len(c.Rounds)-1].Steps {
		if p.Kind != branch.ToolCall {
			continue
		}
		if u.Tools++; p.Status == branch.Failed {
			u.FailedTools++
		}
	}
	return u
}

// A label is what a person said of one turn.
type label struct {
	ID        string `json:"id,omitempty"`
	Label     string `json:"label,omitempty"`
	LastStage string `json:"lastStage,omitempty"`
}

// A labelFile is rows for fit and score.
type labelFile struct {
	Text    string   `json:"text"`
	Missing int      `json:"missing"` // labels whose turns are no longer there to read
	Needs   []string `json:"needs"`   // context that the pack requires, and that some row lacks
}

func (w *workbench) labelRows(_ context.Context, labels []label) (*labelFile, error) {
	e, err := w.folder.read().compiled()
	if err != nil {
		return nil, err
	}
	rows := &rowWriter{engine: e, left: map[key]label{}}
	for _, l := range labels {
		if !slices.Contains([]string{"simple", "complex", "same", "either"}, l.Label) || !slices.Contains([]string{"", "failure", "success"}, l.LastStage) {
			return nil, fmt.Errorf("the label of %q is not one that fit reads", l.ID)
		}
		rows.left[keyOf(l.ID)] = l
	}
	if err := w.writeLogged(rows); err != nil {
		return nil, err
	}
	w.saved.read(e).write(rows)
	return &labelFile{rows.text.String(), len(rows.left), rows.needs}, nil
}

// A rowWriter joins labels to their turns.
type rowWriter struct {
	engine *engine.Engine
	left   map[key]label // those whose turns have not been found yet
	text   strings.Builder
	needs  []string
}

// take returns a turn's label, once.
func (w *rowWriter) take(id key) (label, bool) {
	l, ok := w.left[id]
	delete(w.left, id)
	return l, ok
}

// addRow writes a row, and notes the facts for want of which fit and score would refuse it.
func addRow[Row any](w *rowWriter, row Row, given engine.Context) {
	w.text.Write(append(lines.Encode(row, loosely), '\n'))
	for _, fact := range w.engine.Context() {
		name := fact.Name.Value
		if _, has := asText(given)[name]; !has && inspect.Requires(w.engine, engine.Branch, fact) && !slices.Contains(w.needs, name) {
			w.needs = append(w.needs, name)
		}
	}
}
