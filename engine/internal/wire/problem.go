package wire

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// A Problem is one fault in a request. It names the field and what was
// expected, and never holds a value.
type Problem struct {
	Path    string `json:"path"` // such as policy.routes.support.model; empty for the whole request
	Message string `json:"message"`
}

func (p Problem) String() string {
	if p.Path == "" {
		return p.Message
	}
	return p.Path + ": " + p.Message
}

// Problems is the faults found in one request. It is an error.
type Problems []Problem

func (ps Problems) Error() string {
	parts := make([]string, len(ps))
	for i, p := range ps {
		parts[i] = p.String()
	}
	return strings.Join(parts, "; ")
}

// Mask is Error with a star for each name that the contract doesn't know.
// Such a name is the caller's own text, which has no place in a log.
func (ps Problems) Mask(known func(name string) bool) string {
	masked := make(Problems, len(ps))
	for i, p := range ps {
		var names []string
		path, _, quoted := strings.Cut(p.Path, `["`)
		for part := range strings.SplitSeq(path, ".") {
			if name, _, _ := strings.Cut(part, "["); name != "" && !known(name) {
				part = "*"
			}
			names = append(names, part)
		}
		if quoted {
			names = append(names, "*")
		}
		masked[i] = Problem{strings.TrimPrefix(strings.Join(names, "."), "."), p.Message}
	}
	return masked.Error()
}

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
		if depth++; depth > d.StackDepth() {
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
