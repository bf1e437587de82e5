package wire

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/contract"
)

type (
	// A Problem is one fault in a request.
	Problem = contract.Problem
	// Problems is the faults found in one request.
	Problems = contract.Problems
)

// Join adds a field's name to a path, in quotes unless it is a plain word.
func Join(path, name string) string {
	const longest = 64
	plain := name != "" && len(name) <= longest && !strings.ContainsFunc(name, func(c rune) bool {
		return c != '_' && c != '-' && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z')
	})
	switch {
	case !plain && len(name) > longest:
		return path + "[" + strconv.Quote(strings.ToValidUTF8(name[:longest], "")+"…") + "]"
	case !plain:
		return path + "[" + strconv.Quote(name) + "]"
	case path == "":
		return name
	}
	return path + "." + name
}

// pathOf spells a JSON pointer as a path. The decoder tells indexes from names.
func pathOf(d *jsontext.Decoder, pointer jsontext.Pointer) string {
	path, depth := "", 0
	for token := range pointer.Tokens() {
		depth++
		if depth > d.StackDepth() {
			break
		}
		if kind, _ := d.StackIndex(depth); kind == '[' {
			path += "[" + token + "]"
		} else {
			path = Join(path, token)
		}
	}
	return path
}

// Locate returns the offset in data of the last value that lies on the way to
// a path, so that a problem in a file can be shown at its line.
func Locate(data []byte, path string) (offset int) {
	d := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true))
	for longest := 0; longest < len(path); {
		if _, err := d.ReadToken(); err != nil {
			break
		}
		if at := pathOf(d, d.StackPointer()); len(at) > longest && strings.HasPrefix(path, at) {
			offset, longest = int(d.InputOffset())-1, len(at)
		}
	}
	return offset
}
