package packtest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"signalbox/engine/branch"
)

// A Chat is a conversation as a person writes one: in a test, a labelled row or the console's form.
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
	Tools       []string `json:"tools" koanf:"tools" doc:"Tool calls: each is completed, failed or unknown, or a name and one of those, such as Bash failed."`
	Assistant   string   `json:"assistant" koanf:"assistant" doc:"What the assistant says."`
	Status      string   `json:"status" koanf:"status" oneof:"completed failed interrupted unknown" doc:"How the round ends; completed if left out."`
}

// A Category is a category on offer.
type Category struct {
	ID        string   `json:"id" koanf:"id" need:"yes" doc:"Its id."`
	Condition string   `json:"condition" koanf:"condition" need:"yes" doc:"Its description."`
	Groups    []string `json:"groups" koanf:"groups" oneof:"regular primary" doc:"Its groups; both if left out."`
}

// unnamedTool is the name of a tool call that gives only its status.
const unnamedTool = "tool"

var (
	bothGroups = []string{branch.Regular, branch.Primary}
	statuses   = []string{branch.Completed: "completed", branch.Failed: "failed", branch.Unknown: "unknown", branch.Interrupted: "interrupted"}
)

// Build returns the conversation. All the rounds before the last message are one stage.
func (c Chat) Build() (*branch.Conversation, error) {
	if err := c.checkOffer(); err != nil {
		return nil, err
	}
	return c.build()
}

func (c Chat) build() (*branch.Conversation, error) {
	var rounds []branch.Round
	for _, m := range c.Conversation {
		silent := m.Tools == nil && m.Assistant == "" && m.Status == ""
		if m.User != "" || m.Unavailable != "" || silent {
			rounds = append(rounds, branch.Round{User: m.userParts()})
		} else if rounds == nil {
			return nil, errors.New("a conversation starts with the user")
		}
		if err := m.addReply(&rounds[len(rounds)-1]); err != nil {
			return nil, err
		}
	}
	last := len(rounds) - 1
	if last < 0 || rounds[last].Steps != nil {
		return nil, errors.New("a conversation ends with the user")
	}
	built := c.offer()
	built.Rounds, built.Latest = rounds[:last], rounds[last].User
	if last > 0 {
		built.Last = branch.Last{Rounds: last, RanIn: cmp.Or(c.RanIn, built.Default, branch.SmartSaving), RanOn: cmp.Or(c.RanOn, branch.Regular)}
	}
	return built, nil
}

func (m Message) userParts() []branch.Part {
	parts := []branch.Part{{Kind: branch.Text, Value: []byte(m.User)}}
	if m.Unavailable != "" {
		parts = append(parts, branch.Part{Kind: branch.Attachment, Value: []byte(m.Unavailable)})
	}
	return parts
}

// addReply adds the message's tool calls and then its words to a round, each as a step.
func (m Message) addReply(round *branch.Round) error {
	for _, call := range m.Tools {
		space := strings.LastIndexByte(call, ' ')
		status := slices.Index(statuses[:branch.Interrupted], call[space+1:])
		if status < 0 {
			return fmt.Errorf("the tool call %q must be completed, failed or unknown, or a name and one of those, such as \"Bash failed\"", call)
		}
		name := cmp.Or(strings.TrimSpace(call[:space+1]), unnamedTool)
		round.Steps = append(round.Steps, branch.Part{Kind: branch.ToolCall, Value: []byte(name), Status: branch.Status(status), OpensStep: true})
	}
	if m.Assistant != "" {
		round.Steps = append(round.Steps, branch.Part{Kind: branch.Text, Value: []byte(m.Assistant), OpensStep: true})
	}
	if status := slices.Index(statuses, m.Status); status >= 0 {
		round.Status = branch.Status(status)
	} else if m.Status != "" {
		return fmt.Errorf("a round's status must be one of %s", strings.Join(statuses, ", "))
	}
	return nil
}

// offer returns a conversation that holds only what is on offer.
func (c Chat) offer() *branch.Conversation {
	if len(c.Categories) == 0 {
		return &branch.Conversation{Form: branch.Groups, Offer: []branch.Choice{{ID: branch.SmartSaving, TwoGroups: true}}}
	}
	built := &branch.Conversation{Form: branch.Categories, Default: c.Categories[len(c.Categories)-1].ID}
	for _, category := range c.Categories {
		built.Offer = append(built.Offer, branch.Choice{ID: category.ID, Description: category.Condition, TwoGroups: len(category.groups()) == 2})
	}
	return built
}

func (c Category) groups() []string {
	if c.Groups == nil {
		return bothGroups
	}
	return c.Groups
}

// checkOffer finds an offer that no caller could make.
func (c Chat) checkOffer() error {
	for _, category := range c.Categories {
		if groups := category.groups(); !slices.Equal(groups, bothGroups) && !slices.Equal(groups, bothGroups[:1]) {
			return fmt.Errorf("the groups of %q must be [regular] or [regular, primary]", category.ID)
		}
	}
	return nil
}
