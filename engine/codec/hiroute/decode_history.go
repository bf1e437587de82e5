package hiroute

import (
	"signalbox/engine/branch"
	"signalbox/engine/internal/wire"
)

var (
	roundStatuses = []string{branch.Completed: "completed", branch.Failed: "failed", branch.Unknown: "unknown", branch.Interrupted: "interrupted"}
	toolStatuses  = roundStatuses[:branch.Interrupted]
)

func (d *decoder) latest() {
	if d.partList(false) == 0 {
		d.Fail("expected at least one part")
	}
	d.c.Latest = d.takeParts()
}

// rounds reads the history, and returns the branch that ran its last round, if the request says.
func (d *decoder) rounds() string {
	var chosen, executed []byte
	for open := d.Open('['); open && d.More(); {
		var r branch.Round
		chosen, executed = nil, nil
		d.object(roundLayout, func(name string) {
			switch name {
			case "user":
				d.partList(false)
				r.User = d.takeParts()
			case "steps":
				r.Steps = d.steps()
			case "status":
				r.Status = branch.Status(d.oneOf(roundStatuses, "one of completed, failed, interrupted, unknown"))
			case "branch_id":
				d.c.Ignored++ // if this turns out to be the route shape
				chosen = d.Value()
				if !wire.IsString(chosen) && string(chosen) != "null" {
					d.failIfBranches("", "expected a string, or null")
				}
			case "executed_branch_id":
				d.c.Ignored++
				executed = d.Value()
				if !wire.IsString(executed) {
					d.failIfBranches("", "expected a string")
				}
			}
		})
		if chosen == nil {
			d.failIfBranches("branch_id", "missing")
		}
		d.c.Rounds = append(d.c.Rounds, r)
	}
	for _, id := range [][]byte{executed, chosen} {
		if wire.IsString(id) {
			return string(wire.Unquote(id))
		}
	}
	return ""
}

func (d *decoder) steps() []branch.Part {
	for open := d.Open('['); open && d.More(); {
		first := len(d.parts)
		d.partList(true)
		if len(d.parts) > first {
			d.parts[first].OpensStep = true
		}
	}
	return d.takeParts()
}

// partList reads a list of parts. Its count includes those that were left out, and is -1 if there was no list.
func (d *decoder) partList(inStep bool) (count int) {
	if !d.Open('[') {
		return -1
	}
	for ; d.More(); count++ {
		d.part(inStep)
	}
	return count
}

// takeParts returns the parts that were read since it was last called.
func (d *decoder) takeParts() []branch.Part {
	n := len(d.parts)
	taken := d.parts[:n:n]
	d.parts = d.parts[n:]
	return taken
}

// addPart keeps many lists in one block, since a history has thousands of short ones.
func (d *decoder) addPart(p branch.Part) {
	const largest = 512 // parts in a block, unless one list needs more
	if n := len(d.parts); n == cap(d.parts) {
		d.block = min(max(2*d.block, 2), largest)
		d.parts = append(make([]branch.Part, 0, max(d.block, 2*n)), d.parts...)
	}
	d.parts = append(d.parts, p)
}

// The fields of a part.
const (
	kindField = iota
	textField
	toolField
	statusField
	sourceField
)

var (
	partFields  = []string{kindField: "kind", textField: "text", toolField: "tool", statusField: "status", sourceField: "source_kind"}
	partKinds   = []string{branch.Text: "text", branch.ToolCall: "tool_activity", branch.Attachment: "unavailable"}
	valueFields = []int{branch.Text: textField, branch.ToolCall: toolField, branch.Attachment: sourceField}
)

// part reads one part. Its kind may come last, so its fields are judged at the end.
func (d *decoder) part(inStep bool) {
	if !d.Open('{') {
		return
	}
	var values [sourceField + 1][]byte
	var unused presence
	for i := d.nextField(partFields, &unused); i >= 0; i = d.nextField(partFields, &unused) {
		values[i] = d.Value()
	}
	kind := indexOf(values[kindField], partKinds)
	switch {
	case !wire.IsString(values[kindField]):
		d.FailField("kind", "expected a string")
		return
	case kind < 0 || branch.PartKind(kind) == branch.ToolCall && !inStep:
		d.unknown("kind", "expected text, unavailable or, within steps, tool_activity")
		return
	}
	field := valueFields[kind]
	p := branch.Part{Kind: branch.PartKind(kind), Value: values[field]}
	unused[kindField], unused[field] = false, false
	if !wire.IsString(p.Value) {
		d.FailField(partFields[field], "expected a string")
		return
	}
	if p.Kind == branch.ToolCall {
		status := indexOf(values[statusField], toolStatuses)
		p.Status, unused[statusField] = branch.Status(status), false
		if status < 0 {
			d.FailField("status", "expected one of completed, failed, unknown")
		}
	}
	for i, name := range partFields {
		if unused[i] {
			d.unknown(name, "unknown field")
		}
	}
	if p.Kind == branch.Attachment {
		d.unavailable(string(wire.Unquote(p.Value)))
	} else {
		d.addPart(p)
	}
}

// unavailable adds what a part of that kind stands for.
func (d *decoder) unavailable(source string) {
	switch source {
	case "user_tool_result", "user_tool_call", "user_provider_state", "unverified_request_user_origin", "prior_execution_history_missing",
		"assessment_target_association_unverified", "assessment_target_input_origin_unverified":
		// HiRoute's own notes: nothing was lost.
	case "assessment_target_capture_gap":
		d.addPart(branch.Part{Kind: branch.Gap})
	default:
		d.addPart(branch.Part{Kind: branch.Attachment})
	}
}
