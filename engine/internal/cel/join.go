package cel

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/common/types"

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
	for _, t := range all {
		keys, items, out.From = append(keys, t.Key), append(items, t.Elem), cmp.Or(out.From, t.From)
		out.Closed = out.Closed && t.Closed
	}
	out.Key, out.Elem, out.Case = join(keys...), join(items...), ""
	out.At, out.HasKey = joinItems(all), joinKeys(all)
	out.Closed = out.Closed && out.Kind == schema.String
	out.OneOf, out.Written = allowedOf(all), writtenOf(all)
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

// allowedOf returns every value of some strings, if a request can give each only a few.
// What the pack wrote for the others, such as a stand-in for null, is then allowed too.
func allowedOf(all []*schema.Type) (allowed []string) {
	if !slices.ContainsFunc(all, func(t *schema.Type) bool { return len(t.OneOf) > 0 }) {
		return nil
	}
	for _, t := range all {
		switch {
		case len(t.OneOf) > 0:
			allowed = append(allowed, t.OneOf...)
		case t.Closed:
			allowed = slices.AppendSeq(allowed, t.Written)
		default:
			return nil
		}
	}
	slices.Sort(allowed)
	return slices.Compact(allowed)
}

func writtenOf(all []*schema.Type) iter.Seq[string] {
	var written []string
	for _, t := range all {
		if t.Written != nil {
			written = slices.AppendSeq(written, t.Written)
		}
	}
	if written == nil {
		return nil
	}
	slices.Sort(written)
	return slices.Values(slices.Compact(written))
}

// respelt returns the type of a string after a function such as lowerAscii.
func respelt(t *schema.Type, function string) *schema.Type {
	out := &schema.Type{Kind: schema.String, From: t.From, Closed: t.Closed, Case: t.Case}
	if strings.HasSuffix(function, "Ascii") {
		out.Case = function
	}
	respell := func(value string) string { return string(stock(function, types.String(value)).(types.String)) }
	for _, value := range t.OneOf {
		out.OneOf = append(out.OneOf, respell(value))
	}
	if t.Written != nil {
		out.Written = func(yield func(string) bool) {
			t.Written(func(value string) bool { return yield(respell(value)) })
		}
	}
	return out
}
