package rules

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-viper/mapstructure/v2"
	"github.com/knadh/koanf/providers/confmap"
	"github.com/knadh/koanf/v2"
	"go.yaml.in/yaml/v3"
)

// Decode reads a YAML file into the struct that target points to, by its koanf
// tags. It is strict: it reports an empty file, a second document, and each key
// that is unknown, repeated, missing or of the wrong type. What is sound is
// decoded all the same. The Node, which gives the place of each value, is
// absent if nothing could be read.
func Decode(f *File, target any) (Node, Problems) {
	root, problems := parseYAML(f)
	if problems != nil {
		return Node{file: f}, problems
	}
	// koanf forgets places and respells scalars (1.10 becomes "1.1"), so it is
	// given values that were checked against the target's shape.
	values, problems := conform(root, target)
	if values == nil {
		return Node{file: f}, problems
	}
	k := koanf.New("\x00") // no key is a path
	err := k.Load(confmap.Provider(values, ""), nil)
	if err == nil {
		err = k.UnmarshalWithConf("", target, koanf.UnmarshalConf{
			DecoderConfig: &mapstructure.DecoderConfig{ErrorUnused: true},
		})
	}
	if err != nil {
		return Node{file: f}, append(problems, root.Pos().Problem(err.Error()))
	}
	return root, problems
}

func parseYAML(f *File) (Node, Problems) {
	decoder := yaml.NewDecoder(strings.NewReader(f.Text))
	var root *yaml.Node
	for {
		var doc yaml.Node
		err := decoder.Decode(&doc)
		switch {
		case errors.Is(err, io.EOF) && root == nil:
			return Node{}, Problems{f.At(1, 1).Problem("the file is empty")}
		case errors.Is(err, io.EOF):
			return Node{f, root}, nil
		case err != nil:
			return Node{}, Problems{syntaxProblem(f, err)}
		case doc.Content[0].Tag == "!!null":
			// a stray "---" with nothing after it
		case root != nil:
			return Node{}, Problems{f.At(doc.Line, 1).Problem("a file holds one YAML document, and a second one starts here")}
		default:
			root = doc.Content[0]
		}
	}
}

// syntaxProblem places a YAML error. The parser often notices a fault some
// lines after its cause, so the usual causes are looked for by name.
func syntaxProblem(f *File, err error) Problem {
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if m := regexp.MustCompile(`^line (\d+): (.*)`).FindStringSubmatch(message); m != nil {
		line, _ = strconv.Atoi(m[1])
		message = m[2]
	}
	const key = `^[ -]*(?:[\w.]+: +)?`
	causes := []struct{ pattern, message string }{
		{`^ *(\t)\s*[^\s#]`, "a tab indents this line; YAML takes spaces only"},
		{`^ *([\x{a0}\x{3000}])`, "a non-breaking or wide space indents this line; YAML takes plain spaces only"},
		{key + `(")[^"]*$`, "this quote is never closed"},
		{key + `(')[^']*$`, "this quote is never closed"},
		{key + `(?:"[^"\\]*"|'[^']*') *([^\s#:'])`, "text follows a closing quote; quote the whole value, or start it with >-"},
		{`^[ -]*\w+: +(!)`, "YAML reads a leading ! as a tag; put the value in quotes"},
		{`^[ -]*\w+: +[^"'\[{#|>\s][^#]*(:) `, `a value that holds ": " needs quotes`},
	}
	for _, cause := range causes {
		pattern := regexp.MustCompile(cause.pattern)
		for i, text := range f.lines() {
			if m := pattern.FindStringSubmatchIndex(text); m != nil && i+1 >= line-1 {
				return f.At(i+1, len([]rune(text[:m[2]]))+1).Problem(cause.message)
			}
		}
	}
	return f.At(min(line, len(f.lines())), 1).Problem(fmt.Sprintf("not valid YAML: %s", message))
}
