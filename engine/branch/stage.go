package branch

import (
	"bytes"
	"slices"

	"signalbox/engine/text"
)

// maxEarlier is how many bytes of the user's words between a stage's request
// and its last feedback are read, newest first. Past it, the stage is partial.
const maxEarlier = 32 << 10

func (c *Conversation) describeStage(v *text.Vocabulary, f *Facts) {
	rounds, s := c.rounds[c.from:], &f.Stage
	s.Present, s.Rounds, s.Status = true, len(rounds), &statusNames[rounds[len(rounds)-1].status]
	_, gap := c.unavailable(c.latest)
	s.Partial = gap || !c.complete
	for _, r := range rounds {
		for _, parts := range []span{r.user, r.steps} {
			lost, gap := c.unavailable(parts)
			s.Partial = s.Partial || gap || lost > 0
		}
	}
	lastSpoke := c.readUser(v, rounds, s)
	replyEnd := int32(-1)
	for i, r := range slices.Backward(rounds) {
		if reply, found := c.lastReply(r.steps); found {
			s.Reply, s.Answered, replyEnd = v.Count(c.texts(reply)), i >= lastSpoke, reply.to
			s.Reply.Attachments, _ = c.unavailable(reply)
			break
		}
	}
	s.Tools = c.sumTools(rounds, replyEnd)
	s.Repeated = f.Latest.Text != "" && (f.Latest.Text == s.Feedback.Text || s.Feedback.Text == "" && f.Latest.Text == s.Request.Text)
	for _, term := range f.Latest.Terms() {
		if s.Request.Terms().Has(term) || s.Feedback.Terms().Has(term) || s.Reply.Terms().Has(term) {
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
func (c *Conversation) readUser(v *text.Vocabulary, rounds []round, s *Stage) (last int) {
	first := 0
	for ; first < len(rounds); first++ {
		if s.Request = c.read(v, rounds[first].user); s.Request.Text != "" {
			break
		}
	}
	last = min(first, len(rounds)-1)
	var earlier [][]byte
	var newer []byte
	for i, budget := len(rounds)-1, maxEarlier; i > first; i-- {
		said := v.Unwrap(c.texts(rounds[i].user))
		switch {
		case len(said) == 0 || string(said) == s.Request.Text:
			continue
		case newer == nil:
			s.Feedback, last = c.read(v, rounds[i].user), i
		case bytes.Equal(said, newer) && len(earlier) == 0:
			last = i // HiRoute repeated the feedback, which was first said here
		case bytes.Equal(said, newer):
		case len(said) > budget:
			s.Partial, i = true, first
		default:
			earlier, budget = append(earlier, said), budget-len(said)
		}
		newer = said
	}
	if slices.Reverse(earlier); earlier != nil {
		s.Earlier = v.Read(slices.Values(earlier))
	}
	return last
}

// sumTools goes through the calls from last to first, since whether a failure
// was recovered from depends on what came after it.
func (c *Conversation) sumTools(rounds []round, replyEnd int32) (t Tools) {
	var completedLater map[string]bool
	for _, r := range slices.Backward(rounds) {
		for i, p := range slices.Backward(c.partsOf(r.steps)) {
			if p.kind != toolPart {
				continue
			}
			if t.Calls++; r.steps.from+int32(i) >= replyEnd {
				t.AfterReply++
			}
			switch name := c.valueOf(p); p.status {
			case completed:
				if t.Completed++; completedLater == nil {
					completedLater = map[string]bool{}
				}
				if !completedLater[string(name)] {
					completedLater[string(name)] = true
				}
			case failed:
				if t.Failed++; !completedLater[string(name)] {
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
