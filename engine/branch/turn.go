package branch

import (
	"bytes"
	"slices"
	"sync"

	"signalbox/engine/text"
)

// MaxVisible is how many earlier rounds bear on a Turn, so that a long conversation is played in linear time.
const MaxVisible = 256

var twoGroups = []Choice{{ID: SmartSaving, TwoGroups: true}}

// Unrouted returns a conversation that doesn't say who ran its rounds.
func Unrouted(rounds []Round, latest []Part) *Conversation {
	return &Conversation{Form: Groups, Offer: twoGroups, Default: SmartSaving, Rounds: rounds, Latest: latest, Unrouted: true}
}

// Turn returns the conversation as it stood when the user opened a round, with
// regular and primary on offer. The round before is the stage, and ran on the
// given group. The round after the last is that of the Latest message.
func (c *Conversation) Turn(round int, ranOn string) *Conversation {
	first := max(0, round-MaxVisible)
	turn := &Conversation{
		Form: Groups, Offer: twoGroups, Default: SmartSaving, Decode: c.Decode, Ignored: c.Ignored,
		Latest: c.Latest, Rounds: c.Rounds[first:round], Partial: c.Partial || first > 0, readings: new(readings),
	}
	if round < len(c.Rounds) {
		turn.Latest = c.Rounds[round].User
	}
	if round > 0 {
		turn.Last = Last{RanIn: SmartSaving, RanOn: ranOn, Rounds: 1}
	}
	return turn
}

// After returns a Turn as if its stage had run on some group. The two share the work of reading their text.
func (c *Conversation) After(group string) *Conversation {
	turn := *c
	if turn.Last.Rounds > 0 {
		turn.Last.RanOn = group
	}
	return &turn
}

// Skim makes a Turn read only the [Ends] of each long text.
func (c *Conversation) Skim(limit int) {
	whole := *c
	c.Decode = func(value []byte) []byte { return Ends(whole.valueOf(Part{Value: value}), limit) }
}

// Ends leaves out the middle of a text that is over some number of bytes. The two
// ends are where a person says what they want, and where a wrapper opens and closes.
func Ends(text []byte, limit int) []byte {
	if len(text) <= limit {
		return text
	}
	return bytes.ToValidUTF8(slices.Concat(text[:limit/2], []byte("\n"), text[len(text)-limit/2:]), nil)
}

// Size returns the bytes of a round's text and of its tools' names, as they are encoded.
func (r Round) Size() (n int) {
	for _, p := range slices.Concat(r.User, r.Steps) {
		n += len(p.Value)
	}
	return n
}

// readings holds a Turn's facts under each vocabulary that has read it. Reading is most of the cost of a decision.
type readings struct {
	mu    sync.Mutex
	facts map[*text.Vocabulary]*Facts
}

func (c *Conversation) describeOnce(v *text.Vocabulary) *Facts {
	r := c.readings
	if r == nil {
		return c.describe(v)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.facts == nil {
		r.facts = map[*text.Vocabulary]*Facts{}
	}
	if r.facts[v] == nil {
		r.facts[v] = c.describe(v)
	}
	return new(*r.facts[v])
}

// FromPerson reports whether a message holds more than a harness's wrappers, by any of some vocabularies.
func (c *Conversation) FromPerson(message []Part, words ...*text.Vocabulary) bool {
	return count(message, Attachment) > 0 || slices.ContainsFunc(words, func(v *text.Vocabulary) bool {
		return len(bytes.TrimSpace(v.Unwrap(c.texts(message)))) > 0
	})
}

// AsSpoken returns the conversation as of the person's last message, with a round
// for each earlier one. What follows a harness's own message belongs to the round
// before it. If the person never spoke, the first message stands for theirs.
func (c *Conversation) AsSpoken(words ...*text.Vocabulary) *Conversation {
	var rounds []Round
	for _, r := range append(slices.Clip(c.Rounds), Round{User: c.Latest, Status: Unknown}) {
		switch r.Steps = slices.Clip(r.Steps); {
		case rounds == nil:
			rounds = append(rounds, r)
		case !c.FromPerson(r.User, words...):
			last := &rounds[len(rounds)-1]
			if last.Steps = append(last.Steps, r.Steps...); r.Status != Unknown {
				last.Status = r.Status
			}
		case len(rounds) == 1 && len(rounds[0].Steps) == 0 && !c.FromPerson(rounds[0].User, words...):
			rounds[0] = r // the harness only set the scene
		default:
			rounds = append(rounds, r)
		}
	}
	spoken := *c
	spoken.Rounds, spoken.Latest = rounds[:len(rounds)-1], rounds[len(rounds)-1].User
	return &spoken
}
