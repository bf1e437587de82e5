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

// deviation is how far a term's weight is expected to lie from where it starts.
// It is wider for a word that a small share of the examples have, which is what TF-IDF would do.
func deviation(term text.Term, share float64) float64 {
	rarity, own := math.Log(1/share+1), term.Language != ""
	switch kind := term.Kind(); {
	case kind == text.WordTerm:
		return 0.35 * rarity
	case kind == text.PairTerm:
		return 0.28 * rarity
	case kind == text.SizeTerm && own: // a size means the same in every language
		return 0.05
	case kind == text.SizeTerm:
		return 0.2
	case own:
		return 1.2
	}
	return 0.85
}

// A usage says how widely a term is used.
type usage struct {
	examples               int
	conversations, sources fewKeys
}

// fewKeys gathers the first few distinct keys.
type fewKeys []string

func (k *fewKeys) add(key string, enough int) {
	if len(*k) < enough && !slices.Contains(*k, key) {
		*k = append(*k, key)
	}
}

// sourcesNeeded returns how many sources must have a term.
func (l lesson) sourcesNeeded() int {
	var sources fewKeys
	for _, e := range l.examples {
		sources.add(e.of.source, floorSources)
	}
	return len(sources)
}

// usages returns the usage of each term of the lesson's one language, by the term's number.
func (l lesson) usages() []usage {
	usages := make([]usage, len(l.terms))
	for _, e := range l.examples {
		for _, f := range e.features {
			if u := &usages[f.term]; l.terms[f.term].Language == e.language {
				u.examples++
				u.conversations.add(e.of.opening, floorConversations)
				u.sources.add(e.of.source, floorSources)
			}
		}
	}
	return usages
}

// priors returns the terms that may be learnt: those that are known already, and those that pass the privacy floor.
func (l lesson) priors(known []bool, inherits bool, sources int) (priors []prior) {
	for n, u := range l.usages() {
		term := l.terms[n]
		private := len(u.conversations) < floorConversations || len(u.sources) < sources
		share, trust := float64(u.examples)/float64(len(l.examples)), 1.0
		switch {
		case u.examples == 0 || l.blindToNames && term.HasName():
			continue
		case known[n]:
			trust = inheritedTrust
		case private && term.Kind() != text.BiasTerm || term.Outdated():
			continue
		case inherits: // however common it is here, it was rare in what the pack learnt from
			share, trust = min(share, rareShare), inheritedTrust
		}
		priors = append(priors, prior{int32(n), trust * deviation(term, share)})
	}
	return priors
}
