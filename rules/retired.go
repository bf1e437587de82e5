package rules

import (
	"fmt"
	"strings"
)

// readRetired takes the names that the layer once had from its manifest and from
// its retired.names.txt, in which spaces or lines separate them and # starts a comment.
func (p *Pack) readRetired(m manifest) {
	p.retired = m.Retired
	for _, f := range p.Files.OfKind(retiredFile) {
		for line := range strings.Lines(f.Text) {
			entries, _, _ := strings.Cut(line, "#")
			p.retired = append(p.retired, strings.Fields(strings.ReplaceAll(entries, ",", " "))...)
		}
	}
}

// RetiredIn returns the inherited layer that once had a part of this name, or nil.
func (p *Pack) RetiredIn(part Part, name string) *Pack {
	for _, layer := range p.Parent.Layers() {
		for _, entry := range layer.retired {
			if refersTo(entry, part, name) {
				return layer
			}
		}
	}
	return nil
}

// RetiredHint returns a hint, to append to the message for an unknown name,
// that gives the way to upgrade. It is empty unless the name is retired.
func (p *Pack) RetiredHint(part Part, name string) string {
	layer := p.RetiredIn(part, name)
	switch {
	case layer == nil:
		return ""
	case layer.embedded:
		return "; the default pack has retired it. To keep it, extend a copy of the earlier default: " +
			"run `signalbox init --full DIR` with the earlier binary, and name DIR under extends"
	}
	return fmt.Sprintf("; %s has retired it. To keep it, extend a copy of the earlier %[1]s", layer.LayerName())
}

// noteRetired reports whether a name that the pack doesn't inherit is retired, and notes what follows from that.
func (p *Pack) noteRetired(part Part, name Text, consequence string) bool {
	layer := p.RetiredIn(part, name.Value)
	if layer != nil {
		p.notef(retired, name.At, "%s has retired the %s %q, %s", layer.LayerName(), part.Noun(), name.Value, consequence)
	}
	return layer != nil
}
