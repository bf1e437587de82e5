// Package rules reads a pack, a folder of rule files, as data. It keeps the
// place of everything that it reads, lays an extending pack over the default
// one, and names the content with a digest. It evaluates nothing.
package rules

import (
	"fmt"
	"slices"
)

// Format is the version of the pack format that this build reads.
const Format = 1

// A Pack is a parsed pack, with what it inherits already laid under it.
type Pack struct {
	Name     string
	Revision string
	Extends  bool   // whether it extends the default pack
	Digest   string // "sha256:…" over every file, inherited ones too
	Files    Files  // its own files

	Rules    []*Rule // in the order of evaluation
	Lets     []*Let
	Params   []*Param
	Words    Words
	Disabled []*Rule // inherited rules that the manifest turns off
	Points   []Text  // the point that each rule file names

	// Problems is every fault found while parsing. The rest of the pack is
	// then incomplete, and good only for finding more faults.
	Problems Problems
	// Partial is set when a whole file could not be read, so that a name which
	// seems unknown may only be defined there.
	Partial bool

	byID map[string]*Rule
}

// Text is a string from a pack, with its place. It is zero when the key is absent.
type Text struct {
	Value string
	At    Pos
}

// A Rule has at most one condition (When or Rego) and one outcome (Then, Pick or Add).
type Rule struct {
	ID          string
	Description string
	Point       string
	At          Pos

	When, Rego      Text
	Then, Pick, Add Text

	Replaces bool // it takes the place of the inherited rule with its id
}

// Inherited reports whether the rule comes from the extended pack.
func (r *Rule) Inherited() bool { return r.At.File.Inherited }

// Equal reports whether another rule, which may be nil, has the same condition and outcome.
func (r *Rule) Equal(other *Rule) bool {
	logic := func(r *Rule) [6]string {
		return [...]string{r.Point, r.When.Value, r.Rego.Value, r.Then.Value, r.Pick.Value, r.Add.Value}
	}
	return other != nil && logic(r) == logic(other)
}

// A Let is a named CEL expression that the rules of one point share.
type Let struct {
	Point string
	Name  Text
	Expr  Text
}

// Parse makes a pack of files. It always returns one: see [Pack.Problems].
func Parse(files Files) *Pack { return ParseSome(files, func(*File) bool { return true }) }

// ParseSome is Parse for a pack that is known to be sound, and of which only
// some rule files and word lists are wanted.
func ParseSome(files Files, wanted func(*File) bool) *Pack {
	p := &Pack{Files: files, Digest: files.Digest(), byID: map[string]*Rule{}}
	for _, f := range files {
		p.Problems = append(p.Problems, f.checkEncoding()...)
	}
	m, ok := p.readManifest()
	if !ok {
		return p
	}
	var base *Pack
	if p.Extends {
		base = ParseSome(Default().inherited(), wanted)
		p.Words = base.Words
		p.Digest = slices.Concat(files, base.Files).Digest()
	}
	for _, f := range p.listedFiles(m) {
		switch {
		case !wanted(f):
		case f.Kind() == WordsFile:
			p.readWordsFile(f)
		default:
			p.readRuleFile(f)
		}
	}
	p.checkRepeats()
	p.layOver(base, m)
	for _, r := range p.Rules {
		p.byID[r.ID] = r
	}
	return p
}

// Rule returns the rule with an id, or nil.
func (p *Pack) Rule(id string) *Rule { return p.byID[id] }

// decode reads one of the pack's files, and reports whether it is free of faults.
func (p *Pack) decode(f *File, target any) (root Node, sound bool) {
	root, problems := Decode(f, target)
	p.Problems = append(p.Problems, problems...)
	p.Partial = p.Partial || !root.Exists()
	return root, len(problems) == 0
}

func (p *Pack) failf(at Pos, format string, args ...any) {
	p.Problems = append(p.Problems, at.Problem(fmt.Sprintf(format, args...)))
}
