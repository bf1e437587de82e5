package rules

import (
	"slices"

	"signalbox/rules/reading"
)

func (p *Pack) addWrappers(words *Words, wrappers []reading.Wrapper, sequence yamlNode) {
	for _, w := range wrappers {
		if w.Open != "" {
			words.Wrappers = append(words.Wrappers, w)
		}
	}
	for i, w := range wrappers {
		if w.At == reading.Around && w.Close == "" {
			p.failf(sequence.Index(i).Get("at").Pos(), "a wrapper around a part needs a close")
		}
		if w.Paragraph && w.Close != "" {
			p.failf(sequence.Index(i).Get("paragraph").Pos(), "a wrapper ends at its close or with its paragraph, and not at both")
		}
		named := func(other reading.Wrapper) bool { return other.Open == w.With && other.With == "" }
		if w.With != "" && !slices.ContainsFunc(words.Wrappers, named) {
			p.failf(sequence.Index(i).Get("with").Pos(), "with names the open of another wrapper, which has no with itself, and none opens with %q", w.With)
		}
	}
}
