package messages

import (
	"signalbox/engine/branch"
	"signalbox/engine/contract"
	"signalbox/engine/internal/wire"
)

// A decoder reads all three formats in one pass. Each is a list of items, and
// no field means one thing in one format and something else in another.
type decoder struct {
	*wire.Reader
	rounds
	blocks []block // of the item that is being read
}

// An item is a message, or in the Responses format a tool's call or its output.
// Its strings are as they are written, in quotes.
type item struct {
	role, kind, name, callID []byte
	failed                   bool
	hasStatus                bool
}

// A block is a piece of an item's content, or one of its tool calls.
type block struct {
	kind, text, name, id []byte
	failed               bool
}

// Decode reads a request body. The Conversation's text stays undecoded in data,
// which must not change while it is in use.
func Decode(data []byte) (*branch.Conversation, contract.Problems) {
	c, problems := decode(data, wire.Read)
	// A string that JavaScript cut may end in half an emoji, which reads as the replacement character.
	if problems != nil && wire.MayHalveCharacter(data) {
		return decode(data, wire.ReadLoosely)
	}
	return c, problems
}

func decode(data []byte, read func([]byte, func(*wire.Reader)) wire.Problems) (*branch.Conversation, wire.Problems) {
	var d decoder
	problems := read(data, func(r *wire.Reader) {
		d.Reader = r
		d.body()
	})
	if problems != nil {
		return nil, problems
	}
	return d.conversation(), nil
}

func (d *decoder) body() {
	if d.Peek() != '{' {
		d.Open('{') // which reports it
		return
	}
	var list string
	for name := range d.Members {
		switch key := string(name); {
		case d.Null():
		case (key == "messages" || key == "input") && list != "":
			d.Value()
			d.Fail("expected only one of messages and input")
		case key == "input" && d.Peek() == '"':
			list = "input"
			d.userSaid([]branch.Part{{Value: d.Value()}})
		case key == "messages" || key == "input":
			list = key
			for open := d.Open('['); open && d.More(); {
				d.item()
			}
		default:
			// With these, the provider keeps the earlier turns.
			d.partial = d.partial || key == "previous_response_id" || key == "conversation"
			d.Value()
		}
	}
	switch {
	case list == "":
		d.Fail("expected messages, or input as in a request of the Responses API")
	case len(d.all) == 0 && d.partial:
		d.FailField(list, "expected a message from the user; the provider keeps the earlier ones, so stay on the model that began this turn")
	case len(d.all) == 0:
		d.FailField(list, "expected at least one message from the user")
	}
}

func (d *decoder) item() {
	if d.Peek() != '{' {
		d.Open('{')
		return
	}
	var it item
	var reference bool // to an item that the provider keeps, which needs only an id
	d.blocks = d.blocks[:0]
	for name := range d.Members {
		switch string(name) {
		case "role":
			it.role = d.text()
		case "type":
			it.kind = d.text()
		case "name":
			it.name = d.Value()
		case "id":
			reference = wire.IsString(d.Value())
		case "call_id", "tool_call_id":
			it.callID = d.Value()
		case "is_error":
			it.failed, it.hasStatus = d.Value().Kind() == 't', true
		case "status":
			it.failed = it.failed || word(d.Value()) == "failed"
		case "content":
			d.content()
		case "tool_calls":
			d.toolCalls()
		case "function_call": // as Chat had it before tool_calls
			if !d.Null() {
				d.blocks = append(d.blocks, block{kind: toolUse, name: d.functionName()})
			}
		default:
			d.Value()
		}
	}
	if it.role == nil && it.kind == nil && it.callID == nil && (!reference || len(d.blocks) > 0) {
		d.FailField("role", "missing")
	}
	d.add(it, d.blocks)
}

// text reads a string, or null.
func (d *decoder) text() []byte {
	value := d.Value()
	if wire.IsString(value) {
		return value
	}
	if value.Kind() != 'n' {
		d.Fail("expected a string")
	}
	return nil
}

// The kinds of block that the decoder makes of Chat's own shapes.
var plainText, toolUse = []byte(`"text"`), []byte(`"tool_use"`)

func (d *decoder) content() {
	switch d.Peek() {
	case '"':
		d.blocks = append(d.blocks, block{kind: plainText, text: d.Value()})
	case '[':
		for open := d.Open('['); open && d.More(); {
			d.block()
		}
	default:
		if d.Value().Kind() != 'n' {
			d.Fail("expected a string or an array")
		}
	}
}

func (d *decoder) block() {
	if d.Peek() == '"' {
		d.blocks = append(d.blocks, block{kind: plainText, text: d.Value()})
		return
	}
	var b block
	for name := range d.Members {
		switch string(name) {
		case "type":
			b.kind = d.text()
		case "text", "refusal":
			if text := d.text(); text != nil {
				b.text = text
			}
		case "name":
			b.name = d.Value()
		case "id", "tool_use_id":
			b.id = d.Value()
		case "is_error":
			b.failed = d.Value().Kind() == 't'
		default:
			d.Value()
		}
	}
	d.blocks = append(d.blocks, b)
}

func (d *decoder) toolCalls() {
	for open := !d.Null() && d.Open('['); open && d.More(); {
		b := block{kind: toolUse}
		for name := range d.Members {
			switch key := string(name); {
			case key == "id":
				b.id = d.Value()
			case (key == "function" || key == "custom") && d.Peek() == '{':
				b.name = d.functionName()
			default:
				d.Value()
			}
		}
		d.blocks = append(d.blocks, b)
	}
}

func (d *decoder) functionName() (name []byte) {
	for key := range d.Members {
		isName := string(key) == "name"
		if value := d.Value(); isName {
			name = value
		}
	}
	return name
}

// word returns the text of a value if it is a string, and otherwise nothing.
func word(value []byte) string {
	if !wire.IsString(value) {
		return ""
	}
	return string(wire.Unquote(value))
}
