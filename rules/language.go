package rules

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"signalbox/rules/reading"
)

// A Language is one that messages may be written in. A pack's first language
// is that of its plain word files, which count in every message. Each other
// one may add phrases, which count only in messages of its own.
type Language struct {
	Name    Text
	Scripts []string // as Unicode names them
	Letters string   // those that set it apart from the others
	Known   []string // words, with spaces between them
	// WordPercent is what a word with a letter beyond a to z adds to a message's length, or 0 for a whole word.
	WordPercent int

	checked bool

	phrases []func() []*List // of each of its files
}

// HasPhrases reports whether a word file is written in the language.
func (l Language) HasPhrases() bool { return len(l.phrases) > 0 }

// Phrases returns what the language adds to the pack's lists. A name may come more than once.
func (l Language) Phrases() (lists []*List) {
	for _, file := range l.phrases {
		lists = append(lists, file()...)
	}
	return lists
}

// AllLists returns the lists with the phrases of every language, for showing
// and comparing. Each of those starts with its language, as in "de: falsch".
func (w Words) AllLists() []*List {
	lists, names := make([]*List, len(w.Lists)), w.ListNames()
	for i, list := range w.Lists {
		lists[i] = new(*list)
	}
	for _, language := range w.Languages {
		marked := func(all, added []Text) []Text {
			all = slices.Clip(all)
			for _, phrase := range added {
				all = append(all, Text{language.Name.Value + ": " + phrase.Value, phrase.At})
			}
			return all
		}
		for _, added := range language.Phrases() {
			list := lists[slices.Index(names, added.Name.Value)]
			list.Match, list.Except = marked(list.Match, added.Match), marked(list.Except, added.Except)
		}
	}
	return lists
}

// LanguageNames returns the names of the languages, in order.
func (w Words) LanguageNames() (names []string) {
	for _, language := range w.Languages {
		names = append(names, language.Name.Value)
	}
	return names
}

type languageEntry struct {
	Scripts     []string `koanf:"scripts" doc:"The scripts that mark a message as being in this language, such as Hangul. Leave it out for Latin letters."`
	Letters     string   `koanf:"letters" doc:"Letters that set it apart from other languages in the same script."`
	Known       string   `koanf:"known" doc:"Its common words, with spaces between them. They tell it from other languages, and readable messages from unreadable ones."`
	WordPercent *int     `koanf:"wordPercent" doc:"What a word with a letter beyond a to z adds to a message's length, as a percentage of an English word; 100 if left out."`
}

// addLanguages declares languages, or adds to what is known of them.
func (p *Pack) addLanguages(w *Words, entries map[string]languageEntry, mapping yamlNode) {
	for _, e := range mapping.Entries() {
		if !p.checkName("language", e.Key) {
			continue
		}
		i := slices.Index(w.LanguageNames(), e.Key.Value)
		if i < 0 {
			i, w.Languages = len(w.Languages), append(w.Languages, Language{Name: e.Key, checked: true})
		}
		entry, language := entries[e.Key.Value], &w.Languages[i]
		for n, script := range entry.Scripts {
			if unicode.Scripts[script] == nil {
				p.failf(e.Value.Get("scripts").Index(n).Pos(), "Unicode has no script %q%s", script, DidYouMean(script, slices.Sorted(maps.Keys(unicode.Scripts))))
			} else {
				language.Scripts = append(slices.Clip(language.Scripts), script)
			}
		}
		language.Letters += entry.Letters
		language.Known = append(slices.Clip(language.Known), entry.Known)
		if percent := entry.WordPercent; percent != nil && (*percent < 10 || *percent > 1000) {
			p.failf(e.Value.Get("wordPercent").Pos(), "wordPercent lies between 10 and 1000")
		} else if percent != nil {
			language.WordPercent = *percent
		}
	}
}

// addPhrasesIn takes a word file that names its language.
func (p *Pack) addPhrasesIn(w *Words, file wordsFile, root yamlNode) {
	i := slices.Index(w.LanguageNames(), file.Language)
	if i < 1 {
		others := w.LanguageNames()[min(1, len(w.Languages)):]
		p.failf(root.Get("language").Pos(), "expected a language that this file or an earlier one declares under languages, other than the first%s",
			DidYouMean(file.Language, others))
		return
	}
	for _, e := range root.Entries() {
		if !slices.Contains([]string{"language", "languages", "lists"}, e.Key.Value) {
			p.failf(e.Key.At, "%s would count in every language, so put it in a file that names none", e.Key.Value)
		}
	}
	lists := p.listsIn(*w, file, root)
	language := &w.Languages[i]
	language.phrases, language.checked = append(slices.Clip(language.phrases), func() []*List { return lists }), false
}

// listsIn returns the phrases of a word file that names its language.
func (p *Pack) listsIn(w Words, file wordsFile, root yamlNode) (lists []*List) {
	names := w.ListNames()
	for _, e := range root.Get("lists").Entries() {
		entry, i := file.Lists[e.Key.Value], slices.Index(names, e.Key.Value)
		switch {
		case i < 0 && p.noteRetired(ListPart, e.Key, "so these words do nothing"):
		case i < 0:
			p.failf(e.Key.At, "there is no word list %q%s; a new list starts in a file that names no language", e.Key.Value, DidYouMean(e.Key.Value, names))
		case reading.Role(cmp.Or(entry.Role, string(w.Lists[i].Role))) != w.Lists[i].Role:
			p.failf(e.Value.Get("role").Pos(), "the list %q keeps the role that it has at %s", e.Key.Value, w.Lists[i].Name.At)
		default:
			lists = append(lists, &List{
				Name: e.Key, Match: appendTexts(nil, entry.Match, e.Value.Get("match")), Except: appendTexts(nil, entry.Except, e.Value.Get("except")),
			})
		}
	}
	return lists
}

// isLazy reports whether a word file need not be read until a message is in
// its language. That holds of the embedded pack's languages/NAME.words.yaml.
func (p *Pack) isLazy(f *File) bool { return p.embedded && path.Dir(f.Name) == "languages" }

// addLazy adds such a file to its language.
func (w *Words) addLazy(f *File) {
	name, _, _ := strings.Cut(path.Base(f.Name), ".")
	declared, language := *w, &w.Languages[slices.Index(w.LanguageNames(), name)]
	language.phrases = append(language.phrases, sync.OnceValue(func() []*List {
		var file wordsFile
		root, _ := decodeUnchecked(f, &file) // a test checks that the embedded pack has no faults
		return new(Pack).listsIn(declared, file, root)
	}))
}

// Checked reports whether all its phrases are the embedded pack's, and so known to be sound.
func (l Language) Checked() bool { return l.checked }
