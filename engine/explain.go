package engine

import (
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/lines"
	"signalbox/engine/point"
)

// An Explanation wraps an answer with the rules behind it.
type Explanation struct {
	Result jsontext.Value `json:"result"`
	Digest string         `json:"digest"`
	Points PointTraces    `json:"points"`
	Error  string         `json:"error,omitempty"`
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
	ID          string          `json:"id"`
	Add         *float64        `json:"add,omitempty"`
	Then        string          `json:"then,omitempty"`
	At          string          `json:"at"`
	Description string          `json:"description,omitempty"`
	Read        []point.Reading `json:"read,omitempty"`
}

// Explain works out why the decision fell as it did. Nothing is spent on this beforehand.
func (d *Decision) Explain() *Explanation {
	x := &Explanation{Result: d.AppendJSON(nil), Digest: d.Digest()}
	if d.Err != nil {
		x.Error = d.Err.Error()
	}
	for _, result := range d.Points {
		describe := func(rule *point.Rule) *RuleTrace {
			return &RuleTrace{ID: rule.ID, At: rule.At.String(), Description: rule.Description, Read: result.Point.Readings(rule, d.facts)}
		}
		trace := PointTrace{Name: result.Point.Name, Value: d.valueOf(&result)}
		for _, firing := range result.Fired {
			rule := describe(firing.Rule)
			if rule.Then = firing.Outcome; result.Point.Combine == point.Sum {
				rule.Add = &firing.Add
			}
			trace.Fired = append(trace.Fired, *rule)
		}
		if result.Err != nil {
			trace.Erred = describe(result.Err.Rule)
		}
		x.Points = append(x.Points, trace)
	}
	return x
}

func (d *Decision) valueOf(r *point.Result) jsontext.Value {
	switch {
	case r.Err != nil, r.Point == d.engine.competence && len(r.Fired) == 0:
		return jsontext.Value("null")
	case r.Point.Combine == point.Sum:
		return lines.Encode(r.Score)
	case r.Point.Combine == point.Collect:
		return lines.Encode(slices.Compact(slices.Sorted(slices.Values(reasons(r)))))
	}
	return lines.Encode(r.Outcome)
}

// MarshalJSONTo writes the points as an object that keeps their order.
func (points PointTraces) MarshalJSONTo(encoder *jsontext.Encoder) error {
	err := encoder.WriteToken(jsontext.BeginObject)
	for i := 0; i < len(points) && err == nil; i++ {
		if err = encoder.WriteToken(jsontext.String(points[i].Name)); err == nil {
			err = json.MarshalEncode(encoder, &points[i])
		}
	}
	if err != nil {
		return err
	}
	return encoder.WriteToken(jsontext.EndObject)
}
