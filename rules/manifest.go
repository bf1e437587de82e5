package rules

import (
	"path"
	"strings"
)

// manifestFile is pack.yaml.
type manifestFile struct {
	Format   int            `koanf:"format" need:"yes" doc:"The version of the pack format: 1."`
	Name     string         `koanf:"name" need:"yes" doc:"The pack's name, shown by /v1/status."`
	Revision string         `koanf:"revision" need:"yes" doc:"Your label for this version of the pack."`
	Extends  string         `koanf:"extends" need:"yes" oneof:"default none" doc:"Whether the embedded rules lie under yours."`
	Files    []string       `koanf:"files" doc:"Every rule file and word list, in order."`
	Disable  []string       `koanf:"disable" doc:"The ids of inherited rules to turn off."`
	Params   map[string]any `koanf:"params" doc:"Constants that rules read as params.NAME."`
}

type manifest struct {
	manifestFile
	node Node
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
	var sound bool
	m.node, sound = p.decode(found[0], &m.manifestFile)
	if !m.node.Exists() {
		return m, false
	}
	if m.Format != Format && (m.Format != 0 || sound) {
		p.failf(m.node.Get("format").Pos(), "this build reads format %d, not %d", Format, m.Format)
	}
	p.Name, p.Revision, p.Extends = m.Name, m.Revision, m.Extends == "default"
	p.readParams(m)
	return m, true
}

// listedFiles returns the rule and word files in the manifest's order. Both a
// missing file and an unlisted one are faults, since either leaves a weaker pack.
func (p *Pack) listedFiles(m manifest) Files {
	var listable []string
	for _, f := range p.Files {
		if kind := f.Kind(); kind == RuleFile || kind == WordsFile {
			listable = append(listable, f.Name)
		}
	}
	var files Files
	listed := map[string]bool{}
	for i, entry := range m.Files {
		at := m.node.Get("files").Index(i).Pos()
		name := path.Clean(strings.ReplaceAll(entry, `\`, "/"))
		switch kind, f := kindOf(name), p.Files.Find(name); {
		case entry == "": // already reported
		case kind != RuleFile && kind != WordsFile:
			p.failf(at, "files lists only rule files and word lists; tests, Rego modules and policies are found by name")
		case f == nil:
			p.Partial = true
			p.failf(at, "the listed file %q is missing%s", entry, DidYouMean(name, listable))
		case listed[name]:
			p.failf(at, "%q is listed twice", entry)
		default:
			files = append(files, f)
		}
		listed[name] = true
	}
	for _, name := range listable {
		if !listed[name] {
			p.Partial = true
			p.failf(p.Files.Find(name).At(1, 1), "this file is not listed under files in %s; list it or remove it", m.node.file)
		}
	}
	return files
}
