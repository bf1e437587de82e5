package hiroute

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/branch"
	"signalbox/engine/internal/schema"
	"signalbox/engine/internal/wire"
)

// MaxAnswerBytes is the size of the largest answer that HiRoute takes.
const MaxAnswerBytes = 64 << 10

// AppendAnswer appends an answer in the shape of its request.
func AppendAnswer(b []byte, a *branch.Answer) []byte {
	member := func(key, value string) { b = schema.AppendString(append(b, key...), value) }
	reason := func(here bool) {
		if here && a.Reason != "" {
			member(`,"reason":`, a.Reason)
		}
	}
	if a.Form == branch.Branches {
		member(`{"branch_id":`, a.BranchID)
	} else {
		member(`{"group":`, a.Group)
	}
	if a.Form == branch.Categories {
		member(`,"category":`, a.Category)
	}
	if a.Assessment != nil {
		b = jsontext.AppendFloat(append(b, `,"assessment":{"score":`...), a.Assessment.Score, 64)
		b = strconv.AppendBool(append(b, `,"partial":`...), a.Assessment.Partial)
		reason(a.Form == branch.Branches)
		b = append(b, '}')
	}
	reason(a.Form != branch.Branches)
	return append(b, '}')
}

// The fields of an answer and of its assessment, by the form of the offer.
var answerLayouts = map[branch.Form]struct{ answer, assessment layout }{
	branch.Groups:     {layout{[]string{"group", "assessment", "reason"}, 1}, layout{[]string{"score", "partial"}, 2}},
	branch.Categories: {layout{[]string{"category", "group", "assessment", "reason"}, 1}, layout{[]string{"score", "partial"}, 2}},
	branch.Branches:   {layout{[]string{"branch_id", "assessment"}, 1}, layout{[]string{"score", "partial", "reason"}, 2}},
}

// ReadAnswer reads another service's answer to an offer of some form. It checks
// the shape, and leaves the choice to [branch.Case.Adopt]. No error quotes the body.
func ReadAnswer(body []byte, form branch.Form) (*branch.Answer, error) {
	if len(body) > MaxAnswerBytes {
		return nil, errors.New("it is over 64 KiB")
	}
	if len(wire.TrimBOM(body)) < len(body) {
		return nil, errors.New("it starts with a byte-order mark")
	}
	a := &branch.Answer{Form: form, Category: branch.SmartSaving}
	if problems := readInto(a, body, answerLayouts[form].answer); problems != nil {
		known := strings.Fields("group category branch_id assessment score partial reason")
		return nil, errors.New(problems.Mask(func(name string) bool { return slices.Contains(known, name) }))
	}
	return a, nil
}

func readInto(a *branch.Answer, object []byte, fields layout) wire.Problems {
	return wire.Read(object, func(r *wire.Reader) {
		d := &answerDecoder{objects{r, func() { r.Fail("unknown field") }}, a}
		d.object(fields, d.field)
	})
}

type answerDecoder struct {
	objects
	a *branch.Answer
}

func (d *answerDecoder) field(name string) {
	switch a := d.a; name {
	case "group":
		a.Group = d.text(0, math.MaxInt, "a string")
	case "category":
		a.Category = d.text(0, math.MaxInt, "a string")
	case "branch_id":
		a.BranchID = d.text(0, math.MaxInt, "a string")
	case "reason":
		a.Reason = d.text(0, branch.MaxReason, "a string of at most 1,024 characters")
		if strings.TrimSpace(a.Reason) == "" {
			d.Fail("expected a reason that is not blank")
		}
	case "assessment":
		assessed := branch.Answer{Assessment: new(branch.Assessment), Reason: a.Reason}
		if d.Null() {
			d.Fail("expected an object")
		} else if readInto(&assessed, d.Value(), answerLayouts[a.Form].assessment) == nil { // HiRoute drops a bad one, and keeps the choice
			a.Assessment, a.Reason = assessed.Assessment, assessed.Reason
		}
	case "partial":
		a.Assessment.Partial = d.Bool()
	case "score":
		score, err := strconv.ParseFloat(string(d.Value()), 64)
		if err != nil || score < 0 || score > 1 {
			d.Fail("expected a number from 0 to 1")
		}
		a.Assessment.Score = score
	}
}
