package packtest

import (
	"cmp"
	"errors"

	"signalbox/engine/branch"
	"signalbox/engine/lines"
)

// A Chat is a conversation in a few lines.
type Chat struct {
	Conversation []Message  `json:"conversation"`
	RanOn        string     `json:"ranOn"`
	RanIn        string     `json:"ranIn"`
	Categories   []Category `json:"categories"`
}

// A Message is one entry of a conversation. Each user entry starts a round.
type Message struct {
	User        string   `json:"user" koanf:"user" doc:"What the user says."`
	Unavailable string   `json:"unavailable" koanf:"unavailable" doc:"The kind of a part of the user's that HiRoute could not pass on, such as image_base64."`
	Tools       []string `json:"tools" koanf:"tools" oneof:"completed failed unknown" doc:"The status of each of some tool calls."`
	Assistant   string   `json:"assistant" koanf:"assistant" doc:"What the assistant says."`
	Status      string   `json:"status" koanf:"status" oneof:"completed failed interrupted unknown" doc:"How the round ends; completed if left out."`
}

// A Category is a category on offer.
type Category struct {
	ID        string   `json:"id" koanf:"id" need:"yes" doc:"Its id."`
	Condition string   `json:"condition" koanf:"condition" need:"yes" doc:"Its description."`
	Groups    []string `json:"groups" koanf:"groups" oneof:"regular primary" doc:"Its groups; both if left out."`
}

// These types encode a request in the route shape.
type (
	wirePart struct {
		Kind       string  `json:"kind"`
		Text       *string `json:"text,omitzero"`
		Tool       string  `json:"tool,omitzero"`
		Status     string  `json:"status,omitzero"`
		SourceKind string  `json:"source_kind,omitzero"`
	}
	wireRound struct {
		User   []wirePart   `json:"user"`
		Status string       `json:"status"`
		Steps  [][]wirePart `json:"steps"`
	}
	wireRoute struct {
		Kind       string     `json:"kind"`
		Groups     []string   `json:"groups,omitzero"`
		Categories []Category `json:"categories,omitzero"`
		Default    string     `json:"default_category,omitzero"`
	}
	wireStage struct {
		From     int    `json:"from"`
		Category string `json:"category"`
		Group    string `json:"group"`
		Complete bool   `json:"complete"`
	}
	wireRequest struct {
		Route   wireRoute   `json:"route"`
		Latest  []wirePart  `json:"latest_user"`
		History []wireRound `json:"visible_conversation"`
		Partial bool        `json:"history_partial"`
		Stage   *wireStage  `json:"preceding_stage"`
	}
)

// Request encodes the chat as HiRoute would send it. All earlier rounds are one stage.
func (c Chat) Request() ([]byte, error) {
	var rounds []wireRound
	for _, m := range c.Conversation {
		silent := m.Tools == nil && m.Assistant == "" && m.Status == ""
		if m.User != "" || m.Unavailable != "" || silent {
			rounds = append(rounds, wireRound{Status: "completed", User: m.userParts()})
		} else if rounds == nil {
			return nil, errors.New("a conversation starts with the user")
		}
		round := &rounds[len(rounds)-1]
		for _, status := range m.Tools {
			round.Steps = append(round.Steps, []wirePart{{Kind: "tool_activity", Tool: "tool", Status: status}})
		}
		if m.Assistant != "" {
			round.Steps = append(round.Steps, []wirePart{{Kind: "text", Text: &m.Assistant}})
		}
		round.Status = cmp.Or(m.Status, round.Status)
	}
	last := len(rounds) - 1
	if last < 0 || rounds[last].Steps != nil {
		return nil, errors.New("a conversation ends with the user")
	}
	request := wireRequest{Route: c.route(), Latest: rounds[last].User, History: rounds[:last]}
	if last > 0 {
		request.Stage = &wireStage{Category: cmp.Or(c.RanIn, request.Route.Default, branch.SmartSaving), Group: cmp.Or(c.RanOn, branch.Regular), Complete: true}
	}
	return lines.Encode(request), nil
}

func (m Message) userParts() []wirePart {
	parts := []wirePart{{Kind: "text", Text: &m.User}}
	if m.Unavailable != "" {
		parts = append(parts, wirePart{Kind: "unavailable", SourceKind: m.Unavailable})
	}
	return parts
}

func (c Chat) route() wireRoute {
	both := []string{branch.Regular, branch.Primary}
	if len(c.Categories) == 0 {
		return wireRoute{Kind: branch.SmartSaving, Groups: both}
	}
	route := wireRoute{Kind: "branches"}
	for _, category := range c.Categories {
		if category.Groups == nil {
			category.Groups = both
		}
		route.Categories, route.Default = append(route.Categories, category), category.ID
	}
	return route
}
