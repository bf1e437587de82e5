package history

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/branch"
)

// A codexRecord is a line of a Codex rollout.
type codexRecord struct {
	Type      string       `json:"type"`
	Timestamp string       `json:"timestamp"`
	Ordinal   int          `json:"ordinal"`
	Payload   codexPayload `json:"payload"`
}

type codexPayload struct {
	Type string `json:"type"`
	ID   string `json:"id"`

	// Of session_meta
	ForkedFrom   string `json:"forked_from_id"`
	ParentThread string `json:"parent_thread_id"`
	ThreadSource string `json:"thread_source"`
	OwnFrom      int    `json:"subagent_history_start_ordinal"`

	// Of response_item
	Role    string  `json:"role"`
	Content content `json:"content"`
	Name    string  `json:"name"`
	CallID  string  `json:"call_id"`

	// Of event_msg
	Message  string  `json:"message"`
	ExitCode int     `json:"exit_code"`
	Trigger  present `json:"trigger_turn"`
	Item     struct {
		Type    string  `json:"type"`
		ID      string  `json:"id"`
		Status  string  `json:"status"`
		Content content `json:"content"`
	} `json:"item"`
	Info struct {
		Total jsontext.Value `json:"total_token_usage"`
		Last  codexUsage     `json:"last_token_usage"`
	} `json:"info"`

	// Of token_usage_record
	TurnID     string     `json:"turn_id"`
	ResponseID string     `json:"response_id"`
	Usage      codexUsage `json:"usage"`
}

// codexUsage is a call's tokens. Input includes the cache, and output includes reasoning.
type codexUsage struct {
	Input      count `json:"input_tokens"`
	CacheRead  count `json:"cached_input_tokens"`
	CacheWrite count `json:"cache_write_input_tokens"`
	Output     count `json:"output_tokens"`
}

func (u codexUsage) tokens() Tokens {
	return Tokens{Input: uncached(u.Input, u.CacheRead, u.CacheWrite), CacheRead: int64(u.CacheRead), CacheWrite: int64(u.CacheWrite), Output: int64(u.Output)}
}

// codexNotes are the types of record that are known to hold no turn and no tokens.
var codexNotes = strings.Fields("turn_context world_state compacted")

func isCodex(h head) bool { return h.has("payload") && (h.kind != "" || h.has("ordinal")) }

type codexFile struct {
	*builder
	started  bool
	ownFrom  int    // the first ordinal that isn't a copy of the parent's
	family   string // the thread that this one's oldest records came from
	recorded bool   // it has token_usage_record, which token_count then repeats
	tasked   bool   // the next message from another agent starts a turn
	saidIn   string // the kind of event that gave the last message
}

func readCodex(f *file, in io.Reader) error {
	return readLines(f, in, (&codexFile{builder: f.newConversation()}).add)
}

func (c *codexFile) add(r *codexRecord) (known bool) {
	if r.Ordinal < c.ownFrom {
		return true
	}
	c.stamp(r.Timestamp)
	switch p := &r.Payload; r.Type {
	case "session_meta":
		if !c.started { // a fork may go on with a copy of its parent's
			c.started, c.ownFrom, c.Subagent = true, p.OwnFrom, p.ThreadSource == "subagent" || p.ParentThread != ""
		}
		c.family = cmp.Or(p.ForkedFrom, p.ID)
	case "event_msg":
		c.addEvent(p)
	case "response_item":
		c.addItem(p)
	case "inter_agent_communication_metadata":
		c.tasked = c.Subagent && bool(p.Trigger)
	case "token_usage_record":
		c.recorded = true
		c.spent(p.TurnID+cmp.Or(p.ResponseID, r.Timestamp), p.Usage.tokens())
	default:
		return slices.Contains(codexNotes, r.Type)
	}
	return true
}

func (c *codexFile) addEvent(p *codexPayload) {
	switch item := &p.Item; {
	case p.Type == "user_message":
		c.addMessage(p.Type, "", content{{Text: p.Message}})
	case p.Type == "turn_aborted":
		c.interrupted()
	case p.Type == "exec_command_end":
		c.ended(p.CallID, outcome(p.ExitCode != 0))
	case p.Type == "token_count" && !c.recorded:
		// It has no id, and comes again whenever the quota changes. The running total tells calls apart.
		c.spent(c.family+string(p.Info.Total), p.Info.Last.tokens())
	case p.Type != "item_completed":
	case item.Type == "UserMessage":
		c.addMessage(p.Type, item.ID, item.Content)
	case item.Status == "completed" || item.Status == "failed": // a command, a patch or another tool
		c.called(item.ID, item.Type, outcome(item.Status == "failed"))
	}
}

// addMessage opens a turn, unless the other kind of event has just opened it.
func (c *codexFile) addMessage(event, id string, message content) {
	if t := c.last(); t == nil || t.Status != branch.Unknown || event == c.saidIn {
		c.saidIn = event
		c.said(id, message.message())
	}
}

func (c *codexFile) addItem(p *codexPayload) {
	switch {
	case p.Type == "message" && p.Role == "assistant":
		for _, block := range p.Content {
			c.replied(block.Text)
		}
	case strings.HasSuffix(p.Type, "_call"):
		c.called(p.CallID, cmp.Or(p.Name, p.Type), branch.Unknown)
	case p.Type == "agent_message" && c.tasked:
		c.tasked = false
		message := p.Content.message()
		if slices.ContainsFunc(p.Content, func(b block) bool { return b.Type == "encrypted_content" }) {
			message = []branch.Part{{Kind: branch.Attachment}} // the rest is only a header
		}
		c.said(p.ID, message)
	}
}
