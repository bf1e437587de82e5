// Package table turns CSV, JSON and params into typed values, and compares them.
//
// A value is a slice, a map with string keys, or a struct whose fields have json tags,
// and so on down to bool, int64, float64 and string. A pointer is a leaf that may be null.
package table

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
)

// Options are all that a table's value depends on, besides its text. They are comparable.
type Options struct {
	JSON bool
	Type reflect.Type // that the value must have, or nil

	Headings string // words that are likely headings, with spaces between them
	Fields   string // names that rules may read of a row, likewise
}

// A Table is a file that was read.
type Table struct {
	Value reflect.Value

	// Ambiguity is the first thing that could be read in two ways. Earlier releases
	// took it, so the table still loads, but its author should settle it.
	Ambiguity *Fault
	// Guess is set when the first line could have been either a header or a row.
	Guess *Fault
	// Reread is set when the release 4dbb7a1 read the file otherwise.
	Reread bool
}

// A Fault is a problem at one place in a file.
type Fault struct {
	Line, Byte int // from 1
	Message    string

	Unknown string   // a name that is not known, if that is the fault
	Known   []string // those that are

	what string // the value at fault, and its kind
}

// Read reads a table. If the file is sound but doesn't fit the type, the Fault comes with a Value.
func Read(text string, o Options) (t Table, fault *Fault) {
	var data *datum
	valueType := o.Type
	if o.JSON {
		data, fault = readJSON(text)
	} else {
		data, valueType, fault = t.readCSV(text, o)
	}
	if fault == nil {
		t.compose(data)
		t.Value, fault = data.value(valueType)
	}
	return t, fault
}

func (t *Table) noteAmbiguity(fault *Fault) { t.Ambiguity = cmp.Or(t.Ambiguity, fault) }

// ErrNotData is a param that holds a null, or is nested too deep.
var ErrNotData = fmt.Errorf("a param is a boolean, a number, text, or a list or a map of those, with no null and at most %d deep", maxDepth)

// OfParam returns decoded YAML as a value of a type or, given nil, of the type that it seems to have.
func OfParam(decoded any, t reflect.Type) (reflect.Value, error) {
	data, ok := paramDatum(decoded, 0)
	if !ok {
		return reflect.Value{}, ErrNotData
	}
	new(Table).compose(&data)
	value, fault := data.value(t)
	if fault != nil {
		return value, errors.New("the values in a list or a map need one type; here " + fault.what)
	}
	return value, nil
}

// paramDatum turns what koanf holds into data.
func paramDatum(decoded any, depth int) (d datum, ok bool) {
	ok = depth <= maxDepth
	add := func(key string, value any) {
		item, sound := paramDatum(value, depth+1)
		item.key, ok = key, ok && sound
		d.items = append(d.items, item)
	}
	switch v := decoded.(type) {
	case bool:
		d.kind, d.text = boolData, strconv.FormatBool(v)
	case int64:
		d.kind, d.text = intData, strconv.FormatInt(v, 10)
	case float64:
		d.kind, d.text = doubleData, fmt.Sprint(v)
	case string:
		d.kind, d.text = textData, v
	case []any:
		d.kind = listData
		for _, item := range v {
			add("", item)
		}
	case map[string]any:
		d.kind = objectData
		for _, key := range slices.Sorted(maps.Keys(v)) {
			add(key, v[key])
		}
	default:
		ok = false
	}
	return d, ok
}
