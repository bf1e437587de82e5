package console

import (
	"context"
	"slices"

	"github.com/aymanbagabas/go-udiff"
)

// A mergeRequest is a drafted file that has since changed on disk.
type mergeRequest struct {
	Base    string   `json:"base"` // the text that the draft began from
	Sent    []string `json:"sent"` // its texts that have left in a patch, oldest first
	Saved   string   `json:"saved"`
	Drafted string   `json:"drafted"`
}

type merged struct {
	Text     string `json:"text"`
	Conflict bool   `json:"conflict"`
}

// mergeFile carries a draft over to the file as it is now, from the latest of its patches that the file holds.
func mergeFile(_ context.Context, r mergeRequest) (merged, error) {
	for _, sent := range slices.Backward(r.Sent) {
		if m, err := merge(r.Base, r.Saved, sent); err == nil && m == (merged{Text: r.Saved}) {
			return merge(sent, r.Saved, r.Drafted)
		}
	}
	return merge(r.Base, r.Saved, r.Drafted)
}

// merge makes two changes to one text. As in git, changes to the same or to
// neighbouring lines are a conflict, unless they are the same change.
func merge(base, one, other string) (merged, error) {
	changes := slices.Concat(udiff.Lines(base, one), udiff.Lines(base, other))
	udiff.SortEdits(changes)
	changes = slices.Compact(changes)
	for i := 1; i < len(changes); i++ {
		if changes[i].Start <= changes[i-1].End {
			return merged{Conflict: true}, nil
		}
	}
	text, err := udiff.Apply(base, changes)
	return merged{Text: text}, err
}
