package history

import (
	"bytes"
	"fmt"
	"io"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/branch"
)

// An openCodeMessage is one of the messages that `opencode export` prints.
type openCodeMessage struct {
	Info struct {
		ID   string `json:"id"`
		Role string `json:"role"`
		Time struct {
			Created int64 `json:"created"` // in Unix milliseconds
		} `json:"time"`
		Tokens openCodeTokens `json:"tokens"`
		Error  struct {
			Name string `json:"name"`
		} `json:"error"`
		Summary present `json:"summary"` // of a reply: it is a compaction's
	} `json:"info"`
	Parts []openCodePart `json:"parts"`
}

type openCodePart struct {
	Type      string         `json:"type"`
	Text      string         `json:"text"`
	Synthetic bool           `json:"synthetic"`
	Ignored   bool           `json:"ignored"`
	Tool      string         `json:"tool"`
	Tokens    openCodeTokens `json:"tokens"`
	State     struct {
		Status   string `json:"status"`
		Metadata struct {
			Exit jsontext.Value `json:"exit"`
		} `json:"metadata"`
	} `json:"state"`
}

// openCodeTokens keep the cache apart from input, and reasoning from output.
type openCodeTokens struct {
	Input     count `json:"input"`
	Output    count `json:"output"`
	Reasoning count `json:"reasoning"`
	Cache     struct {
		Read  count `json:"read"`
		Write count `json:"write"`
	} `json:"cache"`
}

func (t openCodeTokens) tokens() Tokens {
	return Tokens{Input: int64(t.Input), CacheRead: int64(t.Cache.Read), CacheWrite: int64(t.Cache.Write), Output: int64(t.Output) + int64(t.Reasoning)}
}

func isOpenCode(h head) bool {
	return h.has("info") && (h.has("messages") || bytes.Contains(h.data, []byte(`"ses_`)))
}

func readOpenCode(f *file, in io.Reader) error {
	return readDocuments(f, in, func(d *document) {
		b := f.newConversation()
		var info struct {
			Parent string `json:"parentID"`
		}
		for name := range d.members {
			switch name {
			case "info":
				d.decode(&info)
			case "messages":
				eachItem(d, func(m *openCodeMessage) bool { return m.addTo(b) })
			}
		}
		b.Subagent = info.Parent != ""
	})
}

func (m *openCodeMessage) addTo(b *builder) (known bool) {
	// A fork copies messages under new ids, and keeps their times.
	id := m.Info.ID
	if created := m.Info.Time.Created; created != 0 {
		b.now, id = time.UnixMilli(created), fmt.Sprint(created)
	}
	switch m.Info.Role {
	case "user":
		b.said("", m.message())
	case "assistant":
		m.addReply(b)
		for i, tokens := range m.calls() {
			b.spent(fmt.Sprint(id, i, tokens), tokens)
		}
	default:
		return false
	}
	return true
}

func (m *openCodeMessage) message() (parts []branch.Part) {
	for _, p := range m.Parts {
		switch {
		case p.Synthetic || p.Ignored:
		case p.Type == "text":
			parts = append(parts, branch.Part{Value: []byte(p.Text)})
		case p.Type == "file":
			parts = append(parts, branch.Part{Kind: branch.Attachment})
		}
	}
	return parts
}

func (m *openCodeMessage) addReply(b *builder) {
	for _, p := range m.Parts {
		switch {
		case p.Type == "text" && !p.Synthetic && !bool(m.Info.Summary):
			b.replied(p.Text)
		case p.Type == "tool":
			b.called("", p.Tool, p.status())
		}
	}
	if m.Info.Error.Name == "MessageAbortedError" {
		b.interrupted()
	}
}

func (p *openCodePart) status() branch.Status {
	if p.State.Status != "completed" && p.State.Status != "error" {
		return branch.Unknown
	}
	exit := p.State.Metadata.Exit // a command that fails has completed
	return outcome(p.State.Status == "error" || exit.Kind() == '0' && string(exit) != "0")
}

// calls returns the tokens of each step. A message repeats those of its last one, and most have only one.
func (m *openCodeMessage) calls() (calls []Tokens) {
	for _, p := range m.Parts {
		if p.Type == "step-finish" && p.Tokens != (openCodeTokens{}) {
			calls = append(calls, p.Tokens.tokens())
		}
	}
	if calls == nil {
		return []Tokens{m.Info.Tokens.tokens()}
	}
	return calls
}
