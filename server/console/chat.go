package console

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/packtest"
)

// A chatRequest is as much of a conversation as a Chat can hold.
type chatRequest struct {
	Route struct {
		Categories []packtest.Category `json:"categories"`
	} `json:"route"`
	Rounds []struct {
		User   chatParts   `json:"user"`
		Steps  []chatParts `json:"steps"`
		Status string      `json:"status"`
	} `json:"visible_conversation"`
	Latest chatParts `json:"latest_user"`
	Stage  struct {
		Category string `json:"category"`
		Group    string `json:"group"`
	} `json:"preceding_stage"`
}

type chatParts []struct {
	Text       string `json:"text"`
	Status     string `json:"status"`
	SourceKind string `json:"source_kind"`
}

// chatOf returns a case as a Chat, or nil if no Chat gives rules the same facts.
func chatOf(e *engine.Engine, c packtest.Case) *packtest.Chat {
	var r chatRequest
	if c.Contract != engine.Branch || json.Unmarshal(c.Body, &r, jsontext.AllowInvalidUTF8(true)) != nil {
		return nil
	}
	chat := &packtest.Chat{Categories: r.Route.Categories, RanOn: unless(r.Stage.Group, branch.Regular), RanIn: unless(r.Stage.Category, branch.SmartSaving)}
	for _, round := range r.Rounds {
		chat.Conversation = append(chat.Conversation, round.User.asUser())
		reply := slices.Concat(round.Steps...).asAssistant()
		reply.Status = unless(round.Status, "completed")
		if reply.Status != "" || len(round.Steps) > 0 {
			chat.Conversation = append(chat.Conversation, reply)
		}
	}
	chat.Conversation = append(chat.Conversation, r.Latest.asUser())
	body, err := chat.Request()
	if err != nil || !sameFacts(e.Answer(c.Request()), e.Answer(engine.Parse(engine.Branch, body, c.Now, "").WithContext(c.Context))) {
		return nil
	}
	return chat
}

func (parts chatParts) asUser() packtest.Message {
	m := packtest.Message{User: parts.asAssistant().Assistant}
	for _, part := range parts {
		if part.SourceKind != "" {
			m.Unavailable = part.SourceKind
		}
	}
	return m
}

func (parts chatParts) asAssistant() (m packtest.Message) {
	for _, part := range parts {
		switch {
		case part.Status != "":
			m.Tools = append(m.Tools, part.Status)
		case part.Text != "" && m.Assistant != "":
			m.Assistant += "\n" + part.Text
		case part.Text != "":
			m.Assistant = part.Text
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
	return bytes.Equal(a.Record(nil).Facts, b.Record(nil).Facts) && bytes.Equal(a.AppendJSON(nil), b.AppendJSON(nil))
}
