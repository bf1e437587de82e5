package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

const teamManifest = `# yaml-language-server: $schema=signalbox.schema.json#/definitions/pack
format: 1
name: %s
revision: r1
extends: %s
files: [team.yaml]   # every rule file, word list and Rego module; rules come in this order
`

const teamRules = `# yaml-language-server: $schema=signalbox.schema.json#/definitions/rules
point: routing.holds
rules:
  - id: long-running-task
    description: A task that has run for hours needs a person to look at it.
    when: task.activeMinutes > 240
    then: NEEDS_A_PERSON
`

const teamTests = `# yaml-language-server: $schema=signalbox.schema.json#/definitions/tests
# Each test starts from a built-in request, and gives only what differs.
context: {%s}
tests:
  - name: a short task is not held for its length
    expect: {notFired: [long-running-task]}

  - name: a task of five hours is
    with: {task.activeMinutes: 300}
    expect: {decision: HOLD, fired: [long-running-task]}
`

// teamPack returns a small pack to write to dir, whose tests pass. It extends parent, which lies at location.
func teamPack(dir, location string, parent *rules.Pack) (rules.Files, error) {
	failed := packtest.Failing(parent.Layers())
	if failed != nil {
		return nil, fmt.Errorf("--extends: %s fails its own tests:\n%s", location, strings.TrimSpace(failed.Failures()))
	}
	home, err := resolve(dir)
	if err != nil {
		return nil, err
	}
	extends, err := pathTo(location, home)
	if err != nil {
		return nil, err
	}
	name := filepath.Base(home)
	if slices.ContainsFunc(parent.Layers(), func(layer *rules.Pack) bool { return layer.Name == name }) {
		name += "-team" // a baseline is known by its name
	}
	files := rules.Files{
		rules.NewFile("pack.yaml", fmt.Appendf(nil, teamManifest, yamlText(name), yamlText(extends))),
		rules.NewFile("team.yaml", []byte(teamRules)),
	}
	for _, context := range likelyContexts(parent) {
		files = files.With(rules.NewFile("team_test.yaml", fmt.Appendf(nil, teamTests, yamlContext(context))))
		if failed = packtest.Failing([]*rules.Pack{rules.Parse(parent.AllFiles().Under(files))}); failed == nil {
			return files, nil
		}
	}
	return nil, fmt.Errorf("no test passes on top of %s, so nothing was written; give that pack a routing test with the context that its rules need:\n%s",
		location, strings.TrimSpace(failed.Failures()))
}

// likelyContexts returns contexts that a pack may accept: a sample of what it requires, and those of its tests.
func likelyContexts(pack *rules.Pack) []engine.Context {
	sample := packtest.SampleContext(pack)
	contexts := []engine.Context{sample}
	for _, layer := range pack.Layers() {
		cases, _ := packtest.Cases(layer) // they have been run
		for _, c := range cases {
			if context := engine.FillContext(c.Context, sample); !slices.ContainsFunc(contexts, func(seen engine.Context) bool { return slices.Equal(seen, context) }) {
				contexts = append(contexts, context)
			}
		}
	}
	return contexts
}

// pathTo returns what a manifest in a folder writes under extends for a pack.
func pathTo(pack, from string) (string, error) {
	if pack == rules.DefaultName {
		return pack, nil
	}
	target, err := filepath.Abs(pack)
	if err != nil {
		return "", err
	}
	folder, err := resolve(filepath.Dir(target)) // a last link is kept, since it may be pointed elsewhere later
	if err != nil {
		return "", err
	}
	target = filepath.Join(folder, filepath.Base(target))
	path, err := filepath.Rel(from, target)
	back, _ := filepath.Rel(target, from)
	if filepath.IsLocal(back) || filepath.IsLocal(path) && !canBeSigned(pack) {
		return "", errors.New("--extends: one pack can't lie within the folder of another; put them side by side")
	}
	return filepath.ToSlash(path), err
}

// resolve returns an absolute path with no links in it. Its end need not exist.
func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) && filepath.Dir(path) != path {
		resolved, err = resolve(filepath.Dir(path))
		return filepath.Join(resolved, filepath.Base(path)), err
	}
	return resolved, err
}

func yamlText(s string) string {
	text, _ := yaml.Marshal(s) // any string has a spelling
	return strings.TrimSpace(string(text))
}

func yamlContext(context engine.Context) string {
	var pairs []string
	for _, v := range context {
		if !v.JSON {
			v.Value = strconv.Quote(v.Value)
		}
		pairs = append(pairs, v.Name+": "+v.Value)
	}
	return strings.Join(pairs, ", ")
}
