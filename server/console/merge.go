package console

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// A mergeRequest is a drafted file that has since changed on disk. A file that doesn't exist has no text.
type mergeRequest struct {
	Base    string   `json:"base"` // the text that the draft began from
	Sent    []string `json:"sent"` // its texts that have left in a patch, oldest first
	Saved   string   `json:"saved"`
	Drafted string   `json:"drafted"`
}

// merged is a text with the changes of both the folder and the draft. Its three
// versions differ only at the conflicts, where each takes the lines that its name says.
type merged struct {
	Saved     string     `json:"saved"`
	Drafted   string     `json:"drafted"`
	Both      string     `json:"both"`
	Conflicts []conflict `json:"conflicts"`
}

// A conflict is some lines that the folder and the draft changed in different ways.
type conflict struct {
	Saved   string `json:"saved"`
	Drafted string `json:"drafted"`
}

// mergeFile carries a draft over to the file as it is now, from the latest of its patches that the file holds.
func mergeFile(_ context.Context, r mergeRequest) (merged, error) {
	for _, sent := range slices.Backward(r.Sent) {
		if merge(r.Base, r.Saved, sent).Drafted == r.Saved {
			return merge(sent, r.Saved, r.Drafted), nil
		}
	}
	return merge(r.Base, r.Saved, r.Drafted), nil
}

// A change is an edit by the folder or by the draft.
type change struct {
	udiff.Edit
	drafted bool
}

// merge makes two changes to one text. As in git, changes to the same or to
// neighbouring lines are a conflict, unless they are the same change.
func merge(base, saved, drafted string) (m merged) {
	var changes []change
	for side, text := range []string{saved, drafted} {
		for _, edit := range udiff.Lines(base, text) {
			changes = append(changes, change{edit, side == 1})
		}
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.Start, b.Start) })
	var withSaved, withDrafted, withBoth strings.Builder
	write := func(saved, drafted, both string) {
		withSaved.WriteString(saved)
		withDrafted.WriteString(drafted)
		withBoth.WriteString(both)
	}
	agree := func(text string) { write(text, text, text) }
	done := 0
	for len(changes) > 0 {
		start, end, n := changes[0].Start, changes[0].End, 1
		for ; n < len(changes) && changes[n].Start <= end; n++ {
			end = max(end, changes[n].End)
		}
		agree(base[done:start])
		switch c := sides(base, start, end, changes[:n]); {
		case c.Drafted == base[start:end]:
			agree(c.Saved)
		case c.Saved == base[start:end], c.Saved == c.Drafted:
			agree(c.Drafted)
		default:
			m.Conflicts = append(m.Conflicts, c)
			write(c.Saved, c.Drafted, withLineEnd(c.Saved)+c.Drafted)
		}
		changes, done = changes[n:], end
	}
	agree(base[done:])
	m.Saved, m.Drafted, m.Both = withSaved.String(), withDrafted.String(), withBoth.String()
	return m
}

// sides returns what the folder and the draft each make of base[start:end].
func sides(base string, start, end int, changes []change) conflict {
	apply := func(drafted bool) string {
		var text strings.Builder
		done := start
		for _, c := range changes {
			if c.drafted == drafted {
				text.WriteString(base[done:c.Start] + c.New)
				done = c.End
			}
		}
		return text.String() + base[done:end]
	}
	return conflict{Saved: apply(false), Drafted: apply(true)}
}

func withLineEnd(lines string) string {
	if lines == "" {
		return ""
	}
	return strings.TrimSuffix(lines, "\n") + "\n"
}
