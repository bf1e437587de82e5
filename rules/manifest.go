package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/knadh/koanf/v2"
)

// manifestFile is pack.yaml.
type manifestFile struct {
	Format   int                     `koanf:"format" need:"yes" doc:"The version of the pack format: 1."`
	Name     string                  `koanf:"name" need:"yes" doc:"The pack's name, shown by /v1/status."`
	Revision string                  `koanf:"revision" need:"yes" doc:"Your label for this version of the pack."`
	Extends  string                  `koanf:"extends" need:"yes" doc:"The pack that lies under this one: default, none, or the path of a folder or a bundle."`
	Files    []string                `koanf:"files" doc:"Every rule file, word list and signal, in order, and Rego modules."`
	Disable  []string                `koanf:"disable" doc:"The ids of inherited rules to turn off."`
	Final    []string                `koanf:"final" doc:"Rules, params, word lists, signals and tables that no later layer may change. A point stands for all its rules."`
	Retired  []string                `koanf:"retired" doc:"Rules, lets, params, word lists and tables that this pack once had. A long list can go in retired.names.txt."`
	Params   map[string]any          `koanf:"params" doc:"Constants that rules read as params.NAME."`
	Context  map[string]contextEntry `koanf:"context" doc:"Facts that the caller adds, which rules read as context.NAME."`
	Tables   map[string]string       `koanf:"tables" doc:"JSON and CSV files that rules read as tables.NAME."`
}

type manifest struct {
	manifestFile
	node   yamlNode
	loaded *koanf.Koanf
}

func (p *Pack) readManifest() (m manifest, ok bool) {
	found := p.Files.OfKind(ManifestFile)
	if len(found) == 0 {
		p.Problems = append(p.Problems, Problem{File: "pack.yaml", Message: "the manifest is missing, so this folder is not a pack"})
		return m, false
	}
	for _, extra := range found[1:] {
		p.failf(extra.At(1, 1), "a pack has one manifest, and %s is here too", found[0])
	}
	var problems Problems
	m.loaded, m.node, problems = load(found[0], &m.manifestFile)
	p.Problems = append(p.Problems, problems...)
	if !m.node.Exists() {
		p.Partial = true
		return m, false
	}
	if m.Format != Format && (m.Format != 0 || len(problems) == 0) {
		p.failf(m.node.Get("format").Pos(), "this build reads format %d, not %d", Format, m.Format)
	}
	p.Name, p.Revision = m.Name, m.Revision
	return m, true
}

// names returns the entries of one of the manifest's lists, with their places.
func (m manifest) names(key string, values []string) []Text {
	return appendTexts(nil, values, m.node.Get(key))
}

// manifestNode returns the top layer's manifest as bare YAML, which is enough
// to tell what else to read. Its faults are left for Parse to report.
func (files Files) manifestNode() yamlNode {
	top, _ := files.cutLayer()
	for _, f := range top.OfKind(ManifestFile) {
		root, _ := parseYAML(f, strings.NewReader(f.Text))
		return root
	}
	return yamlNode{}
}

// fileName turns a path as a manifest spells it into the name of a File.
func fileName(entry string) string { return path.Clean(strings.ReplaceAll(entry, `\`, "/")) }

// Lists reports whether the manifest names one of the pack's own files under files.
func (p *Pack) Lists(f *File) bool { return slices.Contains(p.listed, f) }

// listedFiles returns the files that the manifest lists, in its order. Both a
// missing file and an unlisted one are faults, since either leaves a weaker pack.
// Rego modules may be listed; the engine knows which of them must be.
func (p *Pack) listedFiles(m manifest) Files {
	listable := func(kind Kind) bool {
		return kind == RuleFile || kind == WordsFile || kind == SignalFile || kind == RegoFile
	}
	var names []string
	for _, f := range p.Files {
		if listable(f.Kind()) {
			names = append(names, f.Name)
		}
	}
	var files Files
	listed := map[string]bool{}
	for _, entry := range m.names("files", m.Files) {
		name := fileName(entry.Value)
		switch f := p.Files.Find(name); {
		case !listable(kindOf(name)):
			p.failf(entry.At, "files lists only rule files, word lists, signals and Rego modules; tests and policies are found by name, and tables go under tables")
		case f == nil:
			p.Partial = true
			p.failf(entry.At, "the listed file %q is missing%s", entry.Value, DidYouMean(name, names))
		case listed[name]:
			p.failf(entry.At, "%q is listed twice", entry.Value)
		default:
			files = append(files, f)
		}
		listed[name] = true
	}
	for _, name := range names {
		switch at := p.Files.Find(name).At(1, 1); {
		case listed[name] || kindOf(name) == RegoFile:
		case kindOf(path.Base(name)) == ManifestFile:
			p.Partial = true
			p.failf(at, "this is another pack's manifest; one pack can't lie within the folder of another, so move it out")
		default:
			p.Partial = true
			p.failf(at, "this file is not listed under files in %s; list it or remove it", m.node.file)
		}
	}
	return files
}
