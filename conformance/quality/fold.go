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

func (f folds) play(how manner) (all []*outcome, err error) {
	for _, fold := range f {
		outcomes, err := play(fold.engine, fold.conversations, how)
		if err != nil {
			return nil, err
		}
		all = append(all, outcomes...)
	}
	return all, nil
}

// with returns the same folds, with another value for a param.
func (f folds) with(param string, value float64) (folds, error) {
	varied := slices.Clone(f)
	for i := range varied {
		e, err := layer{name: "trial", params: map[string]float64{param: value}}.over(f[i].engine)
		if err != nil {
			return nil, err
		}
		varied[i].engine = e
	}
	return varied, nil
}
