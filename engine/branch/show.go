package branch

import (
	"iter"

	"signalbox/engine/text"
)

// Texts gives the text of each of some parts that has any.
func (c *Conversation) Texts(parts []Part) iter.Seq[[]byte] { return c.texts(parts) }

// A Turn is something that the user or the assistant said, for showing.
type Turn struct {
	Title string
	Parts iter.Seq[[]byte]
}

// Turns returns what was said in the last rounds of the stage, then the latest message.
func (c *Conversation) Turns() (turns []Turn) {
	const shown = 4
	rounds := c.stage()
	for _, r := range rounds[max(0, len(rounds)-shown):] {
		reply, _ := c.lastReply(r.Steps)
		turns = append(turns, Turn{"user", c.texts(r.User)}, Turn{"assistant", c.texts(reply)})
	}
	return append(turns, Turn{"latest", c.texts(c.Latest)})
}

// A Wording is the words of one message that gave the rules their numbers. They
// are what somebody said, so they have no place in a log or in a reason.
type Wording struct {
	Message string          `json:"message"` // as rules name it, such as stage.reply
	Signals []text.Weighing `json:"signals,omitempty"`
	Matches []text.Match    `json:"matches,omitempty"`
}

// Wordings returns the heaviest terms of each signal, and the phrases that each
// list matched, in the messages that rules read.
func (c *Conversation) Wordings(v *text.Vocabulary) (wordings []Wording) {
	const terms, phrases = 6, 5
	add := func(name string, parts []Part, weighed bool) {
		w := Wording{Message: name, Matches: v.Matches(c.texts(parts), phrases)}
		if weighed {
			w.Signals = v.Weigh(c.texts(parts), terms)
		}
		if len(w.Signals)+len(w.Matches) > 0 {
			wordings = append(wordings, w)
		}
	}
	said := c.Facts(v).Stage.said
	add("latest", c.Latest, true)
	add("stage.request", said.request, true)
	add("stage.feedback", said.feedback, true)
	add("stage.reply", said.reply, false)
	return wordings
}
