package history

import (
	"cmp"
	"io"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/branch"
)

// A geminiRecord is a line of Gemini CLI's: a header, a message, or a change to what came before.
type geminiRecord struct {
	geminiMessage
	geminiHeader
	RewindTo string `json:"$rewindTo"`
	Set      *struct {
		Messages []geminiMessage `json:"messages"`
	} `json:"$set"`
	Patch *struct {
		geminiMessage
		Updates []geminiMessage `json:"updates"`
		Removed []string        `json:"removeIds"`
	} `json:"$patch"`
}

type geminiHeader struct {
	Session string `json:"sessionId"`
	Kind    string `json:"kind"`
}

type geminiMessage struct {
	ID        string       `json:"id"`
	Type      string       `json:"type"`
	Timestamp string       `json:"timestamp"`
	Content   content      `json:"content"`
	Tools     []geminiTool `json:"toolCalls"`
	Tokens    *struct {
		Input    count `json:"input"` // with the cache
		Cached   count `json:"cached"`
		Tool     count `json:"tool"`
		Output   count `json:"output"`
		Thoughts count `json:"thoughts"`
	} `json:"tokens"`

	void bool // it was taken back, or is a copy
}

type geminiTool struct {
	Name   string     `json:"name"`
	Status string     `json:"status"`
	Result exitStatus `json:"result"`
}

// An exitStatus is true for a tool's result that reports an exit code other than 0.
type exitStatus bool

var failedExit = regexp.MustCompile(`\\nExit Code: [1-9]`)

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (e *exitStatus) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	result, err := d.ReadValue()
	*e = exitStatus(failedExit.Match(result))
	return err
}

func (t geminiTool) status() branch.Status {
	if t.Status != "success" && t.Status != "error" {
		return branch.Unknown
	}
	// A command that fails is a success to Gemini CLI.
	return outcome(t.Status == "error" || t.Name == "run_shell_command" && bool(t.Result))
}

func isGemini(h head) bool {
	return h.has("sessionId") && h.has("projectHash") || h.has("$set") || (h.kind == "user" || h.kind == "gemini") && h.has("content")
}

// isGeminiDocument recognises the single JSON document that older releases wrote.
func isGeminiDocument(h head) bool { return h.has("sessionId") && h.has("messages") }

// A geminiFile holds the last form of each message, since any may be written again.
type geminiFile struct {
	subagent bool
	messages []*geminiMessage
	byID     map[string]int
}

func readGemini(f *file, in io.Reader) error {
	g := &geminiFile{byID: map[string]int{}}
	err := readLines(f, in, g.add)
	g.build(f.newConversation())
	return err
}

func readGeminiDocument(f *file, in io.Reader) error {
	return readDocuments(f, in, func(d *document) {
		g, kind := &geminiFile{byID: map[string]int{}}, ""
		for name := range d.members {
			switch name {
			case "kind":
				d.decode(&kind)
			case "messages":
				eachItem(d, g.put)
			}
		}
		g.subagent = kind == "subagent"
		g.build(f.newConversation())
	})
}

func (g *geminiFile) add(r *geminiRecord) (known bool) {
	switch {
	case r.RewindTo != "":
		for _, m := range g.messages[g.byID[r.RewindTo]:] {
			m.void = true
		}
	case r.Patch != nil:
		if len(r.Patch.Removed) > 0 {
			g.summarised(r.Patch.Removed)
		}
		for _, update := range append(r.Patch.Updates, r.Patch.geminiMessage) {
			if i, found := g.byID[update.ID]; found && update.Content != nil {
				g.messages[i].Content = update.Content
			}
		}
	case r.Set != nil:
		for i := range r.Set.Messages {
			g.put(&r.Set.Messages[i])
		}
		if len(r.Set.Messages) > 0 {
			g.summarised(nil)
		}
	case r.ID != "":
		return g.put(new(r.geminiMessage))
	case r.Session != "":
		g.subagent = r.Kind == "subagent"
	default:
		return false
	}
	return true
}

// summarised notes that the history was replaced. What a summary removes still took
// place. The messages that it keeps are written again, under new ids and with no tokens.
func (g *geminiFile) summarised(removed []string) {
	first := len(g.messages)
	for first > 0 && g.messages[first-1].Tokens == nil && !slices.Contains(removed, g.messages[first-1].ID) {
		first--
	}
	if first > 0 && slices.ContainsFunc(g.messages[first:], func(m *geminiMessage) bool { return m.Type == "gemini" }) {
		for _, m := range g.messages[first:] {
			m.void = true
		}
	}
}

func (g *geminiFile) put(m *geminiMessage) (known bool) {
	if i, again := g.byID[m.ID]; again && m.ID != "" {
		m.Tokens = cmp.Or(m.Tokens, g.messages[i].Tokens)
		g.messages[i] = m
	} else {
		g.byID[m.ID] = len(g.messages)
		g.messages = append(g.messages, m)
	}
	return slices.Contains([]string{"user", "gemini", "info", "warning", "error"}, m.Type)
}

func (g *geminiFile) build(b *builder) {
	b.Subagent = g.subagent
	for _, m := range g.messages {
		b.stamp(m.Timestamp)
		if m.Type == "user" {
			b.dropCommand("/")
		}
		if !m.void {
			m.addTo(b)
		}
		if t := m.Tokens; t != nil { // a reply that was taken back was still paid for
			b.spent(m.ID, Tokens{Input: uncached(t.Input, t.Cached) + int64(t.Tool), CacheRead: int64(t.Cached), Output: int64(t.Output) + int64(t.Thoughts)})
		}
	}
	b.dropCommand("/")
}

func (m *geminiMessage) addTo(b *builder) {
	switch m.Type {
	case "user":
		results := slices.ContainsFunc(m.Content, func(b block) bool { return bool(b.FunctionResponse) })
		// After its task, a subagent hears only from the harness.
		if !results && (!b.Subagent || b.last() == nil) {
			b.said(m.ID, m.Content.message())
		}
	case "gemini":
		for _, block := range m.Content {
			if !block.Thought {
				b.replied(block.Text)
			}
		}
		for _, tool := range m.Tools {
			b.called("", tool.Name, tool.status())
		}
	case "info":
		if len(m.Content) > 0 && m.Content[0].Text == "Request cancelled." {
			b.interrupted()
		}
	}
}
