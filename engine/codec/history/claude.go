package history

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"signalbox/engine/branch"
)

// A claudeRecord is a line of Claude Code's. Each block of a reply has its own, and repeats the reply's usage.
type claudeRecord struct {
	Type      string `json:"type"`
	UUID      string `json:"uuid"`
	Parent    string `json:"parentUuid"`
	Timestamp string `json:"timestamp"`
	Sidechain bool   `json:"isSidechain"`
	Agent     string `json:"agentId"`
	Meta      bool   `json:"isMeta"`
	Summary   bool   `json:"isCompactSummary"`
	Message   struct {
		ID      string  `json:"id"`
		Model   string  `json:"model"`
		Content content `json:"content"`
		Usage   struct {
			Input      count `json:"input_tokens"`
			CacheRead  count `json:"cache_read_input_tokens"`
			CacheWrite count `json:"cache_creation_input_tokens"`
			Output     count `json:"output_tokens"`
			Writes     struct {
				Long count `json:"ephemeral_1h_input_tokens"`
			} `json:"cache_creation"`
		} `json:"usage"`
	} `json:"message"`
}

// claudeNotes are the types of record that are known to hold no turn and no tokens.
var claudeNotes = strings.Fields(`system attachment progress summary file-history-snapshot queue-operation last-prompt
	permission-mode mode ai-title custom-title agent-name agent-color agent-setting bridge-session pr-link tag`)

// claudeCommand opens a message that is a slash command.
const claudeCommand = "<command-name>"

func isClaude(h head) bool {
	return h.has("parentUuid") || h.has("isSidechain") || slices.Contains(claudeNotes, h.kind) ||
		(h.kind == "user" || h.kind == "assistant") && h.has("message")
}

// A claudeFile is the agents of one file. Older releases wrote subagents between their parent's records.
type claudeFile struct {
	*file
	main, lastChild *builder
	children        map[string]*builder // by the agent's id or, where there is none, by the uuid of each record
	written         map[[2]string]bool  // each message's uuid and time, since resuming may write it into the file again
}

func readClaude(f *file, in io.Reader) error {
	c := &claudeFile{file: f, main: f.newConversation(), children: map[string]*builder{}, written: map[[2]string]bool{}}
	err := readLines(f, in, c.add)
	for _, b := range f.conversations {
		b.dropCommand(claudeCommand)
	}
	return err
}

func (c *claudeFile) add(r *claudeRecord) (known bool) {
	if r.Type != "user" && r.Type != "assistant" {
		if r.UUID != "" {
			c.agentOf(r) // it is a link in a chain
		}
		return slices.Contains(claudeNotes, r.Type)
	}
	b := c.agentOf(r)
	b.stamp(r.Timestamp)
	key := [2]string{r.UUID, r.Timestamp}
	switch {
	case r.Message.Model == "<synthetic>": // the harness's own notice
	case c.written[key]:
		r.addUsage(b)
	case r.Type == "user":
		r.addUser(b)
	default:
		r.addReply(b)
		r.addUsage(b)
	}
	c.written[key] = r.UUID != "" && r.Timestamp != ""
	return true
}

func (c *claudeFile) agentOf(r *claudeRecord) *builder {
	if !r.Sidechain {
		return c.main
	}
	b := c.children[cmp.Or(r.Agent, r.Parent)]
	if b == nil && r.Agent == "" && r.Parent != "" { // its parent's line is lost
		b = c.lastChild
	}
	if b == nil {
		b = c.newConversation()
		b.Subagent = true
	}
	if key := cmp.Or(r.Agent, r.UUID); key != "" {
		c.children[key] = b
	}
	c.lastChild = b
	return b
}

func (r *claudeRecord) addUser(b *builder) {
	results := false
	for _, block := range r.Message.Content {
		switch {
		case block.Type == "tool_result":
			results = true
			b.ended(block.ToolUseID, outcome(block.IsError))
		case strings.HasPrefix(block.Text, "[Request interrupted by user"):
			b.interrupted()
		}
	}
	if !results && !r.Meta && !r.Summary {
		b.dropCommand(claudeCommand)
		b.said(r.UUID, r.Message.Content.message())
	}
}

func (r *claudeRecord) addReply(b *builder) {
	for _, block := range r.Message.Content {
		switch block.Type {
		case "text":
			b.replied(block.Text)
		case "tool_use":
			b.called(block.ID, block.Name, branch.Unknown)
		}
	}
}

func (r *claudeRecord) addUsage(b *builder) {
	u := &r.Message.Usage
	b.spent(cmp.Or(r.Message.ID, r.UUID), Tokens{
		Input: int64(u.Input), CacheRead: int64(u.CacheRead), Output: int64(u.Output),
		CacheWrite: int64(u.CacheWrite), LongWrite: int64(min(u.Writes.Long, u.CacheWrite)),
	})
}
