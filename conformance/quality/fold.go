package quality

import (
	"cmp"
	"maps"
	"slices"

	"signalbox/engine"
)

// A fold is some conversations, and the pack that they are played under.
type fold struct {
	engine        *engine.Engine
	conversations []*conversation
}

type folds []fold

// A variant is a way to play a fold.
type variant struct {
	under   *engine.Engine     // if it is not nil, in place of the fold's own
	params  map[string]float64 // other values for some of the pack's
	standIn bool               // as in a player
}

// play returns the outcomes of every fold under each variant. Each turn is read once for all that have the same words.
func (f folds) play(variants ...variant) ([][]*outcome, error) {
	all := make([][]*outcome, len(variants))
	for _, fold := range f {
		players := make([]player, len(variants))
		for i, v := range variants {
			e, err := withParams(cmp.Or(v.under, fold.engine), v.params)
			if err != nil {
				return nil, err
			}
			players[i] = player{engine: e, standIn: v.standIn}
		}
		outcomes, err := play(fold.conversations, players...)
		if err != nil {
			return nil, err
		}
		for i := range all {
			all[i] = append(all[i], outcomes[i]...)
		}
	}
	return all, nil
}

// split deals conversations into at most n parts of about the same number of
// turns, and keeps together those with one key.
func split(conversations []*conversation, key func(*conversation) string, n int) [][]*conversation {
	groups, turns := map[string][]*conversation{}, map[string]int{}
	for _, c := range conversations {
		groups[key(c)] = append(groups[key(c)], c)
		turns[key(c)] += len(c.turns)
	}
	keys := slices.SortedFunc(maps.Keys(groups), func(a, b string) int { return cmp.Or(turns[b]-turns[a], cmp.Compare(a, b)) })
	parts := make([][]*conversation, min(n, len(keys)))
	sizes := make([]int, len(parts))
	for _, k := range keys {
		smallest := slices.Index(sizes, slices.Min(sizes))
		parts[smallest] = append(parts[smallest], groups[k]...)
		sizes[smallest] += turns[k]
	}
	return parts
}
