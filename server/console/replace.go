package console

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"signalbox/rules"
)

type replaceRequest struct {
	Edits edits  `json:"edits"`
	Rule  string `json:"rule"`
}

// A replacement is the further edits that put a rule among the pack's own, and where it is then.
type replacement struct {
	Edits edits `json:"edits"`
	At    place `json:"at"`
}

type writtenRule struct {
	ID          string `yaml:"id"`
	Replaces    bool   `yaml:"replaces"`
	Description string `yaml:"description,omitempty"`
	When        string `yaml:"when,omitempty"`
	Rego        string `yaml:"rego,omitempty"`
	Then        string `yaml:"then,omitempty"`
	Pick        string `yaml:"pick,omitempty"`
	Add         weight `yaml:"add,omitempty"`
}

// A weight is a CEL number, which needs no quotes even if it is a plain one.
type weight string

// MarshalYAML leaves the choice of quotes to the text alone.
func (w weight) MarshalYAML() (any, error) {
	return &yaml.Node{Kind: yaml.ScalarNode, Value: string(w)}, nil
}

// replaceRule drafts a file that takes the place of an inherited rule, and
// lists it in the manifest. The inherited file is in the binary, and no patch can reach it.
func (c *Console) replaceRule(_ context.Context, request replaceRequest) (*replacement, error) {
	pack, err := request.Edits.over(c.folder.read().pack)
	if err != nil {
		return nil, err
	}
	r := pack.Rule(request.Rule)
	if r == nil {
		return nil, notFound("the draft has no rule with the id %q", request.Rule)
	} else if !r.Inherited() {
		return &replacement{At: placeOf(r.At)}, nil
	}
	name := "replaced/" + r.ID + ".yaml"
	if pack.Files.Find(name) != nil {
		return nil, fmt.Errorf("%s exists already; give the rule there `replaces: true`", name)
	}
	file, err := toYAML(struct {
		Point string
		Rules []writtenRule
	}{r.Point, []writtenRule{{r.ID, true, r.Description, r.When.Value, r.Rego.Value, r.Then.Value, r.Pick.Value, weight(r.Add.Value)}}})
	if err != nil {
		return nil, err
	}
	manifest := pack.Files.OfKind(rules.ManifestFile)[0] // an inherited rule means that there is one
	listed, err := listFile(manifest.Text, name)
	const ruleLine = 3
	return &replacement{edits{name: file, manifest.Name: listed}, place{name, ruleLine}}, err
}

// listFile adds a name to a manifest's files, and leaves its layout and comments as they are.
func listFile(manifest, name string) (string, error) {
	var parsed struct{ Files yaml.Node }
	if err := yaml.Unmarshal([]byte(manifest), &parsed); err != nil {
		return "", err
	}
	list, lines := parsed.Files, strings.Split(manifest, "\n")
	switch {
	case list.IsZero():
		return strings.TrimRight(manifest, "\n") + "\nfiles: [" + name + "]\n", nil
	case list.Kind != yaml.SequenceNode || list.Anchor != "":
		return "", errors.New("write the manifest's files as a plain list, such as `files: []`, and try again")
	case list.Style == yaml.FlowStyle:
		if len(list.Content) > 0 {
			name += ", "
		}
		lines[list.Line-1] = string(slices.Insert([]rune(lines[list.Line-1]), list.Column, []rune(name)...))
	default:
		lines = slices.Insert(lines, list.Content[len(list.Content)-1].Line, strings.Repeat(" ", list.Column-1)+"- "+name)
	}
	return strings.Join(lines, "\n"), nil
}
