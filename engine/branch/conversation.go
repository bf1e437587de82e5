// Package branch is HiRoute's Decision API. It decodes both wire shapes into
// one Conversation, derives the facts that rules read, and spells the answer
// in the shape that was asked.
package branch

import (
	"iter"

	"signalbox/engine/internal/wire"
)

// The groups.
const (
	Regular = "regular"
	Primary = "primary"
)

// SmartSaving is the category of an offer that has two groups and no topics.
const SmartSaving = "smart_saving"

// The shapes of a request.
const (
	shapeBranches    = "branches"     // HiRoute 0.1
	shapeSmartSaving = "smart_saving" // a route of that kind
	shapeCategories  = "categories"   // a route of the kind "branches"
)

// A Conversation is a valid request in either shape. Its text stays undecoded
// in the bytes that it came from, which must not change while it is in use.
type Conversation struct {
	// Ignored counts the fields and parts of a route request that this build doesn't know.
	Ignored int

	data    []byte
	shape   string
	choices []choice
	usual   string // the default category of a route

	parts   []part
	latest  span // of parts
	rounds  []round
	partial bool // older history is missing

	from     int    // the first round of the stage to assess, or -1
	complete bool   // HiRoute saw all of that stage
	ranOn    string // a route's category or a branch's id, if known
	ranGroup string
}

// A choice is an offered branch or category.
type choice struct {
	id, description string
	twoGroups       bool
}

// A span is a range of indexes.
type span struct{ from, to int32 }

type round struct {
	user, steps span // of parts
	status      status
}

type status uint8

const (
	completed status = iota
	failed
	unknown
	interrupted
)

var statusNames = []string{"completed", "failed", "unknown", "interrupted"}

type partKind uint8

const (
	textPart partKind = iota
	toolPart
	unavailablePart
)

type part struct {
	kind   partKind
	status status // of a tool
	opens  bool   // it is the first part of a step
	value  span   // of data: the text, the tool's name or the source kind, as JSON
}

func (c *Conversation) partsOf(s span) []part { return c.parts[s.from:s.to] }

func (c *Conversation) valueOf(p part) []byte { return wire.Unquote(c.data[p.value.from:p.value.to]) }

// texts decodes the text parts of a span, one at a time.
func (c *Conversation) texts(s span) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for _, p := range c.partsOf(s) {
			if p.kind == textPart && !yield(c.valueOf(p)) {
				return
			}
		}
	}
}

// A Turn is something that the user or the assistant said, for showing.
type Turn struct {
	Title string
	Parts iter.Seq[[]byte]
}

// Turns returns what was said in the last rounds of the stage, then the latest message.
func (c *Conversation) Turns() (turns []Turn) {
	const shown = 4
	if c.from >= 0 {
		for _, r := range c.rounds[max(c.from, len(c.rounds)-shown):] {
			reply, _ := c.lastReply(r.steps)
			turns = append(turns, Turn{"user", c.texts(r.user)}, Turn{"assistant", c.texts(reply)})
		}
	}
	return append(turns, Turn{"latest", c.texts(c.latest)})
}

// lastReply returns the parts of the last step that holds text.
func (c *Conversation) lastReply(steps span) (reply span, found bool) {
	reply = span{steps.to, steps.to}
	for i := steps.to - 1; i >= steps.from; i-- {
		p := c.parts[i]
		if !found && p.kind == textPart && !c.blank(p) {
			reply.to, found = i+1, true
		}
		if found && (p.opens || i == steps.from) {
			return span{i, reply.to}, true
		}
	}
	return reply, false
}
