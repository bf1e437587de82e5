package console

import (
	"context"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"signalbox/rules"
)

type replaceRequest struct {
	Edits edits  `json:"edits"`
	Rule  string `json:"rule"`
}

type writtenRule struct {
	ID          string    `yaml:"id"`
	Replaces    bool      `yaml:"replaces"`
	Description string    `yaml:"description,omitempty"`
	Owner       string    `yaml:"owner,omitempty"`
	EnforceFrom time.Time `yaml:"enforceFrom,omitempty"`
	Until       time.Time `yaml:"until,omitempty"`
	When        string    `yaml:"when,omitempty"`
	Rego        string    `yaml:"rego,omitempty"`
	Then        string    `yaml:"then,omitempty"`
	Pick        string    `yaml:"pick,omitempty"`
	Add         weight    `yaml:"add,omitempty"`
}

// A weight is a CEL number, which needs no quotes even if it is a plain one.
type weight string

// MarshalYAML leaves the choice of quotes to the text alone.
func (w weight) MarshalYAML() (any, error) {
	return &yaml.Node{Kind: yaml.ScalarNode, Value: string(w)}, nil
}

// replaceRule drafts a file that takes the place of an inherited rule, and
// lists it in the manifest. The inherited file is another layer's, and no patch can reach it.
func (w *workbench) replaceRule(_ context.Context, request replaceRequest) (*step, error) {
	pack, err := request.Edits.over(w.folder.read())
	if err != nil {
		return nil, err
	}
	r := pack.Rule(request.Rule)
	if r == nil {
		return nil, notFound("the draft has no rule with the id %q", request.Rule)
	}
	if !r.Inherited() || r.Final {
		return &step{At: placeOf(r.At)}, nil
	}
	text, err := toYAML(struct {
		Point string
		Rules []writtenRule
	}{r.Point, []writtenRule{{r.ID, true, r.Description, r.Owner, r.EnforceFrom, r.Until, r.When.Value, r.Rego.Value, r.Then.Value, r.Pick.Value, weight(r.Add.Value)}}})
	if err != nil {
		return nil, err
	}
	file := rules.NewFile("replaced/"+strings.ReplaceAll(r.ID, ":", "-")+".yaml", []byte(text))
	if kept := pack.Files.Find(file.Name); kept != nil {
		file = kept // which the manifest may have stopped listing
	}
	const ruleLine = 3
	return withFile(pack, file, ruleLine)
}
