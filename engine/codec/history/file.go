package history

import (
	"errors"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/lines"
)

// maxLineBytes is the size of the longest line that is read. A longer one counts as torn.
const maxLineBytes = 64 << 20

// A file is one file while it is read.
type file struct {
	reader        *Reader
	path, harness string
	conversations []*builder
}

func (f *file) newConversation() *builder {
	b := &builder{Conversation: Conversation{Harness: f.harness, Path: f.path}, reader: f.reader, tools: map[string]int{}, calls: map[string]place{}}
	f.conversations = append(f.conversations, b)
	return b
}

// loosely takes what JavaScript writes, such as half an emoji in a string that was cut.
var loosely = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// isMisfit reports whether an error is of valid JSON that doesn't have the shape that was expected.
func isMisfit(err error) bool {
	_, syntax := errors.AsType[*jsontext.SyntacticError](err)
	_, misfit := errors.AsType[*json.SemanticError](err)
	return misfit && !syntax
}

// readLines decodes JSON Lines on every core, and gives add each record in order. Add says whether it knew the record.
func readLines[R any](f *file, in io.Reader, add func(*R) (known bool)) error {
	type batch struct {
		records       []*R
		torn, unknown int
	}
	decode := func(b *batch, line lines.Line) {
		record := new(R)
		switch err := json.Unmarshal(line.Data, record, loosely); {
		case err == nil:
			b.records = append(b.records, record)
		case isMisfit(err):
			b.unknown++
		default:
			b.torn++
		}
	}
	return lines.Map(in, maxLineBytes, decode, func(b *batch) error {
		for _, record := range b.records {
			if !add(record) {
				b.unknown++
			}
		}
		f.reader.TornLines += b.torn
		f.reader.UnknownRecords += b.unknown
		return nil
	})
}

// A document is a JSON object that is read a piece at a time. After a fault, every read gives nothing.
type document struct {
	*file
	decoder *jsontext.Decoder
	err     error
}

// readDocuments calls read for each of the objects in a file. If one is torn, what came before the tear is kept.
func readDocuments(f *file, in io.Reader, read func(*document)) error {
	d := &document{file: f, decoder: jsontext.NewDecoder(in, loosely)}
	for d.err == nil {
		if d.decoder.PeekKind() == '{' {
			read(d)
		} else if d.err = d.decoder.SkipValue(); d.err == nil {
			f.reader.UnknownRecords++
		}
	}
	if _, torn := errors.AsType[*jsontext.SyntacticError](d.err); torn {
		f.reader.TornLines++
		return nil
	}
	return unlessEOF(d.err)
}

func (d *document) token() (t jsontext.Token) {
	if d.err == nil {
		t, d.err = d.decoder.ReadToken()
	}
	return t
}

// members yields the name of each of the next object's members. A value that the loop doesn't read is passed over.
func (d *document) members(yield func(name string) bool) {
	d.token()
	for name := d.token(); name.Kind() == '"'; name = d.token() {
		before := d.decoder.InputOffset()
		if !yield(name.String()) {
			return
		}
		if d.err == nil && d.decoder.InputOffset() == before {
			d.err = d.decoder.SkipValue()
		}
	}
}

// decode reads the next value, and reports whether it fits.
func (d *document) decode(into any) bool {
	var value jsontext.Value
	value, d.err = d.decoder.ReadValue()
	return d.err == nil && json.Unmarshal(value, into, loosely) == nil
}

// eachItem gives add each item of the next value, if that is an array.
func eachItem[T any](d *document, add func(*T) (known bool)) {
	if d.decoder.PeekKind() != '[' {
		return
	}
	for d.token(); d.err == nil && d.decoder.PeekKind() != ']'; {
		if item := new(T); (!d.decode(item) || !add(item)) && d.err == nil {
			d.reader.UnknownRecords++
		}
	}
	d.token()
}
