package audit

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/launch"
	"signalbox/engine/routing"
)

// Valid reports whether the decision's request was valid, so that the rules were asked.
func (r *Record) Valid() bool { return r.Outcome != routing.Invalid && r.Outcome != engine.Refused }

// Held reports whether the decision is a hold, or a launch that was denied, as an invalid one is too.
func (r *Record) Held() bool {
	return r.Outcome == routing.Hold || r.Contract == engine.Launch && r.Outcome != launch.Silent
}

// Reasons returns why the decision was Held, if it was.
func (r *Record) Reasons() []string {
	var answer struct {
		Reasons []string `json:"reasons"`
	}
	if r.Held() {
		_ = json.Unmarshal(r.Answer, &answer, lenient) // an answer of another shape has none
	}
	return answer.Reasons
}

// NotGiven stands for a context value that the caller left out.
const NotGiven = "(not given)"

// Labels returns the logged context by name, less its numbers, which seldom repeat and so make no groups.
func (r *Record) Labels() map[string]string {
	if r.Context == nil {
		return nil
	}
	var values map[string]jsontext.Value
	_ = json.Unmarshal(r.Context, &values, lenient) // context of another shape has none
	labels := make(map[string]string, len(values))
	for name, value := range values {
		switch value.Kind() {
		case '0':
		case 'n':
			labels[name] = NotGiven
		case '"':
			text, _ := jsontext.AppendUnquote(nil, value) // it has been read once
			labels[name] = string(text)
		default:
			_ = value.Compact()
			labels[name] = string(value)
		}
	}
	return labels
}
