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
	err = Read(r, func(batch *[]*Found, line *Line) {
		ids := line.IDs()
		switch {
		case line.Err != nil && !errors.Is(line.Err, ErrUnlinked):
		case line.IsDecision() && id != "" && slices.Contains(ids[:], id):
			record, _ := Parse(line.Data) // a copy to keep
			*batch = append(*batch, &Found{Record: record, Line: line.Number, Edited: !line.beforeChains() && !line.fits(line.Data)})
		case !line.IsDecision() && line.Shadow != nil:
			*batch = append(*batch, &Found{Record: &Record{ID: line.ID, Shadow: line.Shadow}})
		}
	}, func(file string, batch *[]*Found) error {
		for _, f := range *batch {
			if f.IsDecision() && len(found) < maxFound {
				f.File, found = file, append(found, f)
			}
			for _, earlier := range found {
				if !f.IsDecision() && f.ID == earlier.ID {
					earlier.Shadow = f.Shadow
				}
			}
		}
		return nil
	})
	return found, err
}
