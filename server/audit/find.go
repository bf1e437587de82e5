package audit

import (
	"errors"
	"slices"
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
	err = Read(r, func(line *Line) *Found {
		ids := line.IDs()
		wanted := line.Shadow != nil && !line.IsDecision() || line.IsDecision() && id != "" && slices.Contains(ids[:], id)
		if !wanted || errors.Is(line.Err, ErrNewer) {
			return nil
		}
		record, _ := Parse(line.Data) // a copy, since the Line's memory is used again
		return &Found{Record: record, Line: line.Number, Edited: !record.beforeChains() && !record.matchesHash(line.Data)}
	}, func(file string, f *Found) error {
		switch {
		case f == nil:
		case !f.IsDecision():
			for _, decision := range found {
				if decision.ID == f.ID {
					decision.Shadow = f.Shadow
				}
			}
		case len(found) < maxFound:
			f.File, found = file, append(found, f)
		}
		return nil
	})
	return found, err
}
