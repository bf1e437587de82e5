package console

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/server/audit"
)

// loggedTurns returns the least certain of the turns that the log has captured.
func (w *workbench) loggedTurns(e *engine.Engine, o *order) (*queue, error) {
	return consult(w.log, func(x *index) (*queue, error) {
		left := slices.DeleteFunc(w.own(x, capturedTurn), func(each entry) bool { return o.done[each.id] })
		slices.SortStableFunc(left, func(a, b entry) int {
			return cmp.Compare(o.certainty(a.id, a.difficulty), o.certainty(b.id, b.difficulty))
		})
		q := &queue{Left: len(left)}
		for _, next := range left[:min(len(left), queueSize)] {
			record, err := next.record()
			if err != nil {
				return nil, err
			}
			u := unlabelled{ID: record.ID, Time: record.Time.UnixMilli(), certainty: o.certainty(next.id, next.difficulty)}
			q.Turns = append(q.Turns, u.show(e, e.Answer(capturedRequest(e, record)).Conversation()))
		}
		return q, nil
	})
}

// capturedRequest returns a record's conversation, with a sample of any context that the pack requires and the record lacks.
func capturedRequest(e *engine.Engine, record *audit.Record) engine.Request {
	given := engine.FillContext(loggedContext(record), sampleContext(e))
	return engine.ParseAs(engine.Branch, record.Codec, record.Capture, record.Time.Unix(), "").WithContext(given)
}

func loggedContext(record *audit.Record) engine.Context {
	request, _ := record.Request() // one that can't be read has none
	return request.Context()
}

// A loggedRow is a labelled turn of the log, with its whole request.
type loggedRow struct {
	label
	Context jsontext.Value `json:"context,omitempty"`
	Request jsontext.Value `json:"request"`
}

func (w *workbench) writeLogged(rows *rowWriter) error {
	records, err := consult(w.log, func(x *index) ([]*audit.Record, error) {
		return recordsOf(slices.DeleteFunc(x.match(filterOf(capturedTurn)), func(each entry) bool { return rows.left[each.id].ID == "" })...)
	})
	for _, record := range records {
		if l, ok := rows.take(keyOf(record.ID)); ok {
			addRow(rows, loggedRow{l, record.Context, record.Capture}, loggedContext(record))
		}
	}
	return err
}
