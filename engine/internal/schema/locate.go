package schema

import (
	"reflect"
	"unsafe"
)

// A Place is where a value lies within the facts. Rules read a few hundred
// values for each decision, so they go there at once, and not field by field
// through reflection.
type Place struct {
	offset uintptr
	short  bool // a whole number is an int, not an int64
	count  int  // the index within the counts at offset, or -1
}

// Place returns the place of the path's value within the struct that it starts from.
func (p Path) Place() Place {
	place := Place{count: -1}
	for _, f := range p {
		if f.goField == nil {
			place.count = f.index
		} else {
			place.offset, place.short = place.offset+f.goField.Offset, f.goField.Type.Kind() == reflect.Int
		}
	}
	return place
}

// The methods below take a pointer to that struct, and the path's type must be the one that each names.

// Int returns a whole number that can't be null.
func (p *Place) Int(root unsafe.Pointer) int64 {
	at := unsafe.Add(root, p.offset)
	if p.count < 0 {
		if p.short {
			return int64(*(*int)(at))
		}
		return *(*int64)(at)
	}
	if counts := *(*[]int32)(at); p.count < len(counts) {
		return int64(counts[p.count])
	}
	return 0
}

// Leaf returns a bool, a float64 or a string; nil if it is null.
func Leaf[T bool | float64 | string](p *Place, root unsafe.Pointer, nullable bool) *T {
	if nullable {
		return *(**T)(unsafe.Add(root, p.offset))
	}
	return (*T)(unsafe.Add(root, p.offset))
}
