package quality

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

// A row is one line of labelled data. It has one of text, conversation, request, turns and transcript.
type row struct {
	ID       jsontext.Value `json:"id"`
	Source   string         `json:"source"`
	Language string         `json:"language"`
	Context  jsontext.Value `json:"context"`
	Topic    string         `json:"topic"` // for the file's own readers
	labels

	Text *string `json:"text"`
	packtest.Chat
	Request    jsontext.Value   `json:"request"`
	Turns      jsontext.Value   `json:"turns"` // the rounds of a stage, in the branches shape
	Transcript []transcriptTurn `json:"transcript"`
}

// labels is what a row, or a turn of a transcript, says of the right answer.
type labels struct {
	Label      string `json:"label"`
	LastStage  string `json:"lastStage"`
	Assessment string `json:"assessment"`
}

// IsRow reports whether a line is a labelled row, and not a request or a log record.
func IsRow(line []byte) bool {
	var keys struct {
		Label      jsontext.Value `json:"label"`
		LastStage  jsontext.Value `json:"lastStage"`
		Transcript jsontext.Value `json:"transcript"`
	}
	err := json.Unmarshal(bytes.TrimPrefix(line, []byte("\uFEFF")), &keys)
	return err == nil && len(keys.Label)+len(keys.LastStage)+len(keys.Transcript) > 0
}

var languageTag = regexp.MustCompile(`^[a-z0-9_-]{0,16}$`)

func (s *Set) readRow(data []byte, place string) (*conversation, error) {
	var r row
	if err := json.Unmarshal(data, &r, json.RejectUnknownMembers(true)); err != nil {
		return nil, describe(err)
	}
	context, err := contextOf(r.Context)
	if err != nil {
		return nil, err
	}
	c := &conversation{place: place, source: r.Source, language: tidy(r.Language), context: context}
	id := cmp.Or(strings.Trim(string(r.ID), `"`), place)
	kinds := []bool{r.Text != nil, r.Conversation != nil, r.Request != nil, r.Turns != nil, r.Transcript != nil}
	switch {
	case len(slices.DeleteFunc(kinds, func(given bool) bool { return !given })) != 1:
		return nil, errors.New("expected exactly one of text, conversation, request, turns and transcript")
	case r.Conversation == nil && (r.RanOn != "" || r.RanIn != "" || r.Categories != nil):
		return nil, errors.New("ranOn, ranIn and categories go only with conversation")
	case !languageTag.MatchString(c.language):
		return nil, errors.New("language: expected a short tag, such as en or zh")
	case r.Transcript != nil && r.labels != labels{}:
		return nil, errors.New("the labels of a transcript go on its turns")
	case r.Transcript != nil:
		return c, c.addTranscript(id, r.Transcript)
	}
	t, err := r.turn(id)
	if err != nil {
		return nil, err
	}
	if !t.labelled() && !s.Unlabelled {
		return nil, errors.New("expected a label, a lastStage or both")
	}
	return c, r.addTo(c, t)
}

// contextOf reads the facts that a caller would add, given as a JSON object.
func contextOf(object jsontext.Value) (context engine.Context, err error) {
	var values map[string]jsontext.Value
	if object != nil && json.Unmarshal(object, &values) != nil {
		return nil, errors.New("context: expected an object")
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if values[name].Kind() != 'n' {
			context = append(context, engine.ContextValue{Name: name, Value: string(values[name]), JSON: true})
		}
	}
	return context, nil
}

var errNotJSON = errors.New(`expected a JSON object in UTF-8 on one line, such as {"text": "…", "label": "simple"}`)

// describe words a fault in the JSON of a row for the person who wrote it.
func describe(err error) error {
	var misfit *json.SemanticError
	var syntax *jsontext.SyntacticError
	switch {
	case errors.As(err, &syntax) && errors.Is(err, jsontext.ErrDuplicateName):
		return fmt.Errorf("%s: repeated key", keyPath(syntax.JSONPointer))
	case !errors.As(err, &misfit) || misfit.JSONPointer == "":
		return errNotJSON
	case errors.Is(err, json.ErrUnknownName):
		return fmt.Errorf("%s: unknown key%s", keyPath(misfit.JSONPointer), rules.DidYouMean(misfit.JSONPointer.LastToken(), knownKeys))
	}
	return fmt.Errorf("%s: the value is of the wrong type", keyPath(misfit.JSONPointer))
}

var knownKeys = strings.Fields("id source language context label lastStage assessment text conversation request turns transcript user unavailable tools assistant status")

func keyPath(p jsontext.Pointer) string {
	return rules.Printable(strings.Join(slices.Collect(p.Tokens()), "."))
}

func tidy(word string) string { return strings.ToLower(strings.TrimSpace(word)) }

// turn checks the labels, and makes a turn of them.
func (l labels) turn(id string) (*turn, error) {
	t := &turn{id: id, label: tidy(l.Label), lastStage: tidy(l.LastStage), assessment: tidy(l.Assessment), weight: 1}
	if t.lastStage == "" && (t.label == stageFailure || t.label == stageSuccess) {
		t.label, t.lastStage = "", t.label
	}
	return t, cmp.Or(
		oneOf("label", t.label, labelSimple, labelComplex, labelSame, labelEither),
		oneOf("lastStage", t.lastStage, stageFailure, stageSuccess),
		oneOf("assessment", t.assessment, "absent", "low", "middle", "high", "not-low", "whole", "partial"),
	)
}

// oneOf checks a value that may be left out.
func oneOf(key, value string, allowed ...string) error {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("%s: expected one of %s", key, strings.Join(allowed, ", "))
}

// addTo adds the turn of a row that has one.
func (r *row) addTo(c *conversation, t *turn) error {
	switch {
	case r.Request != nil:
		return c.addRequest(t, engine.ParseAny(engine.Branch, r.Request, 0, ""))
	case r.Turns != nil: // they are in HiRoute's own form, so its codec reads them
		body := fmt.Appendf(nil, `{"branches":{"smart_saving_simple":"","smart_saving_complex":""},"latest_user":[{"kind":"text","text":""}],`+
			`"visible_conversation":%s,"history_partial":false,"assessment_from":0}`, r.Turns)
		return c.addRequest(t, engine.Parse(engine.Branch, body, 0, ""))
	case r.Text != nil:
		r.Conversation = []packtest.Message{{User: *r.Text}}
	}
	said, err := r.Build()
	if err == nil {
		c.addTurn(t, said)
	}
	return err
}
