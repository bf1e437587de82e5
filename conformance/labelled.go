package conformance

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/contract"
	"signalbox/engine/lines"
	"signalbox/engine/packtest"
)

// A labelled line has a label, and one of text, conversation, request and turns.
type labelled struct {
	ID         jsontext.Value `json:"id"`
	Label      string         `json:"label"`
	Assessment string         `json:"assessment"` // as in a pack test

	Text *string `json:"text"`
	packtest.Chat
	Request jsontext.Value `json:"request"`
	Turns   jsontext.Value `json:"turns"` // rounds in the branches shape, labelled success or failure
}

// A Row is how a pack did on one labelled line.
type Row struct {
	ID    string   `json:"id"`
	Label string   `json:"label"`
	Score float64  `json:"score"` // the difficulty or, of a stage, the competence
	Fired []string `json:"fired"`

	stage               bool
	positive, predicted bool // complex and primary, or success and a score that is not low
	length              int
	assessed, agreed    bool // an assessment was expected, and came
}

func (l *labelled) body() ([]byte, error) {
	stage := l.Label == "success" || l.Label == "failure"
	switch {
	case !stage && l.Label != "simple" && l.Label != "complex":
		return nil, errors.New("label: expected simple or complex or, for a stage, success or failure")
	case l.Text != nil:
		return packtest.Chat{Conversation: []packtest.Message{{User: *l.Text}}}.Request()
	case l.Conversation != nil:
		return l.Chat.Request()
	case l.Request != nil:
		return l.Request, nil
	case l.Turns != nil:
		return fmt.Appendf(nil, `{"branches":{"smart_saving_simple":"","smart_saving_complex":""},"latest_user":[{"kind":"text","text":""}],`+
			`"visible_conversation":%s,"history_partial":false,"assessment_from":0}`, l.Turns), nil
	}
	return nil, errors.New("expected one of text, conversation, request and turns")
}

func scoreLine(e *engine.Engine, line lines.Line) (Row, error) {
	var l labelled
	if line.TooLong || json.Unmarshal([]byte(strings.TrimPrefix(string(line.Data), "\uFEFF")), &l) != nil {
		return Row{}, errors.New(`expected a JSON object in UTF-8, such as {"text": "…", "label": "simple"}`)
	}
	l.Label = strings.ToLower(strings.TrimSpace(l.Label))
	body, err := l.body()
	if err != nil {
		return Row{}, err
	}
	request := engine.Parse(engine.Branch, body, 0, "")
	d := e.Answer(request)
	if d.Problems != nil {
		return Row{}, d.Problems
	} else if d.Err != nil {
		return Row{}, d.Err
	}
	facts := request.Conversation().Facts(e.Vocabulary())
	row := Row{
		ID: cmp.Or(strings.Trim(string(l.ID), `"`), fmt.Sprint("line ", line.Number)), Label: l.Label,
		stage: l.Label == "success" || l.Label == "failure", positive: l.Label == "complex" || l.Label == "success",
		predicted: d.Branch.Group == branch.Primary, length: utf8.RuneCountInString(facts.Latest.Text),
		assessed: l.Assessment != "", agreed: (&packtest.Expect{Assessment: l.Assessment}).CheckBranch(&d.Branch) == nil,
	}
	scored := "branch.difficulty"
	if row.stage {
		scored = "branch.competence"
	}
	for _, result := range d.Points {
		if result.Point.Name == scored {
			row.Score = result.Score
		}
		for _, firing := range result.Fired {
			if result.Point.Combine == contract.Sum {
				row.Fired = append(row.Fired, fmt.Sprintf("%s %+.2g", firing.Rule.ID, firing.Add))
			} else {
				row.Fired = append(row.Fired, firing.Rule.ID)
			}
		}
	}
	if row.stage {
		row.predicted, row.length = row.Score >= 0.5, -facts.Stage.Tools.Calls
	}
	return row, nil
}
