package cel

import (
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/common/types"

	"signalbox/engine/internal/model"
	"signalbox/engine/internal/schema"
)

// join returns the type of a value that may be of any of several types.
func join(all ...*schema.Type) *schema.Type {
	nullable := slices.Contains(all, null)
	all = slices.Compact(slices.DeleteFunc(slices.Clone(all), func(t *schema.Type) bool { return t == nothing || t == null }))
	switch {
	case len(all) == 0 && nullable:
		return null
	case len(all) == 0:
		return nothing
	case slices.ContainsFunc(all, func(t *schema.Type) bool { return t == nil || t.Kind != all[0].Kind || t.Name != all[0].Name }):
		return nil
	}
	out := *all[0]
	out.Nullable = nullable || slices.ContainsFunc(all, func(t *schema.Type) bool { return t.Nullable })
	if len(all) == 1 || out.Kind == schema.Object {
		return &out
	}
	var keys, items []*schema.Type
	var texts []model.Text
	for _, t := range all {
		keys, items, texts = append(keys, t.Key), append(items, t.Elem), append(texts, t.Text)
	}
	out.Key, out.Elem, out.Text, out.Bounded = join(keys...), join(items...), model.Join(texts...), false
	out.At, out.HasKey = joinItems(all), joinKeys(all)
	return &out
}

// joinItems joins some collections item by item, as the rows of a list are.
func joinItems(all []*schema.Type) func(key string) *schema.Type {
	if slices.ContainsFunc(all, func(t *schema.Type) bool { return t.At == nil }) {
		return nil
	}
	return remembered(func(key string) *schema.Type {
		var items []*schema.Type
		for _, t := range all {
			if t.HasKey == nil || t.HasKey(key) {
				items = append(items, t.Item(key))
			}
		}
		return settled(join(items...))
	})
}

// joinKeys tells whether any of some maps has a key, if the keys of all are known.
func joinKeys(all []*schema.Type) func(key string) bool {
	if slices.ContainsFunc(all, func(t *schema.Type) bool { return t.HasKey == nil }) {
		return nil
	}
	return remembered(func(key string) bool {
		return slices.ContainsFunc(all, func(t *schema.Type) bool { return t.HasKey(key) })
	})
}

// remembered calls f once for a key, or a chain of lets would double the calls at each link.
func remembered[T any](f func(key string) T) func(key string) T {
	var results sync.Map // layers share their lets
	return func(key string) T {
		result, known := results.Load(key)
		if !known {
			result = f(key)
			results.Store(key, result)
		}
		return result.(T)
	}
}

// respelt returns the type of a string after a function such as lowerAscii.
func respelt(t *schema.Type, function string) *schema.Type {
	respell := func(s string) string { return string(stock(function, types.String(s)).(types.String)) }
	out := &schema.Type{Kind: schema.String, Text: t.Through(respell)}
	if strings.HasSuffix(function, "Ascii") {
		out.Case = respell
	}
	return out
}
