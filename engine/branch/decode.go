package branch

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"signalbox/engine/contract"
	"signalbox/engine/internal/wire"
)

// A decoder reads both shapes in one pass, since the key that tells them apart
// may come last. What only the frozen branches shape refuses is put by, and
// counts once the shape is known.
type decoder struct {
	*wire.Reader
	c      *Conversation
	frozen *wire.Problem
}

// The fields of each object.
var (
	requestFields  = []string{"latest_user", "visible_conversation", "history_partial", "branches", "assessment_from", "route", "preceding_stage"}
	roundFields    = []string{"user", "status", "steps", "branch_id", "executed_branch_id"}
	partFields     = []string{"kind", "text", "tool", "status", "source_kind"}
	routeFields    = []string{"kind", "groups", "categories", "default_category"}
	categoryFields = []string{"id", "condition", "groups"}
	stageFields    = []string{"from", "category", "group", "complete"}
)

// KnownField reports whether either shape has a field of this name.
func KnownField(name string) bool {
	return slices.Contains(slices.Concat(requestFields, roundFields, partFields, routeFields, categoryFields, stageFields), name)
}

// Decode reads and validates a request. The Conversation refers to data.
func Decode(data []byte) (*Conversation, contract.Problems) {
	if len(data) > math.MaxInt32 {
		return nil, wire.Problems{{Message: "expected less than 2 GiB"}}
	}
	c := &Conversation{data: wire.TrimBOM(data), from: -1, complete: true}
	problems := wire.Read(data, func(r *wire.Reader) { (&decoder{Reader: r, c: c}).request() })
	if problems == nil {
		return c, nil
	}
	if advice := misdirected(data); advice != nil {
		return nil, advice
	}
	return nil, problems
}

// misdirected recognises the bodies that HiRoute sends when it is set up wrongly.
func misdirected(data []byte) (advice wire.Problems) {
	_ = wire.Read(data, func(r *wire.Reader) { // the problems are known already
		for name := range r.Members {
			switch string(name) {
			case "decision":
				advice = wire.Problems{{Message: "this is the request of HiRoute 0.2 and 0.3; upgrade HiRoute to 0.5 or later"}}
			case "questions":
				advice = wire.Problems{{Message: `this request is meant for a "decision model"; in HiRoute, connect Signalbox as a "custom extension" instead`}}
			case "route", "branches":
				advice = nil
				r.Stop()
			}
			r.Value()
		}
	})
	return advice
}

// A fieldSet holds the fields that an object had, as bits by their index.
type fieldSet uint8

func (s fieldSet) has(i int) bool { return s&(1<<i) != 0 }

// nextField moves to the value of the open object's next known field, and
// returns its index, or -1 at the end of the object.
func (d *decoder) nextField(fields []string, seen *fieldSet) int {
	for name, ok := d.Member(); ok; name, ok = d.Member() {
		i := slices.IndexFunc(fields, func(f string) bool { return f == string(name) })
		switch {
		case i < 0:
			d.unknown("", "unknown field")
		case seen.has(i):
			d.Fail("repeated field")
		default:
			*seen |= 1 << i
			return i
		}
		d.Value()
	}
	return -1
}

// object reads an object whose first fields are required, and calls read for each known one.
func (d *decoder) object(fields []string, required int, read func(name string)) (seen fieldSet, ok bool) {
	if !d.Open('{') {
		return 0, false
	}
	for i := d.nextField(fields, &seen); i >= 0; i = d.nextField(fields, &seen) {
		read(fields[i])
	}
	for i, name := range fields[:required] {
		if !seen.has(i) {
			d.FailField(name, "missing")
		}
	}
	return seen, true
}

// unknown notes what the route shape ignores and the branches shape refuses.
func (d *decoder) unknown(field, message string) {
	d.c.Ignored++
	d.failFrozen(field, message)
}

func (d *decoder) failFrozen(field, message string) {
	if d.frozen != nil || d.Stopped() || d.c.shape != "" && d.c.shape != shapeBranches {
		return
	}
	path := d.Path()
	if field != "" {
		path = wire.Join(path, field)
	}
	d.frozen = &wire.Problem{Path: path, Message: message}
}

func (d *decoder) request() {
	c := d.c
	var index []byte
	var lastRan string
	seen, ok := d.object(requestFields, 3, func(name string) {
		switch name {
		case "latest_user":
			var count int
			if c.latest, count = d.parts(false); count == 0 {
				d.Fail("expected at least one part")
			}
		case "visible_conversation":
			lastRan = d.rounds()
		case "history_partial":
			c.partial = d.Bool()
		case "branches":
			d.branches()
		case "assessment_from":
			index = d.Value()
		case "route":
			d.route()
		case "preceding_stage":
			d.failFrozen("", "unknown field")
			d.stage()
		}
	})
	switch branches, route := seen.has(3), seen.has(5); {
	case !ok:
	case branches == route:
		d.Fail("expected exactly one of route and branches")
	case branches:
		if c.ranOn = lastRan; d.frozen != nil {
			d.Add(*d.frozen)
		}
		if c.Ignored = 0; string(index) != "null" {
			c.from = d.index(index, "assessment_from")
		}
		d.checkIndex("assessment_from")
	case !seen.has(6):
		d.FailField("preceding_stage", "missing")
	default:
		c.Ignored += min(len(index), 1)
		d.checkIndex("preceding_stage.from")
	}
}

func (d *decoder) index(value []byte, path string) int {
	n, err := strconv.ParseFloat(string(value), 64)
	if err != nil || n < 0 || n != math.Trunc(n) {
		d.Add(wire.Problem{Path: path, Message: "expected a whole number, 0 or more"})
		return -1
	}
	return int(min(n, math.MaxInt32))
}

func (d *decoder) checkIndex(path string) {
	if d.c.from >= len(d.c.rounds) {
		d.Add(wire.Problem{Path: path, Message: "expected an index within visible_conversation"})
	}
}

// text reads a string of least to most characters.
func (d *decoder) text(least, most int, expected string) string {
	if value := d.Value(); wire.IsString(value) {
		if s := wire.Unquote(value); len(s) >= least && (len(s) <= most || utf8.RuneCount(s) <= most) {
			return string(s)
		}
	}
	d.Fail("expected " + expected)
	return ""
}

func (d *decoder) id() string { return d.text(1, 128, "a string of 1 to 128 characters") }

// oneOf returns the index of a string among names, or -1.
func oneOf(value []byte, names []string) int {
	if !wire.IsString(value) {
		return -1
	}
	s := wire.Unquote(value)
	return slices.IndexFunc(names, func(name string) bool { return name == string(s) })
}

func (c *Conversation) blank(p part) bool {
	const short = 64 // anything longer is taken to hold words, and is not decoded here
	return p.value.to-p.value.from < short && len(bytes.TrimSpace(c.valueOf(p))) == 0
}
