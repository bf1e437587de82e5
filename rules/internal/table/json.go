package table

import (
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// A jsonReader reads a JSON table, keeping the place of each value.
type jsonReader struct {
	decoder *jsontext.Decoder
	cursor
	values int
}

func readJSON(text string) (*datum, *Fault) {
	// Repeated keys are found later, where the first one's line is known.
	r := jsonReader{decoder: jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true)), cursor: newCursor(text)}
	root, fault := r.value(0)
	if fault != nil {
		return nil, fault
	}
	if root.kind < listData {
		return nil, root.faultf("a table is a list or an object; for one value, use a param")
	}
	rest := r.next()
	if _, err := r.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, rest.faultf("a table is one JSON value, and more text starts here")
	}
	return &root, nil
}

// next returns an empty datum at the place of the next token.
func (r *jsonReader) next() datum {
	rest := strings.TrimLeft(r.text[r.decoder.InputOffset():], " \t\n,:")
	return r.at(len(r.text) - len(rest))
}

func (r *jsonReader) value(depth int) (datum, *Fault) {
	d := r.next()
	token, err := r.decoder.ReadToken()
	r.values++
	switch {
	case err != nil:
		return d, r.syntaxFault(err)
	case depth > maxDepth:
		return d, new(d).faultf("values are nested more than %d deep", maxDepth)
	case r.values > maxValues:
		return d, new(d).faultf("a table may hold %d values at most", maxValues)
	}
	switch token.Kind() {
	case '[':
		d.kind = listData
		return r.items(d, depth)
	case '{':
		d.kind = objectData
		return r.items(d, depth)
	case '"':
		d.kind, d.text = textData, token.String()
	case 't', 'f':
		d.kind, d.text = boolData, token.String()
	case '0':
		d.kind, d.text = doubleData, token.String()
		if _, err := strconv.ParseInt(d.text, 10, 64); err == nil {
			d.kind = intData
		}
	}
	return d, nil
}

// items reads on to the end of a list or an object.
func (r *jsonReader) items(d datum, depth int) (datum, *Fault) {
	for kind := r.decoder.PeekKind(); kind != ']' && kind != '}'; kind = r.decoder.PeekKind() {
		var key string
		if d.kind == objectData {
			name, err := r.decoder.ReadToken()
			if err != nil {
				return d, r.syntaxFault(err)
			}
			key = name.String()
		}
		item, fault := r.value(depth + 1)
		if fault != nil {
			return d, fault
		}
		item.key = key
		d.items = append(d.items, item)
	}
	if _, err := r.decoder.ReadToken(); err != nil {
		return d, r.syntaxFault(err)
	}
	return d, nil
}

func (r *jsonReader) syntaxFault(err error) *Fault {
	offset := len(r.text)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = int(syntax.ByteOffset), syntax.Err
	}
	r.cursor = newCursor(r.text)
	return new(r.at(offset)).faultf("not valid JSON: %v", err)
}

// A cursor turns rising byte offsets into lines and columns, in one pass.
type cursor struct {
	text         string
	offset       int
	line, column int32
}

func newCursor(text string) cursor { return cursor{text: text, line: 1, column: 1} }

// at returns an empty datum at an offset.
func (c *cursor) at(offset int) datum {
	for _, char := range []byte(c.text[c.offset:offset]) {
		c.column++
		if char == '\n' {
			c.line, c.column = c.line+1, 1
		}
	}
	c.offset = offset
	return datum{line: c.line, column: c.column}
}
