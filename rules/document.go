package rules

import (
	"errors"
	"io"
	"regexp"
	"sort"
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
	switch docs, err := documents(f.Text); {
	case err != nil:
		return Node{}, Problems{syntaxProblem(f, err)}
	case len(docs) == 0:
		return Node{}, Problems{f.At(1, 1).Problem("the file is empty")}
	case len(docs) > 1:
		return Node{}, Problems{f.At(docs[1].Line, 1).Problem("a file holds one YAML document, and a second one starts here")}
	default:
		return Node{f, docs[0].Content[0]}, nil
	}
}

// documents leaves out those that a stray "---" makes, with nothing in them.
func documents(text string) (docs []*yaml.Node, err error) {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		doc := new(yaml.Node)
		if err := decoder.Decode(doc); errors.Is(err, io.EOF) {
			return docs, nil
		} else if err != nil {
			return nil, err
		}
		if doc.Content[0].Tag != "!!null" {
			docs = append(docs, doc)
		}
	}
}

// syntaxProblem places a YAML error and names its usual causes. The parser
// reports the line where the enclosing block began, so the line at fault is
// found as the end of the shortest start of the file that fails in the same way.
func syntaxProblem(f *File, err error) Problem {
	lines := f.lines()
	last := sort.Search(len(lines)-1, func(n int) bool {
		_, early := documents(strings.Join(lines[:n+1], "\n"))
		return early != nil && early.Error() == err.Error()
	})
	message, first := strings.TrimPrefix(err.Error(), "yaml: "), 0
	if m := regexp.MustCompile(`^line (\d+): (.*)`).FindStringSubmatch(message); m != nil {
		first, _ = strconv.Atoi(m[1])
		first, message = min(max(first-2, 0), last), m[2]
	}
	const key = `^[ -]*[\w.]+: +`
	for _, cause := range []struct {
		pattern, message string
		from             int // an open quote may lie well before the line that fails
	}{
		{`^ *(\t)`, "a tab indents this line; YAML takes spaces only", last},
		{`^[ -]*(?:[\w.]+:)?([\x{a0}\x{3000}：])`, "this is a non-breaking space or a wide character; YAML takes only a plain colon and plain spaces here", first},
		{"^(```)", "a Markdown fence is no part of YAML; remove it", first},
		{key + `("[^"]*|'[^']*)$`, "this quote is never closed", first},
		{key + `(?:"[^"\\]*"|'[^']*') *([^\s#'])`, "text follows a closing quote; quote the whole value, or start it with >-", last},
		{key + `(!)`, leadingBang, last},
		{key + `[^"'\[{#|>\s][^#]*(:) `, `a value that holds ": " needs quotes`, last},
	} {
		pattern := regexp.MustCompile(cause.pattern)
		for i := cause.from; i <= last; i++ {
			if m := pattern.FindStringSubmatchIndex(lines[i]); m != nil {
				return f.At(i+1, len([]rune(lines[i][:m[2]]))+1).Problem(cause.message)
			}
		}
	}
	indent := len(lines[last]) - len(strings.TrimLeft(lines[last], " "))
	return f.At(last+1, indent+1).Problem("not valid YAML: " + message)
}

const leadingBang = "YAML reads a leading ! as a tag; put the value in quotes"
