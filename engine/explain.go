package engine

import (
	"errors"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/branch"
	"signalbox/engine/contract"
	"signalbox/engine/lines"
	"signalbox/rules"
)

// An Explanation wraps an answer with the rules behind it.
type Explanation struct {
	Result jsontext.Value `json:"result"`
	Digest string         `json:"digest"`
	Points PointTraces    `json:"points"`
	Error  string         `json:"error,omitempty"`
	// Words quotes the conversation, so it is for whoever sent that, and never for a log.
	Words []branch.Wording `json:"words,omitempty"`
}

// PointTraces is the points that were evaluated, in order. In JSON it is an object, by name.
type PointTraces []PointTrace

// A PointTrace is what one point gave, and why.
type PointTrace struct {
	Name  string         `json:"-"`
	Value jsontext.Value `json:"value"`
	Fired []RuleTrace    `json:"fired"`
	Erred *RuleTrace     `json:"erred,omitempty"`
}

// A RuleTrace is one rule that fired or erred.
type RuleTrace struct {
	ID          string   `json:"id"`
	Add         *float64 `json:"add,omitempty"`
	Then        string   `json:"then,omitempty"`
	At          string   `json:"at"`
	Description string   `json:"description,omitempty"`
	// Layer is the one that wrote the rule, unless that is the pack itself or the embedded one.
	Layer string `json:"layer,omitempty"`
	Owner string `json:"owner,omitempty"`
	Final bool   `json:"final,omitzero"`
	// EnforceFrom is set if the rule only warned, and Error if it erred as it did so.
	EnforceFrom time.Time `json:"enforceFrom,omitzero"`
	Error       string    `json:"error,omitempty"`
	Read        []Reading `json:"read,omitempty"`
}

// A Reading is a value that a rule read. A long one is cut short, and private text is withheld.
type Reading struct {
	Name  string         `json:"name"`
	Value jsontext.Value `json:"value"`
}

// Explain works out why the decision fell as it did. Nothing is spent on this beforehand.
func (d *Decision) Explain() *Explanation {
	x := &Explanation{Result: d.AppendJSON(nil), Digest: d.Digest()}
	if d.Err != nil {
		x.Error = d.Err.Error()
	}
	for _, result := range d.results() {
		trace := PointTrace{Name: result.Point.Name, Value: valueOf(&result)}
		for _, firing := range result.Fired {
			trace.Fired = append(trace.Fired, *d.traceFiring(result.Point, firing))
		}
		if result.Err != nil {
			trace.Erred = d.trace(result.Point, result.Err.Rule)
		}
		x.Points = append(x.Points, trace)
	}
	if c := d.Conversation(); c != nil && d.subject != nil {
		x.Words = c.Wordings(d.engine.vocabularies()[0])
	}
	return x
}

func (d *Decision) traceFiring(at *contract.Point, firing contract.Firing) *RuleTrace {
	trace := d.trace(at, firing.Rule)
	trace.Then = firing.Outcome
	if at.Combine == contract.Sum {
		trace.Add = &firing.Add
	}
	if firing.Warns {
		trace.EnforceFrom = firing.Rule.EnforceFrom
	}
	if firing.Err != nil {
		trace.Error = firing.Err.Error()
	}
	return trace
}

func (d *Decision) trace(at *contract.Point, rule *rules.Rule) *RuleTrace {
	trace := &RuleTrace{ID: rule.ID, At: rule.At.String(), Description: rule.Description, Owner: rule.Owner, Final: rule.Final}
	if !d.Pack().LayerOf(rule).Embedded() {
		trace.Layer = rule.At.File.Layer
	}
	d.evaluation.Readings(at, rule, d.subject, func(name string, value jsontext.Value) {
		trace.Read = append(trace.Read, Reading{name, value})
	})
	return trace
}

func valueOf(r *contract.Result) jsontext.Value {
	switch {
	case r.Err != nil, r.Point.Optional && len(r.Fired) == 0:
		return jsontext.Value("null")
	case r.Point.Combine == contract.Sum:
		return lines.Encode(r.Score)
	case r.Point.Combine == contract.Collect:
		return lines.Encode(r.Outcomes())
	}
	return lines.Encode(r.Outcome)
}

// MarshalJSONTo writes the points as an object that keeps their order.
func (points PointTraces) MarshalJSONTo(encoder *jsontext.Encoder) error {
	err := encoder.WriteToken(jsontext.BeginObject)
	for _, trace := range points {
		err = errors.Join(err, encoder.WriteToken(jsontext.String(trace.Name)), json.MarshalEncode(encoder, &trace))
	}
	return errors.Join(err, encoder.WriteToken(jsontext.EndObject))
}
