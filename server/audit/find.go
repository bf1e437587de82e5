package audit

import (
	"bytes"
	"crypto/sha256"
	"strings"

	"signalbox/engine/lines"
)

// A Found is a decision, with where it is and what later lines say of it.
type Found struct {
	Record
	File   string
	Line   int
	Edited bool // the line has lost its hash, or doesn't have the one that it states
}

// maxFound bounds the decisions of one id, since a caller may give many requests the same.
const maxFound = 100

// Find returns the first decisions that have an id, a caller's request id or a
// trace id, each with its shadow's disagreement.
func Find(id string, names []string) (found []*Found, err error) {
	err = Map(names, func(batch *[]*Found, line lines.Line) {
		text := trim(line.Data)
		start := text[:min(len(text), 1<<10)] // where the ids are
		if !bytes.Contains(start, []byte(id)) && !bytes.Contains(start, []byte(`,"shadow":`)) {
			return
		}
		f := &Found{Line: line.Number}
		if f.Parse(bytes.Clone(text)) != nil {
			return
		}
		f.Edited = f.Format > 1 // unless it has its link
		if l, _, linked := parseLink(text); linked {
			f.Edited = sha256.Sum256(text[:len(text)-unhashed]) != l.hash
		}
		*batch = append(*batch, f)
	}, func(name string, batch *[]*Found) error {
		for _, f := range *batch {
			f.File = name
			if f.Kind() == DecisionLine && f.goesBy(id) && len(found) < maxFound {
				found = append(found, f)
			}
			for _, earlier := range found {
				if f.Kind() == ShadowLine && f.ID == earlier.ID {
					earlier.Shadow = f.Shadow
				}
			}
		}
		return nil
	})
	return found, err
}

func (h *Head) goesBy(id string) bool {
	_, trace, _ := strings.Cut(h.Traceparent, "-")
	trace, _, _ = strings.Cut(trace, "-")
	return id != "" && (id == h.ID || id == h.RequestID || id == h.Traceparent || id == trace)
}
