package hiroute

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"signalbox/engine/branch"
	"signalbox/engine/contract"
	"signalbox/engine/internal/wire"
)

// A decoder reads both shapes in one pass, since the key that tells them apart
// may come last. What only the branches shape refuses is put by, and counts once
// the shape is known.
type decoder struct {
	objects
	c *branch.Conversation

	parts      []branch.Part // of the list that is being read, at the end of a block
	block      int           // the size of the last one
	stageFrom  int           // the first round of the stage, or -1
	inBranches *wire.Problem // the first fault that is one only in the branches shape
}

// The objects of a request.
var (
	requestFields  = []string{"latest_user", "visible_conversation", "history_partial", "branches", "assessment_from", "route", "preceding_stage"}
	requestLayout  = layout{requestFields, 3}
	roundLayout    = layout{[]string{"user", "status", "steps", "branch_id", "executed_branch_id"}, 3}
	routeLayout    = layout{[]string{"kind", "groups", "categories", "default_category"}, 1}
	categoryLayout = layout{[]string{"id", "condition", "groups"}, 3}
	stageLayout    = layout{[]string{"from", "category", "group", "complete"}, 4}
)

func knownField(name string) bool {
	return slices.Contains(slices.Concat(requestFields, roundLayout.fields, partFields, routeLayout.fields, categoryLayout.fields, stageLayout.fields), name)
}

// Decode reads and validates a request. The Conversation's text stays undecoded
// in data, which must not change while it is in use.
func Decode(data []byte) (*branch.Conversation, contract.Problems) {
	c, problems := decode(data, wire.Read)
	if problems == nil {
		return c, nil
	}
	// A string that JavaScript cut may end in half an emoji, which reads as the replacement
	// character. An id must come back as it was sent, so there it stays a fault.
	if wire.MayHalveCharacter(data) {
		again, others := decode(data, wire.ReadLoosely)
		if others != nil {
			problems = others
		} else if !slices.ContainsFunc(again.Offer, func(o branch.Choice) bool { return strings.ContainsRune(o.ID, utf8.RuneError) }) {
			return again, nil
		}
	}
	if advice := misdirected(data); advice != nil {
		return nil, advice
	}
	return nil, problems
}

func decode(data []byte, read func([]byte, func(*wire.Reader)) wire.Problems) (*branch.Conversation, wire.Problems) {
	d := &decoder{c: &branch.Conversation{Decode: wire.Unquote}, stageFrom: -1}
	problems := read(data, func(r *wire.Reader) {
		d.objects = objects{r, func() { d.unknown("", "unknown field") }}
		d.request()
	})
	return d.c, problems
}

// misdirected recognises the bodies that HiRoute sends when it is set up wrongly.
func misdirected(data []byte) (advice wire.Problems) {
	_ = wire.ReadLoosely(data, func(r *wire.Reader) { // the problems are known already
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

// unknown notes what the route shape ignores and the branches shape refuses.
func (d *decoder) unknown(field, message string) {
	d.c.Ignored++
	d.failIfBranches(field, message)
}

func (d *decoder) failIfBranches(field, message string) {
	if d.inBranches != nil || d.Stopped() || d.c.Form != "" && d.c.Form != branch.Branches {
		return
	}
	path := d.Path()
	if field != "" {
		path = wire.Join(path, field)
	}
	d.inBranches = &wire.Problem{Path: path, Message: message}
}

func (d *decoder) request() {
	c := d.c
	var hasBranches, hasRoute, hasStage bool
	var assessmentFrom []byte
	var lastBranch string
	isObject := d.object(requestLayout, func(name string) {
		switch name {
		case "latest_user":
			d.latest()
		case "visible_conversation":
			lastBranch = d.rounds()
		case "history_partial":
			c.Partial = d.Bool()
		case "branches":
			hasBranches = true
			d.branches()
		case "assessment_from":
			assessmentFrom = d.Value()
		case "route":
			hasRoute = true
			d.route()
		case "preceding_stage":
			hasStage = true
			d.failIfBranches("", "unknown field")
			d.stage()
		}
	})
	switch {
	case !isObject:
	case hasBranches == hasRoute:
		d.Fail("expected exactly one of route and branches")
	case hasBranches:
		c.Last.RanIn, c.Default, c.Ignored = lastBranch, lastBranch, 0
		if d.inBranches != nil {
			d.Add(*d.inBranches)
		}
		if string(assessmentFrom) != "null" {
			d.stageFrom = d.index(assessmentFrom, "assessment_from")
		}
		d.placeStage("assessment_from")
	case !hasStage:
		d.FailField("preceding_stage", "missing")
	default:
		if assessmentFrom != nil {
			c.Ignored++
		}
		d.placeStage("preceding_stage.from")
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

func (d *decoder) placeStage(path string) {
	switch {
	case d.stageFrom >= len(d.c.Rounds):
		d.Add(wire.Problem{Path: path, Message: "expected an index within visible_conversation"})
	case d.stageFrom >= 0:
		d.c.Last.Rounds = len(d.c.Rounds) - d.stageFrom
	}
}
