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
func (e *Evaluation) lacks(context contextValues, unknowns *contract.Unknowns) func(schema.Path) error {
	if unknowns == nil && !slices.Contains(context, nil) {
		return nil
	}
	return func(path schema.Path) (why error) {
		switch {
		case path[0].Name == run.Context:
			why = context.unknown(path)
		case unknowns == nil:
		case len(unknowns.Absent) > 0 && overlaps(path.String(), unknowns.Absent):
			return run.Fault(path.String() + " is not known without a policy; test `hasPolicy` first")
		default:
			why = unknownFact(unknowns, path)
		}
		e.Unreplayable = cmp.Or(e.Unreplayable, why)
		return why
	}
}

func (c contextValues) unknown(path schema.Path) error {
	if len(path) > 1 && c[path[1].Index] == nil || len(path) == 1 && slices.Contains(c, nil) {
		return contract.ErrNotLogged
	}
	return nil
}

func unknownFact(unknowns *contract.Unknowns, path schema.Path) error {
	switch {
	case path.Type().HoldsPrivate():
		return contract.ErrNeedsText
	case len(unknowns.Missing) > 0 && overlaps(path.String(), unknowns.Missing):
		return contract.ErrNotLogged
	case len(unknowns.Stale) > 0 && readsAny(path, unknowns.Stale):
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
