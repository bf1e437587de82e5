package prove

import (
	"maps"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"

	"signalbox/engine/lines"
)

// An envelope is a request with its time and its context, as untyped JSON. It is never changed in place.
type envelope map[string]any

// The keys of an envelope.
const (
	nowKey     = "now"
	contextKey = "context"
	requestKey = "request"
)

// untyped takes valid JSON.
func untyped(data []byte) (v any) {
	_ = json.Unmarshal(data, &v)
	return v
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// keysOf returns the keys of an object, or the items of a list of texts.
func keysOf(v any) (keys []string) {
	if items, isList := v.([]any); isList {
		for _, item := range items {
			keys = append(keys, item.(string))
		}
		return keys
	}
	object, _ := v.(map[string]any)
	return sortedKeys(object)
}

// at returns the value at a path, or nil.
func (e envelope) at(path []string) any {
	var v any = map[string]any(e)
	for _, name := range path {
		object, _ := v.(map[string]any)
		v = object[name]
	}
	return v
}

// An edit sets or removes the value at a path.
type edit struct {
	path    []string
	value   any
	removes bool
}

// with returns the envelope after some edits. A context fact that is null is left out.
func (e envelope) with(edits ...edit) envelope {
	for _, change := range edits {
		change.removes = change.removes || change.value == nil && change.path[0] == contextKey
		e = change.applyTo(e)
	}
	return e
}

func (c edit) applyTo(object map[string]any) map[string]any {
	edited, name := put(maps.Clone(object), c.path[0], c.value), c.path[0]
	if c.path = c.path[1:]; len(c.path) > 0 {
		inner, _ := object[name].(map[string]any)
		edited[name] = c.applyTo(inner)
	} else if c.removes {
		delete(edited, name)
	}
	return edited
}

// editsTo returns what turns one object into another, leaf by leaf.
func editsTo(from, to map[string]any, path ...string) (edits []edit) {
	both := maps.Clone(from)
	maps.Copy(both, to)
	for _, name := range sortedKeys(both) {
		a, had := from[name]
		b, has := to[name]
		aFields, aIsObject := a.(map[string]any)
		bFields, bIsObject := b.(map[string]any)
		switch here := append(slices.Clip(path), name); {
		case aIsObject && bIsObject:
			edits = append(edits, editsTo(aFields, bFields, here...)...)
		case had != has || !reflect.DeepEqual(a, b):
			edits = append(edits, edit{here, b, !has})
		}
	}
	return edits
}

func encode(v any) []byte {
	data, _ := json.Marshal(v, json.Deterministic(true)) // it came from JSON, or from a model of finite numbers
	return data
}

// asJSON returns a Go value as untyped JSON.
func asJSON[T any](v T) any { return untyped(lines.Encode(v)) }
