package rules

import (
	"path"
	"slices"

	"signalbox/rules/reading"
)

// Words is all that a pack knows about language, merged from its word files.
// A later file, or an extending pack, adds to what the earlier ones say.
type Words struct {
	Lists    []*List
	Wrappers []reading.Wrapper
	Pasted   []string // a line that starts with one of these is pasted output
	Forms    []Form
	Typos    []Text // words that are read through a slip of the keyboard
	Signals  []*Signal
	// Languages is empty unless the pack declares some.
	Languages []Language
	// NegationReach is how many words after a negation it still governs.
	NegationReach int
}

// ListNames returns the names of the lists, in order.
func (w Words) ListNames() (names []string) {
	for _, list := range w.Lists {
		names = append(names, list.Name.Value)
	}
	return names
}

// SignalNames returns the names of the signals, in order.
func (w Words) SignalNames() (names []string) {
	for _, signal := range w.Signals {
		names = append(names, signal.Name.Value)
	}
	return names
}

// A Signal is a NAME.signal.txt file: terms and their weights, not yet parsed.
type Signal struct {
	Name Text
	File *File

	checked bool
}

// A List is a named set of phrases whose matches are counted.
type List struct {
	Name        Text
	Description string
	Role        reading.Role
	Match       []Text
	Except      []Text // phrases within which a match doesn't count
}

// A Form says that other spellings also read as a word.
type Form struct {
	Word      Text
	Spellings []string
}

// wordsFile is a *.words.yaml file.
type wordsFile struct {
	Language      string                   `koanf:"language" doc:"The language of this file's phrases, which then count only in messages that are written in it."`
	Languages     map[string]languageEntry `koanf:"languages" doc:"The languages that are told apart, by name. The first is that of the files that name none."`
	Lists         map[string]listEntry     `koanf:"lists" doc:"Word lists by name. A name that exists already gains the phrases."`
	Wrappers      []reading.Wrapper        `koanf:"wrappers" doc:"What harnesses wrap around the person's words."`
	Pasted        []string                 `koanf:"pasted" doc:"A line that starts with one of these is pasted output."`
	Forms         map[string][]string      `koanf:"forms" doc:"Irregular spellings that also read as a word."`
	Typos         []string                 `koanf:"typos" doc:"Words that are still read when two letters are swapped, one is doubled or a vowel is left out."`
	NegationReach *int                     `koanf:"negationReach" doc:"How many words next to a negation it still governs."`
}

type listEntry struct {
	Description string   `koanf:"description" doc:"What a match means."`
	Role        string   `koanf:"role" oneof:"negation negationAfter break filler topic regular primary" doc:"A meaning besides the count."`
	Match       []string `koanf:"match" doc:"The phrases to count."`
	Except      []string `koanf:"except" doc:"Phrases within which a match doesn't count."`
}

// readWords lays word and signal files over the inherited words, which other
// packs share. Inherited lists and signals keep their index.
func (p *Pack) readWords(inherited Words, files Files) Words {
	w := inherited
	w.Wrappers, w.Pasted, w.Forms = slices.Clip(w.Wrappers), slices.Clip(w.Pasted), slices.Clip(w.Forms)
	w.Lists, w.Signals, w.Languages = slices.Clone(w.Lists), slices.Clone(w.Signals), slices.Clone(w.Languages)
	for _, file := range decodeAll[wordsFile](p, slices.DeleteFunc(files.OfKind(WordsFile), p.isLazy)) {
		p.readWordsFile(&w, file.content, file.root)
	}
	for _, f := range files {
		if p.isLazy(f) {
			w.addLazy(f)
		}
	}
	for _, f := range files.OfKind(SignalFile) {
		p.readSignalFile(&w, f)
	}
	return w
}

func (p *Pack) readSignalFile(w *Words, f *File) {
	signal := &Signal{Name: Text{path.Base(f.Name[:len(f.Name)-len(signalSuffix)]), f.At(1, 1)}, File: f, checked: p.embedded}
	i := slices.IndexFunc(w.Signals, func(s *Signal) bool { return s.Name.Value == signal.Name.Value })
	switch {
	case !p.checkName("signal", signal.Name) || !p.mayChange(SignalPart, signal.Name):
	case i < 0:
		w.Signals = append(w.Signals, signal)
	case w.Signals[i].File.Layer == f.Layer:
		p.failf(signal.Name.At, "the signal %q is already defined in %s", signal.Name.Value, w.Signals[i].File)
	default:
		w.Signals[i] = signal
	}
}

func (p *Pack) readWordsFile(w *Words, file wordsFile, root yamlNode) {
	p.guardFinalLists(root)
	p.addLanguages(w, file.Languages, root.Get("languages"))
	if file.Language != "" {
		p.addPhrasesIn(w, file, root)
		return
	}
	p.addWrappers(w, file.Wrappers, root.Get("wrappers"))
	w.Typos = appendTexts(slices.Clip(w.Typos), file.Typos, root.Get("typos"))
	w.Pasted = append(w.Pasted, file.Pasted...)
	if file.NegationReach != nil {
		w.NegationReach = *file.NegationReach
	}
	for _, e := range root.Get("forms").Entries() {
		w.Forms = append(w.Forms, Form{e.Key, file.Forms[e.Key.Value]})
	}
	known := map[string]int{}
	for i, list := range w.Lists {
		known[list.Name.Value] = i
	}
	for _, e := range root.Get("lists").Entries() {
		i, exists := known[e.Key.Value]
		if !p.checkName("word list", e.Key) || !exists && p.noteRetired(ListPart, e.Key, "so these words do nothing") {
			continue
		}
		entry := file.Lists[e.Key.Value]
		if !exists {
			i = len(w.Lists)
			w.Lists = append(w.Lists, &List{Name: e.Key, Description: entry.Description, Role: reading.Role(entry.Role)})
		}
		list := *w.Lists[i] // a copy, since the parent may hold it too
		if entry.Role != "" && reading.Role(entry.Role) != list.Role {
			p.failf(e.Value.Get("role").Pos(), "the list %q keeps the role that it has at %s", e.Key.Value, list.Name.At)
		}
		list.Match = appendTexts(slices.Clip(list.Match), entry.Match, e.Value.Get("match"))
		list.Except = appendTexts(slices.Clip(list.Except), entry.Except, e.Value.Get("except"))
		w.Lists[i] = &list
	}
}

func appendTexts(texts []Text, values []string, sequence yamlNode) []Text {
	for i, value := range values {
		if value != "" {
			texts = append(texts, sequence.Index(i).Text(value))
		}
	}
	return texts
}

// Checked reports whether it is the embedded pack's, and so known to be sound.
func (s *Signal) Checked() bool { return s.checked }
