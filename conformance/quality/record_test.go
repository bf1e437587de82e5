package quality_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"signalbox/conformance/quality"
	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/server/audit"
	"signalbox/server/judge"
)

// logOf logs a turn for each message, with the judge's opinion of it.
func logOf(t *testing.T, capture bool, opinions map[string]*judge.Opinion) string {
	t.Helper()
	var written bytes.Buffer
	log := audit.Stream(&written, audit.Options{Capture: capture})
	for message, opinion := range opinions {
		body := must(packtest.Chat{Conversation: []packtest.Message{{User: "start"}, {Assistant: "done"}, {User: message}}}.Request())
		d := asking(t).Answer(engine.Parse(engine.Branch, body, 0, ""))
		if opinion != nil && opinion.Theirs != nil {
			opinion.Answer = fmt.Appendf(nil, `{"group":%q}`, opinion.Theirs.Group)
		}
		log.Append(&audit.Entry{ID: fmt.Sprint(len(message)), Decision: d, Body: body, Judge: opinion})
	}
	if err := log.Close(); err != nil {
		t.Fatal(err)
	}
	return written.String()
}

func TestALogIsLabelledByItsJudge(t *testing.T) {
	opinions := map[string]*judge.Opinion{
		"a b":      {Asked: judge.ByRule, Theirs: &judge.Choice{Group: "primary", Score: new(0.2)}},
		"a b c?":   {Asked: judge.BySample, Rate: 0.25, Theirs: &judge.Choice{Group: "primary"}},
		"a b c d":  {Asked: judge.ByRule, Theirs: &judge.Choice{Group: "regular", Score: new(0.9)}},
		"it hung":  {Asked: judge.ByRule},
		"not sent": nil,
	}
	score := must(quality.Measure(asking(t), parse(t, logOf(t, true, opinions)+`{"format":2,"id":"torn`)))
	// The sampled turn stands for four.
	wantFigures(t, score.Pack, map[*quality.Metric]float64{quality.ComplexRecall: 0.8, quality.SimpleRecall: 1, quality.FailedLow: 0, quality.GoodLow: 0})
	if score.Turns != 3 || score.Unjudged != 3 {
		t.Errorf("got %+v", score.Size)
	}

	var set quality.Set
	must(0, set.Read("f", strings.NewReader(logOf(t, false, opinions)+`{"form`)))
	if err := set.Check("f"); err == nil || !strings.Contains(err.Error(), "no captured turn") {
		t.Errorf("without capture: got %v", err)
	}
}
