package console

import (
	"bytes"
	"cmp"
	"strings"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/packtest"
)

// chatOf returns a case as a Chat, or nil if no Chat gives rules the same facts.
func chatOf(e *engine.Engine, asked packtest.Case) *packtest.Chat {
	d := e.Answer(asked.Request())
	c := d.Conversation()
	if asked.Chat != nil || c == nil {
		return asked.Chat
	}
	chat := &packtest.Chat{RanOn: unless(c.Last.RanOn, branch.Regular), RanIn: unless(c.Last.RanIn, branch.SmartSaving)}
	for _, choice := range c.Offer {
		category := packtest.Category{ID: choice.ID, Condition: choice.Description, Groups: []string{branch.Regular}}
		if choice.TwoGroups {
			category.Groups = append(category.Groups, branch.Primary)
		}
		if c.Form == branch.Categories {
			chat.Categories = append(chat.Categories, category)
		}
	}
	for _, round := range c.Rounds {
		m := messageOf(c, round)
		chat.Conversation = append(chat.Conversation, packtest.Message{User: m.User, Unavailable: m.Unavailable})
		if m.Tools != nil || m.Assistant+m.Status != "" {
			chat.Conversation = append(chat.Conversation, packtest.Message{Tools: m.Tools, Assistant: m.Assistant, Status: m.Status})
		}
	}
	chat.Conversation = append(chat.Conversation, messageOf(c, branch.Round{User: c.Latest}))
	asked.Chat = chat
	if !sameFacts(d, e.Answer(asked.Request())) {
		return nil
	}
	return chat
}

var statusNames = []string{branch.Completed: "completed", branch.Failed: "failed", branch.Unknown: "unknown", branch.Interrupted: "interrupted"}

// messageOf returns one of a conversation's rounds as a person would write it.
// Of the assistant's words it keeps those of the last step that has any, which are the ones that rules read.
func messageOf(c *branch.Conversation, round branch.Round) packtest.Message {
	value := func(p branch.Part) string {
		if c.Decode != nil && len(p.Value) > 0 {
			return string(c.Decode(p.Value))
		}
		return string(p.Value)
	}
	m := packtest.Message{Status: unless(statusNames[round.Status], statusNames[branch.Completed])}
	var said, step []string
	for _, p := range round.User {
		if p.Kind == branch.Text {
			said = append(said, value(p))
		} else {
			m.Unavailable = cmp.Or(value(p), "attachment")
		}
	}
	m.User = strings.Join(said, "\n")
	for _, p := range round.Steps {
		if p.OpensStep {
			step = nil
		}
		switch {
		case p.Kind == branch.ToolCall:
			m.Tools = append(m.Tools, strings.TrimSpace(unless(value(p), "tool")+" "+statusNames[p.Status]))
		case p.Kind == branch.Text && strings.TrimSpace(value(p)) != "":
			step = append(step, value(p))
			m.Assistant = strings.Join(step, "\n")
		}
	}
	return m
}

// unless returns a value, or nothing if it is the usual one.
func unless[T comparable](value, usual T) (unusual T) {
	if value != usual {
		return value
	}
	return unusual
}

// sameFacts reports whether two decisions were made on the same facts, and fell the same way.
func sameFacts(a, b *engine.Decision) bool {
	return bytes.Equal(a.Record(nil).Facts, b.Record(nil).Facts) && a.Summary() == b.Summary()
}
