package lines

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Encode gives the JSON of one of Signalbox's own values, without a line end.
// None of them can fail to encode, and each always gives the same bytes.
func Encode(v any, options ...json.Options) jsontext.Value {
	data, err := json.Marshal(v, append(options, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))...)
	if err != nil {
		panic(err)
	}
	return data
}
