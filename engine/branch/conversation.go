// Package branch chooses who takes a conversation's next turn, and scores the
// work before it. It derives the facts that rules read from a Conversation, and
// knows nothing of how one is sent: a codec does.
package branch

import (
	"bytes"
	"iter"
	"slices"

	"signalbox/engine/contract"
)

// The groups.
const (
	Regular = "regular"
	Primary = "primary"
)

var groups = []string{Regular, Primary}

// SmartSaving is the category of an offer that has two groups and no topics.
const SmartSaving = "smart_saving"

// A Conversation is what was said so far, and who may take the next turn.
type Conversation struct {
	Form  Form
	Offer []Choice
	// Default is the id to choose when no rule fires. If it is not on offer, the first is.
	Default string

	Latest  []Part // the user's new message
	Rounds  []Round
	Partial bool // older rounds are missing

	Last Last
	// Unrouted says that the caller knows neither who ran the rounds, nor which messages
	// are the person's. An Engine then decides the person's last message, between regular
	// and primary, as if it had chosen the group for each of their earlier ones.
	Unrouted bool

	// Decode gives the text of a Part's Value, so that a long history can stay
	// encoded until it is read. If it is nil, a Value is the text.
	Decode func(value []byte) []byte
	// Ignored counts what the request held and this build doesn't know.
	Ignored int

	readings *readings // of a Turn
}

// A Form is a way to offer choices. The answer takes the same one.
type Form string

// The forms.
const (
	// Groups offers only the category SmartSaving, with both groups.
	Groups Form = "smart_saving"
	// Categories offers kinds of work, each with one group or both.
	Categories Form = "categories"
	// Branches offers ids with no groups. Two of them may be a cheap and a strong one.
	Branches Form = "branches"
)

// A Choice is an offered category or branch.
type Choice struct {
	ID, Description string
	TwoGroups       bool   // of a category
	Group           string // of a branch that is known to be the cheap or the strong one
}

// Last is the work that came before the latest message.
type Last struct {
	RanIn, RanOn string // its Choice's id and its group, where they are known
	// Rounds is how many of the last rounds are the stage to assess; 0 for none.
	Rounds     int
	Incomplete bool // the caller didn't see all of them
}

// A Round is a user's message, and the steps that answered it.
type Round struct {
	User, Steps []Part
	Status      Status
}

// A Status is how a round or a tool call ended.
type Status uint8

// The statuses.
const (
	Completed Status = iota
	Failed
	Unknown
	Interrupted
)

var statusNames = []string{Completed: "completed", Failed: "failed", Unknown: "unknown", Interrupted: "interrupted"}

// A Part is a piece of a message or of a step.
type Part struct {
	Value     []byte // the text, or the tool's name
	Kind      PartKind
	Status    Status // of a tool call
	OpensStep bool
}

// A PartKind says what a Part is.
type PartKind uint8

// The kinds of part.
const (
	Text       PartKind = iota
	ToolCall            // made by the assistant
	Attachment          // content that could not be passed on, such as an image
	Gap                 // a stretch of the stage that the caller missed
)

// Contract makes a Conversation a contract.Request.
func (*Conversation) Contract() contract.Name { return Name }

// Validate says what keeps a Conversation from being answered, if anything does.
func (c *Conversation) Validate() contract.Problems {
	if fault := c.fault(); fault != "" {
		return contract.Problems{{Message: "expected " + fault}}
	}
	return nil
}

func (c *Conversation) fault() string {
	isGroup := func(name string) bool { return name == "" || slices.Contains(groups, name) }
	switch {
	case c != nil && c.Unrouted:
		return c.Turn(len(c.Rounds), Primary).fault()
	case c == nil || len(c.Offer) == 0:
		return "a conversation that offers a branch"
	case c.Form != Groups && c.Form != Categories && c.Form != Branches:
		return "one of the forms of offer"
	case c.Form == Groups && (len(c.Offer) > 1 || c.Offer[0].ID != SmartSaving || !c.Offer[0].TwoGroups):
		return "only smart_saving on offer, with two groups"
	case !isGroup(c.Last.RanOn) || slices.ContainsFunc(c.Offer, func(o Choice) bool { return !isGroup(o.Group) }):
		return "regular or primary as a group"
	case c.Last.Rounds < 0 || c.Last.Rounds > len(c.Rounds):
		return "a stage within the rounds"
	case len(c.Rounds) > 0 && c.Rounds[len(c.Rounds)-1].Status > Interrupted:
		return "one of the statuses"
	}
	return ""
}

func (c *Conversation) stage() []Round { return c.Rounds[len(c.Rounds)-c.Last.Rounds:] }

func (c *Conversation) valueOf(p Part) []byte {
	if c.Decode == nil {
		return p.Value
	}
	return c.Decode(p.Value)
}

// texts decodes the parts that are text, one at a time.
func (c *Conversation) texts(parts []Part) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for _, p := range parts {
			if p.Kind == Text && !yield(c.valueOf(p)) {
				return
			}
		}
	}
}

// lastReply returns the last step that holds words, up to those, and how many parts follow. It is nil if none does.
func (c *Conversation) lastReply(steps []Part) (reply []Part, after int) {
	const short = 64 // anything longer is taken to hold words, and is not decoded here
	for last, p := range slices.Backward(steps) {
		if p.Kind != Text || len(p.Value) < short && len(bytes.TrimSpace(c.valueOf(p))) == 0 {
			continue
		}
		first := last
		for first > 0 && !steps[first].OpensStep {
			first--
		}
		return steps[first : last+1], len(steps) - 1 - last
	}
	return nil, len(steps)
}
