package point

import (
	"cmp"
	"slices"
	"strings"

	"signalbox/engine/contract"
	"signalbox/engine/internal/run"
	"signalbox/engine/internal/schema"
)

// lacks returns the test that a Run makes of each value, if any may be unknown.
func (e *Evaluation) lacks(context contextValues, gaps *contract.Gaps) func(schema.Path) error {
	if gaps == nil && !slices.Contains(context, nil) {
		return nil
	}
	return func(path schema.Path) (gap error) {
		switch {
		case path[0].Name == run.Context:
			gap = context.gap(path)
		case gaps == nil:
		case len(gaps.Absent) > 0 && overlaps(path.String(), gaps.Absent):
			return run.Fault(path.String() + " is not known for this request; test `reviewed` first")
		default:
			gap = factGap(gaps, path)
		}
		e.Gap = cmp.Or(e.Gap, gap)
		return gap
	}
}

func (c contextValues) gap(path schema.Path) error {
	if len(path) > 1 && c[path[1].Index] == nil || len(path) == 1 && slices.Contains(c, nil) {
		return contract.ErrNotLogged
	}
	return nil
}

func factGap(gaps *contract.Gaps, path schema.Path) error {
	switch {
	case path.Type().HoldsPrivate():
		return contract.ErrNeedsText
	case len(gaps.Missing) > 0 && overlaps(path.String(), gaps.Missing):
		return contract.ErrNotLogged
	case len(gaps.Stale) > 0 && readsAny(path, gaps.Stale):
		return contract.ErrWordsChanged
	}
	return nil
}

// overlaps reports whether a path leads to, into or past any of some others.
func overlaps(path string, others []string) bool {
	return slices.ContainsFunc(others, func(other string) bool {
		return strings.HasPrefix(other+".", path+".") || strings.HasPrefix(path, other+".")
	})
}

// readsAny reports whether the value at a path is, or holds, one of some named numbers.
func readsAny(path schema.Path, names map[string]bool) (found bool) {
	if last := len(path) - 1; last > 0 && path[last-1].Type.Counts {
		return names[path[last].Name]
	}
	path.Type().Walk(func(t *schema.Type) {
		found = found || t.Counts && slices.ContainsFunc(t.Fields, func(f *schema.Field) bool { return names[f.Name] })
	})
	return found
}
