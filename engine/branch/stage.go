package branch

import (
	"bytes"
	"slices"

	"signalbox/engine/text"
)

// maxEarlier is how many bytes of the user's words between a stage's request
// and its last feedback are read, newest first. Past it, the stage is partial.
const maxEarlier = 32 << 10

// speech holds the parts that each message of a Stage was read from.
type speech struct{ request, feedback, reply []Part }

func (c *Conversation) describeStage(v *text.Vocabulary, f *Facts) {
	rounds, s := c.stage(), &f.Stage
	s.Present, s.Rounds, s.Status = true, len(rounds), &statusNames[rounds[len(rounds)-1].Status]
	s.Partial = c.Last.Incomplete || count(c.Latest, Gap) > 0 || slices.ContainsFunc(rounds, func(r Round) bool {
		return slices.ContainsFunc(r.User, Part.missing) || slices.ContainsFunc(r.Steps, Part.missing)
	})
	lastSpoke := c.readUser(v, rounds, s)
	s.Tools = c.sumTools(rounds)
	for i, r := range slices.Backward(rounds) {
		reply, after := c.lastReply(r.Steps)
		s.Tools.AfterReply += count(r.Steps[len(r.Steps)-after:], ToolCall)
		if reply != nil {
			s.Reply, s.Answered, s.said.reply = v.Count(c.texts(reply)), i >= lastSpoke, reply
			s.Reply.Attachments = count(reply, Attachment)
			break
		}
	}
	s.compare(&f.Latest)
}

func (p Part) missing() bool { return p.Kind == Attachment || p.Kind == Gap }

// compare finds what the stage's messages have in common with each other, and with the latest.
func (s *Stage) compare(latest *text.Message) {
	s.Repeated = latest.Text != "" && (latest.Text == s.Feedback.Text || s.Feedback.Text == "" && latest.Text == s.Request.Text)
	for _, subject := range latest.About() {
		if s.Request.About().Has(subject) || s.Feedback.About().Has(subject) || s.Reply.About().Has(subject) {
			s.Shared++
		}
	}
	for _, value := range s.Request.Values() {
		if s.Reply.Values().Has(value) {
			s.Echoed++
		}
	}
}

// readUser reads what the user said during the stage, and returns the last
// round in which they said something new.
func (c *Conversation) readUser(v *text.Vocabulary, rounds []Round, s *Stage) (last int) {
	first := 0
	for ; first < len(rounds); first++ {
		s.Request, s.said.request = c.read(v, rounds[first].User), rounds[first].User
		if s.Request.Text != "" {
			break
		}
	}
	last = min(first, len(rounds)-1)
	var earlier [][]byte
	var newer []byte
	for i, budget := len(rounds)-1, maxEarlier; i > first; i-- {
		said := v.Unwrap(c.texts(rounds[i].User))
		switch {
		case len(said) == 0 || string(said) == s.Request.Text:
			continue
		case newer == nil:
			s.Feedback, s.said.feedback, last = c.read(v, rounds[i].User), rounds[i].User, i
		case bytes.Equal(said, newer) && len(earlier) == 0:
			last = i // the caller repeated the feedback, which was first said here
		case bytes.Equal(said, newer):
		case len(said) > budget:
			s.Partial, i = true, first
		default:
			earlier, budget = append(earlier, said), budget-len(said)
		}
		newer = said
	}
	if earlier != nil {
		slices.Reverse(earlier)
		s.Earlier = v.Read(slices.Values(earlier))
	}
	return last
}

// sumTools goes through the calls from last to first, since whether a failure
// was recovered from depends on what came after it.
func (c *Conversation) sumTools(rounds []Round) (t Tools) {
	completedLater := map[string]bool{}
	for _, r := range slices.Backward(rounds) {
		for _, p := range slices.Backward(r.Steps) {
			if p.Kind != ToolCall {
				continue
			}
			t.Calls++
			switch p.Status {
			case Completed:
				t.Completed++
				if name := c.valueOf(p); !completedLater[string(name)] { // storing a key allocates
					completedLater[string(name)] = true
				}
			case Failed:
				t.Failed++
				if !completedLater[string(c.valueOf(p))] {
					t.Unrecovered++
				}
				if t.Completed == 0 {
					t.Trailing++
				}
			}
		}
	}
	return t
}
