package history

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/branch"
)

// content is a message's blocks. The harnesses write it as a list, or as one block or string.
type content []block

// A block has the fields that are read of any harness's blocks. The rest, such as a tool's output, are never decoded.
type block struct {
	Type string `json:"type"`
	Text string `json:"text"`

	// Claude Code's
	ID        string `json:"id"`
	Name      string `json:"name"`
	ToolUseID string `json:"tool_use_id"`
	IsError   bool   `json:"is_error"`

	// Gemini CLI's
	Thought          present `json:"thought"`
	InlineData       present `json:"inlineData"`
	FunctionResponse present `json:"functionResponse"`
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (c *content) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	switch d.PeekKind() {
	case '"':
		*c = content{{Type: "text"}}
		return json.UnmarshalDecode(d, &(*c)[0].Text)
	case '{':
		*c = content{{}}
		return json.UnmarshalDecode(d, &(*c)[0])
	}
	return json.UnmarshalDecode(d, (*[]block)(c))
}

// message returns the text and the attachments.
func (c content) message() (parts []branch.Part) {
	for _, b := range c {
		switch {
		case b.Text != "":
			parts = append(parts, branch.Part{Value: []byte(b.Text)})
		case b.Type == "image" || b.Type == "local_image" || b.Type == "document" || bool(b.InlineData):
			parts = append(parts, branch.Part{Kind: branch.Attachment})
		}
	}
	return parts
}

// present is true for a field that is neither null nor false. Its value is passed over.
type present bool

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (p *present) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	kind := d.PeekKind()
	*p = kind != 'n' && kind != 'f'
	return d.SkipValue()
}

// A count is a number of tokens in one call. One that is negative or huge makes its record unreadable.
type count = uint32

// uncached returns the input that wasn't cached, for providers whose input includes the cache.
func uncached(input count, cached ...count) int64 {
	rest := int64(input)
	for _, n := range cached {
		rest -= int64(n)
	}
	return max(rest, 0)
}
