package branch

import (
	"slices"

	"signalbox/engine/internal/wire"
)

// rounds reads the history, and returns the branch that ran its last round, if the request says.
func (d *decoder) rounds() string {
	var chosen, executed []byte
	for open := d.Open('['); open && d.More(); {
		var r round
		chosen, executed = nil, nil
		seen, _ := d.object(roundFields, 3, func(name string) {
			switch name {
			case "user":
				r.user, _ = d.parts(false)
			case "steps":
				r.steps = d.steps()
			case "status":
				i := oneOf(d.Value(), statusNames)
				if r.status = status(i); i < 0 {
					d.Fail("expected one of completed, failed, interrupted, unknown")
				}
			case "branch_id":
				d.c.Ignored++ // if this turns out to be the route shape
				if chosen = d.Value(); !wire.IsString(chosen) && string(chosen) != "null" {
					d.failFrozen("", "expected a string, or null")
				}
			case "executed_branch_id":
				d.c.Ignored++
				if executed = d.Value(); !wire.IsString(executed) {
					d.failFrozen("", "expected a string")
				}
			}
		})
		if !seen.has(3) {
			d.failFrozen("branch_id", "missing")
		}
		d.c.rounds = append(d.c.rounds, r)
	}
	for _, id := range [][]byte{executed, chosen} {
		if wire.IsString(id) {
			return string(wire.Unquote(id))
		}
	}
	return ""
}

func (d *decoder) steps() span {
	from := int32(len(d.c.parts))
	for open := d.Open('['); open && d.More(); {
		if step, _ := d.parts(true); step.to > step.from {
			d.c.parts[step.from].opens = true
		}
	}
	return span{from, int32(len(d.c.parts))}
}

// parts reads a list of parts. The count includes those that were ignored, and
// is -1 if there was no list.
func (d *decoder) parts(inStep bool) (s span, count int) {
	s.from = int32(len(d.c.parts))
	if !d.Open('[') {
		return span{}, -1
	}
	for ; d.More(); count++ {
		d.part(inStep)
	}
	s.to = int32(len(d.c.parts))
	return s, count
}

// The indexes of partFields.
const (
	kindField = iota
	textField
	toolField
	statusField
	sourceField
)

var (
	partKinds   = []string{textPart: "text", toolPart: "tool_activity", unavailablePart: "unavailable"}
	valueFields = []int{textPart: textField, toolPart: toolField, unavailablePart: sourceField}
)

// part reads one part. Its kind may come last, so its fields are judged at the end.
func (d *decoder) part(inStep bool) {
	if !d.Open('{') {
		return
	}
	var values [5][]byte
	var ends [5]int32
	var seen fieldSet
	for i := d.nextField(partFields, &seen); i >= 0; i = d.nextField(partFields, &seen) {
		values[i] = d.Value()
		ends[i] = int32(d.Offset())
	}
	kind := oneOf(values[kindField], partKinds)
	switch {
	case !wire.IsString(values[kindField]):
		d.FailField("kind", "expected a string")
		return
	case kind < 0 || partKind(kind) == toolPart && !inStep:
		d.unknown("kind", "expected text, unavailable or, within steps, tool_activity")
		return
	}
	field := valueFields[kind]
	p := part{kind: partKind(kind), value: span{ends[field] - int32(len(values[field])), ends[field]}}
	if !wire.IsString(values[field]) {
		d.FailField(partFields[field], "expected a string")
	}
	seen &^= 1<<kindField | 1<<field
	if p.kind == toolPart {
		i := oneOf(values[statusField], statusNames[:interrupted])
		if p.status, seen = status(i), seen&^(1<<statusField); i < 0 {
			d.FailField("status", "expected one of completed, failed, unknown")
		}
	}
	for i := 0; seen>>i != 0; i++ {
		if seen.has(i) {
			d.unknown(partFields[i], "unknown field")
		}
	}
	if len(d.c.parts) == cap(d.c.parts) {
		d.c.parts = slices.Grow(d.c.parts, max(4, 2*len(d.c.parts)))
	}
	d.c.parts = append(d.c.parts, p)
}
