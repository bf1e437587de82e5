package packtest

import (
	"slices"

	"signalbox/engine/branch"
	"signalbox/engine/lines"
)

// The parts of a request in HiRoute's route shape.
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

// Request returns the chat as HiRoute would send it, for a service or for a test that
// patches it. An offer that is not valid is sent as it was written, to be refused.
func (c Chat) Request() ([]byte, error) {
	built, err := c.build()
	if err != nil {
		return nil, err
	}
	request := wireRequest{Route: wireRoute{Kind: branch.SmartSaving, Groups: bothGroups}, Latest: wireParts(built.Latest)}
	if len(c.Categories) > 0 {
		request.Route = wireRoute{Kind: "branches", Default: built.Default}
	}
	for _, category := range c.Categories {
		request.Route.Categories = append(request.Route.Categories, Category{category.ID, category.Condition, category.groups()})
	}
	for _, round := range built.Rounds {
		steps := slices.Collect(slices.Chunk(wireParts(round.Steps), 1))
		request.History = append(request.History, wireRound{wireParts(round.User), statuses[round.Status], steps})
		request.Stage = &wireStage{Category: built.Last.RanIn, Group: built.Last.RanOn, Complete: true}
	}
	return lines.Encode(request), nil
}

func wireParts(parts []branch.Part) (encoded []wirePart) {
	for _, p := range parts {
		switch value := string(p.Value); p.Kind {
		case branch.ToolCall:
			encoded = append(encoded, wirePart{Kind: "tool_activity", Tool: value, Status: statuses[p.Status]})
		case branch.Attachment:
			encoded = append(encoded, wirePart{Kind: "unavailable", SourceKind: value})
		default:
			encoded = append(encoded, wirePart{Kind: "text", Text: &value})
		}
	}
	return encoded
}
