package text_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"signalbox/engine/text"
	"signalbox/rules"
)

const (
	declared = `
languages:
  en: {known: the it is still please fix test}
  fr: {known: le la est pas toujours une erreur ça, letters: ç}
  vi: {known: vẫn lỗi đừng đúng}
  zh: {scripts: [Han], wordPercent: 200}
  ja: {scripts: [Han, Hiragana]}
  it: {known: il non ancora}
lists:
  fault: {match: [error]}
`
	french = "{language: fr, lists: {fault: {match: [erreur, échou~, =là]}}}"
)

// pack returns the words of some files, given as names and texts in turn, and every fault in them.
func pack(namesAndTexts ...string) (*text.Vocabulary, rules.Problems) {
	var files rules.Files
	var names []string
	for pair := range slices.Chunk(namesAndTexts, 2) {
		files, names = files.With(rules.NewFile(pair[0], []byte(pair[1]))), append(names, pair[0])
	}
	manifest := "{format: 1, name: p, revision: r, extends: none, files: [" + strings.Join(names, ", ") + "]}"
	p := rules.Parse(files.With(rules.NewFile("pack.yaml", []byte(manifest))))
	v, problems := text.Compile(p.ReadWords())
	return v, append(p.Problems, problems...)
}

func polyglot(t *testing.T, more ...string) *text.Vocabulary {
	t.Helper()
	v, problems := pack(append([]string{
		"a.words.yaml", declared, "fr.words.yaml", french,
		"vi.words.yaml", "{language: vi, lists: {fault: {match: [lỗi]}}}",
		"zh.words.yaml", "{language: zh, lists: {fault: {match: [错]}}}",
		"ja.words.yaml", "{language: ja, lists: {fault: {match: [だめ]}}}",
	}, more...)...)
	if problems != nil {
		t.Fatal(problems)
	}
	return v
}

func TestAMessageIsReadInItsLanguage(t *testing.T) {
	type reading struct {
		language                string
		faults, length, unknown int
	}
	v := polyglot(t)
	for message, want := range map[string]reading{
		"":                       {},
		"the error is still":     {"en", 1, 4, 0},
		"please fix the erreur":  {"en", 0, 4, 1},
		"toujours une error":     {"fr", 1, 3, 0},
		"toujours l'erreur":      {"fr", 1, 2, 0},
		"ça échoue, ca echouait": {"fr", 2, 4, 0},
		"pas là, pas la":         {"fr", 1, 4, 0},
		"vẫn lỗi, van loi":       {"vi", 2, 4, 0},
		"vẫn lời":                {"vi", 0, 2, 0},
		"fix it 还是错了":            {"zh", 1, 6, 0},
		"実行はだめ":                  {"ja", 1, 3, 0},
		"ancora il test":         {"it", 0, 3, 3},
		"zork plip the":          {"en", 0, 3, 2},
		"ошибка":                 {"en", 0, 1, 1},
		"fix le_test.go est.txt": {"en", 0, 1, 0},
		"it is still the test\nle test est toujours une erreur": {"fr", 1, 11, 0},
	} {
		m := v.ReadString(message)
		if got := (reading{m.Language, m.Words.Of(0), m.Length, m.Unknown}); got != want {
			t.Errorf("%q: got %+v, want %+v", message, got, want)
		}
	}
}

func TestALanguageWithPhrasesWinsATie(t *testing.T) {
	v := polyglot(t, "b.words.yaml", "{language: co, languages: {co: {known: il ancora}}, lists: {fault: {match: [ancora]}}}")
	if m := v.ReadString("ancora il test"); m.Language != "co" || m.Unknown != 0 {
		t.Errorf("got %q, with %d unknown words", m.Language, m.Unknown)
	}
}

// A signal with no part for a language gives what it gave before the pack had languages.
func TestLanguagesLeaveAnOlderSignalAsItWas(t *testing.T) {
	const signal = "<bias> 0.5\nbytes>=32 0.25\néchou 1\nça échou 2\n^toujour 3\n错 4\n错 了 5\n"
	with := polyglot(t, "s.signal.txt", signal)
	without, _ := pack("s.signal.txt", signal)
	for _, message := range []string{"toujours pas, ça échoue encore et encore", "还是错了", "ancora il test"} {
		if got, want := with.ReadString(message).Signals.Of(0), without.ReadString(message).Signals.Of(0); got != want {
			t.Errorf("%q: got %v, want %v", message, got, want)
		}
	}
}

func TestALanguageHasTermsOfItsOwn(t *testing.T) {
	const signal = "# S.\nzork\t1\n[fr]\n<bias>\t-1\n@fault\t2\nerreu\t4\n[vi]\nloi\t8\n"
	v := polyglot(t, "s.signal.txt", signal)
	for message, want := range map[string]float64{"une erreur": -1 + 6/math.Sqrt(7+10), "the erreu": 0, "vẫn lỗi": 8 / math.Sqrt(7+10)} {
		if got := v.ReadString(message).Signals.Of(0); math.Abs(got-want) > 0.0005 {
			t.Errorf("%q: got %v, want %v", message, got, want)
		}
	}
	if got := v.ReadString("the zork").Unknown; got != 0 {
		t.Errorf("a word of a signal is unknown %d times", got)
	}
	if got := string(v.Signals[0].Text()); got != signal {
		t.Errorf("written again as %q", got)
	}
	if got := v.Weigh(text.Whole("une erreur"), 1)[0].Terms; len(got) != 1 || got[0] != (text.Weight{Term: "<bias>", Weight: -1, Language: "fr"}) {
		t.Errorf("the heaviest term: got %+v", got)
	}
}

func TestAChangeInOneLanguageMakesItsNumbersStale(t *testing.T) {
	const signal = "[fr]\n@fault 1"
	logged := polyglot(t, "s.signal.txt", signal).Fingerprint()
	if stale, all := polyglot(t, "s.signal.txt", signal, "b.words.yaml", "{language: fr, lists: {fault: {match: [panne]}}}").Stale(logged); all || !stale["fault"] || !stale["s"] {
		t.Errorf("a phrase: got %v and %t", stale, all)
	}
	if stale, all := polyglot(t, "s.signal.txt", "[vi]\n@fault 1").Stale(logged); all || len(stale) != 1 || !stale["s"] {
		t.Errorf("a weight: got %v and %t", stale, all)
	}
	if _, all := polyglot(t, "s.signal.txt", signal, "b.words.yaml", "languages: {fr: {known: avec}}").Stale(logged); !all {
		t.Error("a known word: want all stale")
	}
}

func TestFaultsInLanguages(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"b.words.yaml", "{language: de, lists: {fault: {match: [a]}}}", "expected a language"},
		{"b.words.yaml", "{language: en, lists: {fault: {match: [a]}}}", "other than the first"},
		{"b.words.yaml", "{language: fr, lists: {falt: {match: [a]}}}", `there is no word list "falt"`},
		{"b.words.yaml", "{language: fr, lists: {fault: {role: filler}}}", "keeps the role"},
		{"b.words.yaml", "{language: fr, lists: {fault: {match: ['* a']}}}", "stars"},
		{"b.words.yaml", "{language: fr, typos: [erreur]}", "typos would count in every language"},
		{"b.words.yaml", "languages: {th: {scripts: [Tai]}}", `no script "Tai"`},
		{"b.words.yaml", "languages: {fr: {wordPercent: 0}}", "between 10 and 1000"},
		{"b.words.yaml", "wrappers: [{open: a, close: b, paragraph: true}]", "not at both"},
		{"b.words.yaml", "wrappers: [{open: a, at: around}]", "needs a close"},
		{"s.signal.txt", "a 1\n[de]\nb 1", "s.signal.txt:2:1: expected, in brackets"},
		{"s.signal.txt", "[fr]\na 1\n[fr]\nb 1", "s.signal.txt:3:1: this language has its terms already"},
		{"s.signal.txt", "a 1\n[fr]\nerreur 1", "s.signal.txt:3:1: no message has this term: under a language"},
		{"s.signal.txt", "[fr]\nça 1", "without accents"},
		{"s.signal.txt", "a 1\n[fr]\na 1\na 2", "s.signal.txt:4:1: this term has a weight already, at line 3"},
	} {
		if _, problems := pack("a.words.yaml", declared, "fr.words.yaml", french, c.file, c.text); len(problems) != 1 || !strings.Contains(problems.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.text, problems, c.want)
		}
	}
}

func TestWrappersWithoutAPlainClose(t *testing.T) {
	v := polyglot(t, "b.words.yaml", `wrappers: [{open: "History:", paragraph: true, at: line}, {open: '"', close: '"', at: around, keep: true}]`)
	for message, want := range map[string]string{
		"History:\nann: hi\nbob: no\n\nfix it": "fix it",
		"History:\r\nann: hi\r\n\r\nfix it":    "fix it",
		"fix it\nHistory: none":                "fix it",
		`"fix the \"a\" test"` + "\n":          `fix the \"a\" test`,
		`"a" should be "b"`:                    `"a" should be "b"`,
		`"a" is wrong`:                         `"a" is wrong`,
		`"`:                                    `"`,
	} {
		if got := v.ReadString(message).Text; got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}

// The embedded pack's languages are not checked when it loads, and a copy's are.
func TestTheDefaultLanguagesAreSound(t *testing.T) {
	copied := rules.Parse(rules.Default().With(rules.NewFile("more_test.yaml", []byte("tests: []"))))
	v, problems := text.Compile(copied.ReadWords())
	if copied.Embedded() || copied.Problems != nil || problems != nil {
		t.Fatal(copied.Problems, problems)
	}
	if embedded := mustCompile(t, rules.Parse(rules.Default()).ReadWords()); embedded.Fingerprint() != v.Fingerprint() {
		t.Error("the embedded pack has other words than its copy")
	}
}
