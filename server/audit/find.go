package audit

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"signalbox/engine/lines"
)

// A Found is a decision, with where it is and its shadow's disagreement.
type Found struct {
	*Record
	File   string
	Line   int
	Edited bool // the line has lost its hash, or doesn't have the one that it states
}

// maxFound bounds the decisions of one id, since a caller may give many requests the same.
const maxFound = 100

// Find returns the first decisions that have an id among their [Record.IDs].
func Find(r *Reader, id string) (found []*Found, err error) {
	err = r.Each(func(file string, content io.Reader) error {
		return lines.Map(content, MaxLine, func(batch *[]*Found, line lines.Line) {
			if isOtherDecision(line.Data, id) {
				return
			}
			if record, err := Parse(line.Data); err == nil || errors.Is(err, ErrUnlinked) {
				*batch = append(*batch, &Found{record, file, line.Number, !record.beforeChains() && !record.fits(line.Data)})
			}
		}, func(batch *[]*Found) error {
			for _, f := range *batch {
				found = addFound(found, f, id)
			}
			return nil
		})
	})
	return found, err
}

// isOtherDecision reports whether a line is surely a decision that lacks an id, and so needn't
// be decoded. A line that is spaced otherwise, or has escapes that could spell the id, never is.
func isOtherDecision(line []byte, id string) bool {
	return bytes.Contains(line, []byte(`"contract":"`)) && !bytes.Contains(line, []byte(id)) && !bytes.ContainsRune(line, '\\')
}

// addFound adds a decision that has the id, or gives a shadow's disagreement to the decision that it is of.
func addFound(found []*Found, f *Found, id string) []*Found {
	if ids := f.IDs(); f.IsDecision() && id != "" && slices.Contains(ids[:], id) && len(found) < maxFound {
		return append(found, f)
	}
	for _, earlier := range found {
		if !f.IsDecision() && f.ID == earlier.ID {
			earlier.Shadow = f.Shadow
		}
	}
	return found
}
