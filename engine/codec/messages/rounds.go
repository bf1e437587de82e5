package messages

import (
	"bytes"
	"slices"
	"strings"

	"signalbox/engine/branch"
	"signalbox/engine/internal/wire"
)

// rounds gathers a body's items into rounds. The last is the turn to decide.
type rounds struct {
	all     []branch.Round
	waiting map[string]int // the last round's tool calls that have no result yet: their steps, by id
	inLoop  bool           // the assistant's last act was to call a tool
	partial bool
	ignored int
}

func (r *rounds) last() *branch.Round { return &r.all[len(r.all)-1] }

func (r *rounds) add(it item, blocks []block) {
	switch role, kind := word(it.role), word(it.kind); {
	case role == "user":
		r.addUser(blocks)
	case role == "assistant":
		r.addAssistant(blocks)
	case role == "system" || role == "developer" || kind == "reasoning":
	case role == "tool" || role == "function" || strings.HasSuffix(kind, "_output"):
		r.toolEnded(it.callID, it.toolStatus())
	case strings.HasSuffix(kind, "_call"): // function_call, and the built-in tools, which have no name
		if !wire.IsString(it.name) {
			it.name = it.kind
		}
		r.toolCalled(it.name, it.callID, true)
	default:
		r.ignored++
	}
}

// toolStatus is Unknown for most results in OpenAI's formats, which have no field for it.
func (it item) toolStatus() branch.Status {
	switch {
	case it.failed:
		return branch.Failed
	case it.hasStatus:
		return branch.Completed
	}
	return branch.Unknown
}

func (r *rounds) addUser(blocks []block) {
	var parts []branch.Part
	skill := false // the text is a skill's, which Claude Code sends beside the result of the tool that loads it
	for _, b := range blocks {
		switch word(b.kind) {
		case "tool_result":
			step, waits := r.waiting[word(b.id)]
			skill = skill || waits && !b.failed && word(r.last().Steps[step].Value) == "Skill"
			r.toolEnded(b.id, item{failed: b.failed, hasStatus: true}.toolStatus())
		case "text", "input_text":
			part := branch.Part{Value: b.text}
			skill = skill && (b.text == nil || !isInterruption(part))
			if b.text != nil && !skill {
				parts = append(parts, part)
			}
		case "image", "document", "image_url", "file", "input_image", "input_file", "input_audio":
			if !r.inLoop { // there, it is what a tool read
				parts = append(parts, branch.Part{Kind: branch.Attachment})
			}
		default:
			r.ignored++
		}
	}
	if parts != nil || !r.inLoop && len(blocks) == 0 {
		r.userSaid(parts)
	}
}

func (r *rounds) userSaid(parts []branch.Part) {
	if len(r.all) > 0 {
		last := r.last()
		if slices.ContainsFunc(parts, isInterruption) {
			last.Status, r.inLoop = branch.Interrupted, false
		} else if last.Steps == nil && last.Status != branch.Interrupted && (areElements(last.User) || areElements(parts)) {
			// Codex sends its context as messages of their own, beside the person's.
			last.User = append(last.User, parts...)
			return
		}
	}
	r.all = append(r.all, branch.Round{User: parts, Status: branch.Unknown})
	clear(r.waiting)
}

func isInterruption(p branch.Part) bool {
	return p.Kind == branch.Text && (opensWith(p, "[Request interrupted by user") || opensWith(p, "<turn_aborted>"))
}

// areElements reports whether a message ends in a part that looks like <tag>…</tag>.
func areElements(parts []branch.Part) bool {
	return len(parts) > 0 && parts[len(parts)-1].Kind == branch.Text && opensWith(parts[len(parts)-1], "<")
}

// opensWith decodes only as much of a text as could spell an ASCII prefix.
func opensWith(p branch.Part, prefix string) bool {
	head := p.Value[:min(len(p.Value)-1, 1+len(`\u0000`)*len(prefix))]
	if bytes.IndexByte(head, '\\') < 0 {
		return bytes.HasPrefix(head[1:], []byte(prefix))
	}
	return bytes.HasPrefix(wire.Unquote(append(slices.Clip(head), '"')), []byte(prefix))
}

func (r *rounds) addAssistant(blocks []block) {
	opens := true
	for _, b := range blocks {
		switch kind := word(b.kind); {
		case b.text != nil && (kind == "text" || kind == "output_text" || kind == "input_text" || kind == "refusal"):
			r.step(branch.Part{Value: b.text, OpensStep: opens})
			r.inLoop = r.inLoop && !opens
		case strings.HasSuffix(kind, "tool_use"):
			r.toolCalled(b.name, b.id, opens)
			r.inLoop = kind == "tool_use" // the provider runs the other kinds within the reply
		case strings.HasSuffix(kind, "tool_result"), strings.HasSuffix(kind, "thinking"):
			continue
		default:
			r.ignored++
			continue
		}
		opens = false
	}
}

// step adds to the last round. What the assistant said before the user's first message belongs to none.
func (r *rounds) step(p branch.Part) {
	if len(r.all) > 0 {
		last := r.last()
		last.Steps, last.Status = append(last.Steps, p), branch.Completed
	}
}

func (r *rounds) toolCalled(name, id []byte, opensStep bool) {
	if !wire.IsString(name) {
		name = []byte(`""`)
	}
	r.step(branch.Part{Kind: branch.ToolCall, Value: name, Status: branch.Unknown, OpensStep: opensStep})
	r.inLoop = true
	if len(r.all) > 0 {
		if r.waiting == nil {
			r.waiting = map[string]int{}
		}
		r.waiting[word(id)] = len(r.last().Steps) - 1
	}
}

func (r *rounds) toolEnded(id []byte, status branch.Status) {
	if step, ok := r.waiting[word(id)]; ok {
		r.last().Steps[step].Status = status
		delete(r.waiting, word(id))
	}
}

// conversation leaves out what followed the user's last message, so that a tool loop doesn't change it.
func (r *rounds) conversation() *branch.Conversation {
	c := branch.Unrouted(r.all[:len(r.all)-1], r.last().User)
	c.Partial, c.Decode, c.Ignored = r.partial, wire.Unquote, r.ignored
	return c
}
