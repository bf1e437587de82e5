package quality

import (
	"math"
	"slices"

	"signalbox/engine/text"
)

// The privacy floor: a term enters a pack only if so many conversations and
// sources have it. Where there are fewer sources, all of them must.
const (
	floorConversations = 5
	floorSources       = 3
)

const (
	inheritedTrust = 0.6  // narrows the prior around inherited weights, so that a few labels can't undo them
	rareShare      = 0.01 // the share of examples up to which a word is rare
)

// spread is how far a term's weight is expected to lie from where it starts: the
// standard deviation of its prior. It is wider for a word that a small share of
// the examples have, which is what TF-IDF would do.
func spread(kind text.TermKind, share float64) float64 {
	rarity := math.Log(1/share + 1)
	switch kind {
	case text.WordTerm:
		return 0.34 * rarity
	case text.PairTerm:
		return 0.26 * rarity
	case text.SizeTerm:
		return 0.2
	}
	return 0.8
}

// A witness gathers up to a few distinct keys.
type witness []string

func (w *witness) add(key string, enough int) {
	if len(*w) < enough && !slices.Contains(*w, key) {
		*w = append(*w, key)
	}
}

// spreads returns the spread of each term that may be learnt: those that are
// inherited, and those that pass the privacy floor.
func (l lesson) spreads(inherited map[string]float64) map[string]float64 {
	type usage struct {
		kind                   text.TermKind
		examples               float64
		conversations, sources witness
	}
	usages := map[string]*usage{}
	var sources witness
	for _, e := range l.examples {
		sources.add(e.of.source, floorSources)
		for _, term := range e.terms {
			if l.blindToNames && term.HasName() {
				continue
			}
			u := usages[term.Name]
			if u == nil {
				u = &usage{kind: term.Kind()}
				usages[term.Name] = u
			}
			u.examples++
			u.conversations.add(e.of.opening, floorConversations)
			u.sources.add(e.of.source, floorSources)
		}
	}
	spreads := map[string]float64{}
	for name, u := range usages {
		_, known := inherited[name]
		private := len(u.conversations) < floorConversations || len(u.sources) < len(sources)
		share := u.examples / float64(len(l.examples))
		switch {
		case known:
			spreads[name] = inheritedTrust * spread(u.kind, share)
		case private && u.kind != text.BiasTerm:
			continue
		case len(inherited) > 0: // however common it is here, it was rare in what the pack learnt from
			spreads[name] = inheritedTrust * spread(u.kind, min(share, rareShare))
		default:
			spreads[name] = spread(u.kind, share)
		}
	}
	return spreads
}
