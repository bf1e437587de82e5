package console

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"signalbox/rules"
)

type ruleRequest struct {
	Edits edits  `json:"edits"`
	Rule  string `json:"rule"`
}

type writtenRule struct {
	ID          string    `yaml:"id"`
	Replaces    bool      `yaml:"replaces"`
	Advisory    bool      `yaml:"advisory,omitempty"`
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

// editRule shows one of the pack's own rules. For an inherited one, whose file no
// patch can reach, it drafts a file that takes its place, and lists that in the manifest.
func (w *workbench) editRule(_ context.Context, request ruleRequest) (*step, error) {
	v := w.folder.read()
	pack, err := request.Edits.over(v)
	if err != nil {
		return nil, err
	}
	// The draft may be broken or may have lost the rule, so the pack that Rules shows is asked too.
	found := []*rules.Rule{pack.Rule(request.Rule)}
	if v.engine != nil {
		found = append(found, v.engine.Rule(request.Rule))
	}
	found = slices.DeleteFunc(found, func(r *rules.Rule) bool { return r == nil })
	own := slices.IndexFunc(found, func(r *rules.Rule) bool { return !r.Inherited() })
	switch {
	case len(found) == 0:
		return nil, notFound("the pack has no rule with the id %q", request.Rule)
	case own >= 0:
		return &step{At: placeOf(found[own].At)}, nil
	case slices.ContainsFunc(found, func(r *rules.Rule) bool { return r.Final }):
		return &step{At: placeOf(found[0].At)}, nil
	case slices.ContainsFunc(pack.Disabled, func(r *rules.Rule) bool { return r.ID == request.Rule }):
		note := fmt.Sprintf("The draft disables %s. To replace the rule, first take it out of disable.", request.Rule)
		return &step{At: placeOf(pack.Files.OfKind(rules.ManifestFile)[0].At(1, 1)), Note: note}, nil
	}
	return replacement(pack, found[0])
}

func replacement(pack *rules.Pack, r *rules.Rule) (*step, error) {
	text := toYAML(struct {
		Point string
		Rules []writtenRule
	}{r.Point, []writtenRule{{r.ID, true, r.Advisory, r.Description, r.Owner, r.EnforceFrom, r.Until, r.When.Value, r.Rego.Value, r.Then.Value, r.Pick.Value, weight(r.Add.Value)}}})
	file := rules.NewFile("replaced/"+strings.ReplaceAll(r.ID, ":", "-")+".yaml", []byte(text))
	if kept := pack.Files.Find(file.Name); kept != nil {
		file = kept // which the manifest may have stopped listing
	}
	const ruleLine = 3
	return withFile(pack, file, ruleLine)
}
