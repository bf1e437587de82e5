package rules

import (
	"slices"
	"sync"
)

// The values of extends that are not paths.
const (
	// DefaultName stands for the embedded pack wherever a pack is named. A folder of that name is ./default.
	DefaultName = "default"
	noParent    = "none"
)

// The embedded pack is parsed in two forms: on its own, and as a layer, whose files messages call default/NAME.
var embeddedTop, embeddedUnder lazy[*Pack]

func embeddedPack() *Pack {
	return embeddedTop.get(func() *Pack { return parse(Default(), true) })
}

func embeddedLayer() *Pack {
	return embeddedUnder.get(func() *Pack { return parse(Default().inLayer(DefaultName), true) })
}

// extend sets the pack's Parent. It returns that, or else an empty pack.
func (p *Pack) extend(m manifest, under Files) *Pack {
	at := m.node.Get("extends").Pos()
	switch {
	case len(under) > 0 && m.Extends != noParent:
		p.Parent = sharedLayer(under)
	case m.Extends == DefaultName:
		p.Parent = embeddedLayer()
	case m.Extends != noParent && m.Extends != "":
		p.Partial = true
		p.failf(at, "extends names %q, which was not read with this pack%s", m.Extends, DidYouMean(m.Extends, []string{DefaultName, noParent}))
	}
	if p.Parent == nil {
		return &Pack{words: p.words}
	}
	p.Problems = append(p.Problems, p.Parent.Problems...)
	p.Partial = p.Partial || p.Parent.Partial
	return p.Parent
}

// layers holds each inherited layer by its digest, for as long as some pack extends it.
var layers weakCache[string, *Pack]

// sharedLayer parses an inherited layer, unless one with the same content is in use.
func sharedLayer(files Files) *Pack {
	digest := files.withDefault().Digest()
	if digest == defaultDigest() {
		return embeddedLayer()
	}
	entry := layers.at(digest)
	return entry.get(func() *Pack {
		p := parse(files, false)
		p.entry = entry
		return p
	})
}

// withDefault adds the embedded files if the lowest layer says `extends: default`.
func (files Files) withDefault() Files {
	bottom := files
	for _, under := files.cutLayer(); len(under) > 0; _, under = under.cutLayer() {
		bottom = under
	}
	if bottom.manifestNode().Get("extends").scalar() == DefaultName {
		return slices.Concat(files, embeddedLayer().Files)
	}
	return files
}

var defaultDigest = sync.OnceValue(func() string { return Default().Digest() })

// Layers returns the pack, and then each layer under it.
func (p *Pack) Layers() []*Pack {
	var chain []*Pack
	for ; p != nil; p = p.Parent {
		chain = append(chain, p)
	}
	return chain
}

// LayerName returns the name that messages give this layer: its manifest's
// name, with a number after it if a layer under it has that name too.
func (p *Pack) LayerName() string {
	if len(p.Files) > 0 && p.Files[0].Layer != "" {
		return p.Files[0].Layer
	}
	return p.Name
}

// AllFiles returns the files of every layer, the default's too. Parse makes the same pack of them.
func (p *Pack) AllFiles() Files {
	var files Files
	for _, layer := range p.Layers() {
		files = append(files, layer.Files...)
	}
	return files
}

// Inherits reports whether the pack has another's content, or extends a pack that has.
func (p *Pack) Inherits(other *Pack) bool {
	return slices.ContainsFunc(p.Layers(), func(layer *Pack) bool { return layer.Digest == other.Digest })
}
