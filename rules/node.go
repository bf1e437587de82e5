package rules

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A yamlNode is a value in a YAML file, kept for its place.
type yamlNode struct {
	file *File
	yaml *yaml.Node
}

// A yamlEntry is one key of a mapping, with its value.
type yamlEntry struct {
	Key   Text
	Value yamlNode
}

// Exists reports whether the file has this value.
func (n yamlNode) Exists() bool { return n.yaml != nil }

// Pos returns the value's place, or the top of the file if it is absent.
func (n yamlNode) Pos() Pos {
	if n.yaml == nil {
		return n.file.At(1, 1)
	}
	return n.file.At(n.yaml.Line, n.yaml.Column)
}

// Text pairs a decoded value with this place. An empty value gives the zero Text.
func (n yamlNode) Text(value string) Text {
	if value == "" {
		return Text{}
	}
	return Text{value, n.Pos()}
}

// scalar returns the value as it is spelt, or "" if it is no scalar.
func (n yamlNode) scalar() string {
	if y := n.resolved(); y.Tag != "!!null" {
		return y.Value
	}
	return ""
}

// Get returns the value of a key.
func (n yamlNode) Get(key string) yamlNode {
	for _, e := range n.Entries() {
		if e.Key.Value == key {
			return e.Value
		}
	}
	return yamlNode{file: n.file}
}

// Index returns an item of a sequence.
func (n yamlNode) Index(i int) yamlNode {
	if y := n.resolved(); y.Kind == yaml.SequenceNode && i < len(y.Content) {
		return yamlNode{n.file, y.Content[i]}
	}
	return yamlNode{file: n.file}
}

// Entries returns a mapping's own keys in order, then those that "<<" merges in.
func (n yamlNode) Entries() []yamlEntry {
	var entries []yamlEntry
	var seen []*yaml.Node // mappings can merge each other in a circle
	for queue := []*yaml.Node{n.resolved()}; len(queue) > 0; queue = queue[1:] {
		y := yamlNode{n.file, queue[0]}.resolved()
		if y.Kind != yaml.MappingNode || slices.Contains(seen, y) {
			continue
		}
		seen = append(seen, y)
		earlier := entries
		for pair := range slices.Chunk(y.Content, 2) {
			key, value := yamlNode{n.file, pair[0]}, yamlNode{n.file, pair[1]}
			name := key.resolved().Value
			switch merged := value.resolved(); {
			case pair[0].Tag == "!!merge" && merged.Kind == yaml.SequenceNode:
				queue = append(queue, merged.Content...)
			case pair[0].Tag == "!!merge" && merged.Kind == yaml.MappingNode:
				queue = append(queue, merged)
			case !slices.ContainsFunc(earlier, func(e yamlEntry) bool { return e.Key.Value == name }):
				entries = append(entries, yamlEntry{Text{name, key.Pos()}, value})
			}
		}
	}
	return entries
}

// resolved returns what an alias stands for, and an empty node for an absent value.
func (n yamlNode) resolved() *yaml.Node {
	switch {
	case n.yaml == nil:
		return &yaml.Node{}
	case n.yaml.Kind == yaml.AliasNode:
		return n.yaml.Alias
	}
	return n.yaml
}

// textWith returns the file's text with other text in place of one of its
// scalars. One that is spelt with escapes, or over several lines, is left as it is.
func (f *File) textWith(scalar yamlNode, text string) string {
	at := scalar.Pos()
	if at.Line > len(f.lines()) {
		return f.Text
	}
	line := []rune(f.lines()[at.Line-1])
	start := len(string(line[:min(at.Column-1, len(line))]))
	for _, earlier := range f.lines()[:at.Line-1] {
		start += len(earlier) + 1
	}
	start = min(start, len(f.Text))
	for _, quote := range []string{"", `"`, "'"} {
		if rest, ok := strings.CutPrefix(f.Text[start:], quote+scalar.scalar()+quote); ok {
			return f.Text[:start] + text + rest
		}
	}
	return f.Text
}
