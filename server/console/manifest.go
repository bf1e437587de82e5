package console

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"signalbox/rules"
)

// A manifest is a pack.yaml that is edited as text, so that it keeps its layout and comments.
type manifest struct {
	name, text    string
	files, tables yaml.Node // zero if absent
}

func manifestOf(pack *rules.Pack) (*manifest, error) {
	found := pack.Files.OfKind(rules.ManifestFile)
	if len(found) == 0 {
		return nil, errors.New("the pack has no pack.yaml, so write that first")
	}
	return readManifest(found[0].Name, found[0].Text)
}

func readManifest(name, text string) (*manifest, error) {
	var parsed struct{ Files, Tables yaml.Node }
	if err := yaml.Unmarshal([]byte(text), &parsed); err != nil {
		return nil, errors.New("the manifest can't be read, so mend it first")
	}
	if !isPlain(&parsed.Files, yaml.SequenceNode) || !isPlain(&parsed.Tables, yaml.MappingNode) {
		return nil, errors.New("write the manifest's files and tables plainly, as `files: []` and `tables: {}`, and try again")
	}
	return &manifest{name, text, parsed.Files, parsed.Tables}, nil
}

func isPlain(list *yaml.Node, kind yaml.Kind) bool {
	unusual := func(item *yaml.Node) bool { return item.Kind != yaml.ScalarNode || item.Anchor != "" }
	return list.IsZero() || list.Kind == kind && list.Anchor == "" && !slices.ContainsFunc(list.Content, unusual)
}

// An item is a file's entry in a list or a mapping: its name, after its key if it has one.
type item struct{ first, last *yaml.Node }

// listFor returns where a file belongs, what is there, and which of those is the file, or -1.
func (m *manifest) listFor(f *rules.File) (list *yaml.Node, items []item, index int) {
	list, width := &m.files, 1
	if f.Kind() == rules.TableFile {
		list, width = &m.tables, 2
	}
	for nodes := range slices.Chunk(list.Content, width) {
		items = append(items, item{nodes[0], nodes[width-1]})
	}
	return list, items, slices.IndexFunc(items, func(each item) bool { return path.Clean(strings.ReplaceAll(each.last.Value, `\`, "/")) == f.Name })
}

var (
	plainName     = regexp.MustCompile(`^\w[\w./-]*$`)
	trailingComma = regexp.MustCompile(`^\s*,`)
	nonWord       = regexp.MustCompile(`\W+`)
)

// with returns the manifest with a file last in its list, unless it is there already.
func (m *manifest) with(f *rules.File) string {
	entry := f.Name
	if !plainName.MatchString(entry) {
		entry = strconv.Quote(entry)
	}
	whole, bullet := "files: ["+entry+"]", "- "
	if f.Kind() == rules.TableFile {
		entry = nonWord.ReplaceAllString(strings.TrimSuffix(path.Base(f.Name), path.Ext(f.Name)), "_") + ": " + entry
		whole, bullet = "tables:\n  "+entry, ""
	}
	list, items, index := m.listFor(f)
	switch {
	case index >= 0:
		return m.text
	case list.IsZero():
		return strings.TrimRight(m.text, "\n") + "\n" + whole + "\n"
	case len(items) == 0:
		return m.insert(m.start(list)+len("["), entry)
	case list.Style == yaml.FlowStyle:
		return m.insert(m.end(items[len(items)-1].last), ", "+entry)
	}
	return m.insert(m.endOfLine(items[len(items)-1].last.Line), "\n"+strings.Repeat(" ", list.Column-1)+bullet+entry)
}

// without returns the manifest with a file taken out of its list.
func (m *manifest) without(f *rules.File) string {
	list, items, i := m.listFor(f)
	switch {
	case i < 0:
		return m.text
	case list.Style != yaml.FlowStyle && len(items) == 1:
		empty := map[yaml.Kind]string{yaml.SequenceNode: " []", yaml.MappingNode: "{}"}[list.Kind]
		return m.text[:m.start(list)] + empty + m.text[m.end(items[i].last):]
	case list.Style != yaml.FlowStyle:
		return m.remove(m.endOfLine(items[i].first.Line-1), m.endOfLine(items[i].last.Line))
	case i > 0:
		return m.remove(m.end(items[i-1].last), m.end(items[i].last))
	case len(items) > 1:
		return m.remove(m.start(items[0].first), m.start(items[1].first))
	}
	end := m.end(items[0].last)
	return m.remove(m.start(items[0].first), end+len(trailingComma.FindString(m.text[end:])))
}

func (m *manifest) insert(at int, text string) string { return m.text[:at] + text + m.text[at:] }

func (m *manifest) remove(from, to int) string { return m.text[:from] + m.text[to:] }

// endOfLine returns the offset of a line's end. That of line 0 is just before the text.
func (m *manifest) endOfLine(line int) int {
	offset := -1
	for _, text := range strings.Split(m.text, "\n")[:line] {
		offset += len(text) + 1
	}
	return offset
}

func (m *manifest) start(n *yaml.Node) int {
	line := m.endOfLine(n.Line-1) + 1
	return line + len(string([]rune(m.text[line:])[:n.Column-1]))
}

var quoted = regexp.MustCompile(`^("(\\.|[^"])*"|'(''|[^'])*')`)

func (m *manifest) end(scalar *yaml.Node) int {
	start := m.start(scalar)
	return start + max(len(quoted.FindString(m.text[start:])), len(scalar.Value))
}
