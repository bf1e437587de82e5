// Package rules reads a pack, a folder or a bundle of rule files, as data. It
// keeps the place of everything that it reads, lays a pack over those that it
// extends, and names the content with a digest. It evaluates nothing.
package rules

import (
	"fmt"
	"slices"
	"sync"

	"github.com/knadh/koanf/v2"
)

// Format is the version of the pack format that this build reads.
const Format = 1

// A Pack is one layer of rules, merged with the layers that it extends. Packs
// are shared, so nothing may change one after Parse.
type Pack struct {
	Name     string
	Revision string
	Digest   string // "sha256:…" over every file of every layer

	// Parent is the pack that this one extends, or nil. Packs that extend the
	// same content share one Parent.
	Parent *Pack

	// What this layer holds itself.
	Files    Files
	OwnLets  []*Let
	Disabled []*Rule // inherited rules that the manifest turns off
	Points   []Text  // the point that each rule file names

	// What this layer holds, merged with what it inherits.
	Rules   []*Rule // in the order of evaluation, with unique ids
	Params  []*Param
	Tables  []*Table
	Context []*ContextFact // inherited facts first, each at its index in Parent

	// Problems is every fault found while parsing, in any layer. The rest of
	// the pack is then incomplete, and good only for finding more faults.
	Problems Problems
	// Partial is set when a whole file could not be read, so that a name which
	// seems unknown may only be defined there.
	Partial bool

	embedded bool
	words    func() Words
	settings *koanf.Koanf // the params of every layer, merged
	listed   Files
	byID     map[string]*Rule
	final    map[partName]Pos // what this layer's manifest makes final, but for rules
	retired  []string
	notes    []Note
	entry    *lazy[*Pack] // keeps a shared layer findable while it is in use
	derived  sync.Map     // *shared[T], by T
}

// Text is a string from a pack, with its place. It is zero when the key is absent.
type Text struct {
	Value string
	At    Pos
}

// Parse makes a pack of files. It always returns one: see [Pack.Problems].
func Parse(files Files) *Pack {
	if slices.Equal(files, Default()) {
		return embeddedPack()
	}
	return parse(files, false)
}

func parse(files Files, embedded bool) *Pack {
	own, under := files.cutLayer()
	own = slices.Clone(own).sorted() // without the clone, it would keep a copy of every shared layer alive
	p := &Pack{Files: own, embedded: embedded, words: func() Words { return Words{} }}
	for _, f := range own {
		if !embedded {
			p.Problems = append(p.Problems, f.checkEncoding()...)
		}
	}
	m, ok := p.readManifest()
	if !ok {
		p.Digest = files.Digest()
		return p
	}
	base := p.extend(m, under)
	all, digest := p.AllFiles(), make(chan string, 1)
	go func() { digest <- all.Digest() }()
	p.readRetired(m)
	p.listed = p.listedFiles(m)

	p.readParams(m, base)
	p.readContext(m, base)
	p.readTables(m, base)
	p.layWordsOver(base)
	for _, file := range decodeAll[ruleFile](p, p.listed.OfKind(RuleFile)) {
		p.readRuleFile(file.content, file.root, file.sound)
	}
	p.Digest = <-digest
	p.upgradeOlderPack()
	p.checkRepeats()
	p.layRulesOver(base, m)
	p.makeFinal(m)
	p.byID = make(map[string]*Rule, len(p.Rules))
	for _, r := range p.Rules {
		p.byID[r.ID] = r
	}
	return p
}

// layWordsOver reads a team's words at once, to report their faults. The embedded
// pack has none, so its words are read only when they are first needed.
func (p *Pack) layWordsOver(base *Pack) {
	files := slices.Concat(p.listed.OfKind(WordsFile), p.listed.OfKind(SignalFile))
	switch {
	case p.embedded:
		p.words = sync.OnceValue(func() Words { return (&Pack{embedded: true}).readWords(Words{}, files) })
	case len(files) == 0:
		p.words = base.words
	default:
		words := p.readWords(base.words(), files)
		p.words = func() Words { return words }
		for i, inherited := range base.words().Signals {
			if own := words.Signals[i]; own != inherited {
				p.noteOverride(SignalPart, own.Name, "replaces the signal %q of %s", own.Name.Value, inherited.File.Layer)
			}
		}
	}
}

// ReadWords returns the words of every layer, merged. Those of the embedded
// pack are read on the first call, which a process that only routes never makes.
func (p *Pack) ReadWords() Words { return p.words() }

// Rule returns the rule with an id, or nil.
func (p *Pack) Rule(id string) *Rule { return p.byID[id] }

func (p *Pack) failf(at Pos, format string, args ...any) {
	p.Problems = append(p.Problems, at.Problem(fmt.Sprintf(format, args...)))
}

// Embedded reports whether this is the default pack in this binary, which is known to be sound.
func (p *Pack) Embedded() bool { return p.embedded }
