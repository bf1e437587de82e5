package rules

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"regexp"
	"runtime"
	"sort"
	"strconv"
	"strings"

	"github.com/go-viper/mapstructure/v2"
	"github.com/knadh/koanf/providers/rawbytes"
	"github.com/knadh/koanf/v2"
	"go.yaml.in/yaml/v3"
	"golang.org/x/sync/errgroup"
)

// noDelimiter keeps koanf from splitting any key into a path.
const noDelimiter = "\x00"

// Decode reads a YAML file into the struct that target points to, by its koanf
// tags. It is strict: it reports an empty file, a second document, and each key
// that is unknown, repeated, missing or of the wrong type. What is sound is
// decoded all the same. The function gives the place of a value by its keys and
// indexes, as in at("tests", "0", "now").
func Decode(f *File, target any) (at func(path ...string) Pos, problems Problems) {
	_, root, problems := load(f, target)
	return func(path ...string) Pos {
		n := root
		for _, step := range path {
			if i, err := strconv.Atoi(step); err == nil {
				n = n.Index(i)
			} else {
				n = n.Get(step)
			}
		}
		return n.Pos()
	}, problems
}

// load is Decode that returns what koanf holds, to be merged with other layers, and the YAML, which is absent if nothing could be read.
func load(f *File, target any) (*koanf.Koanf, yamlNode, Problems) {
	k, parser := koanf.New(noDelimiter), &strictYAML{file: f, shape: reflect.TypeOf(target)}
	if err := k.Load(rawbytes.Provider([]byte(f.Text)), parser); err != nil {
		return k, yamlNode{file: f}, parser.problems
	}
	if err := k.UnmarshalWithConf("", target, koanf.UnmarshalConf{DecoderConfig: &mapstructure.DecoderConfig{ErrorUnused: true}}); err != nil {
		return k, yamlNode{file: f}, append(parser.problems, parser.root.Pos().Problem(err.Error()))
	}
	return k, parser.root, parser.problems
}

// strictYAML is the koanf.Parser of a pack's files. Koanf's own forgets places,
// respells scalars (1.10 becomes "1.1") and drops a second document. This one
// checks the YAML against a Go type, and keeps the tree and every fault.
type strictYAML struct {
	file  *File
	shape reflect.Type

	root     yamlNode
	problems Problems
}

// Unmarshal fails only if nothing can be read. A value at fault is left nil.
func (s *strictYAML) Unmarshal(data []byte) (values map[string]any, err error) {
	s.root, s.problems = parseYAML(s.file, bytes.NewReader(data))
	if s.problems == nil {
		values, s.problems = checkShape(s.root, s.shape)
	}
	if values == nil {
		return nil, s.problems
	}
	return values, nil
}

// Marshal writes values as YAML.
func (*strictYAML) Marshal(values map[string]any) ([]byte, error) { return yaml.Marshal(values) }

func parseYAML(f *File, text io.Reader) (yamlNode, Problems) {
	switch docs, err := documents(text); {
	case err != nil:
		return yamlNode{}, Problems{syntaxProblem(f, err)}
	case len(docs) == 0:
		return yamlNode{}, Problems{f.At(1, 1).Problem("the file is empty")}
	case len(docs) > 1:
		return yamlNode{}, Problems{f.At(docs[1].Line, 1).Problem("a file holds one YAML document, and a second one starts here")}
	default:
		return yamlNode{f, docs[0].Content[0]}, nil
	}
}

// documents leaves out those that a stray "---" makes, with nothing in them.
func documents(text io.Reader) (docs []*yaml.Node, err error) {
	for decoder := yaml.NewDecoder(text); ; {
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
		_, early := documents(strings.NewReader(strings.Join(lines[:n+1], "\n")))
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

// A document is one of a pack's YAML files, decoded.
type document[T any] struct {
	content T
	root    yamlNode
	sound   bool // it is free of faults
}

// decodeAll decodes files of one kind, on every core.
func decodeAll[T any](p *Pack, files Files) []document[T] {
	documents, problems := make([]document[T], len(files)), make([]Problems, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, f := range files {
		group.Go(func() error {
			if d := &documents[i]; p.embedded {
				d.root, problems[i] = decodeUnchecked(f, &d.content)
			} else {
				_, d.root, problems[i] = load(f, &d.content)
			}
			documents[i].sound = len(problems[i]) == 0
			return nil
		})
	}
	_ = group.Wait() // the faults are in problems
	for i, d := range documents {
		p.Problems = append(p.Problems, problems[i]...)
		p.Partial = p.Partial || !d.root.Exists()
	}
	return documents
}
