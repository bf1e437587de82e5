package rules

import "reflect"

// A Table is data from a JSON or CSV file of the pack. Rules read it as tables.NAME.
type Table struct {
	Name Text
	File *File
	// Value is a slice, a map with string keys, or a struct whose fields have
	// json tags, and so on down to bool, int64, float64 and string. A pointer
	// is a leaf that may be null.
	Value reflect.Value
}
