package text_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"signalbox/engine/text"
	"signalbox/rules"
	"signalbox/rules/reading"
)

func written(s string) rules.Text {
	return rules.Text{Value: s, At: rules.Pos{File: rules.NewFile("test.words.yaml", nil)}}
}

func list(name string, role reading.Role, match ...string) *rules.List {
	l := &rules.List{Name: written(name), Role: role}
	for _, phrase := range match {
		if rest, except := strings.CutPrefix(phrase, "except "); except {
			l.Except = append(l.Except, written(rest))
		} else {
			l.Match = append(l.Match, written(phrase))
		}
	}
	return l
}

// words is a small language, whose first list holds the given phrases.
func words(phrases ...string) rules.Words {
	return rules.Words{
		Lists: []*rules.List{
			list("wanted", "", phrases...),
			list("negation", reading.Negation, "not", "no", "不要", "except no idea"),
			list("break", reading.Break, "but", "只"),
			list("filler", reading.Filler, "the", "a", "的"),
		},
		Wrappers: []reading.Wrapper{{Open: "<note>", Close: "</note>"}, {Open: "<args>", Close: "</args>", Keep: true}, {Open: "Summary:"}},
		Pasted:   []string{"$ "},
		Forms: []rules.Form{
			{Word: written("not"), Spellings: []string{"don't"}},
			{Word: written("hang"), Spellings: []string{"hung"}},
		},
		NegationReach: 3,
	}
}

func compile(t testing.TB, phrases ...string) *text.Vocabulary {
	t.Helper()
	v, problems := text.Compile(words(phrases...))
	if problems != nil {
		t.Fatal(problems)
	}
	return v
}

func TestMatching(t *testing.T) {
	type counts struct{ words, negated, quoted, pasted int }
	none, once := counts{}, counts{words: 1}
	for _, c := range []struct {
		name, phrases, message string // phrases apart by commas
		want                   counts
	}{
		{"whole words", "race", "trace the brace", none},
		{"each match", "race", "a race, and a race", counts{words: 2}},
		{"case", "Race", "RACE", once},
		{"width", "readme", "改ＲＥＡＤＭＥ吧", once},
		{"Chinese needs no spaces", "死锁", "出现死锁了", once},
		{"Chinese stops at punctuation", "死锁", "卡死，锁住", none},
		{"an invisible character", "race", "ra\u200bce", once},

		{"-es, -ed and -ing", "fix", "fixes fixed fixing", counts{words: 3}},
		{"a silent e", "cache", "caches cached caching", counts{words: 3}},
		{"a final y", "retry", "retries retried retrying", counts{words: 3}},
		{"a doubled consonant", "drop,commit", "dropped committing droped", counts{words: 2}},
		{"inflection goes one way", "fixed", "fix", none},
		{"an exact word", "=fix", "fix fixed", once},
		{"an irregular form", "hang", "it hung", once},

		{"alternatives", "slow|fast test|build", "slow build, fast test, slow car", counts{words: 2}},
		{"an alternative of two words", "root-cause|reason found", "root cause found", once},
		{"an alternative that begins another", "time|time-out now", "time out now, time now", counts{words: 2}},
		{"a hyphen in the message", "lock free", "lock-free", once},
		{"phrases share a word, not an ending", "big|huge cat,big dog", "huge dog", none},
		{"overlaps count once", "data race,race,data", "data race", once},

		{"an empty gap", "find * cause", "find cause", once},
		{"a full gap", "find * cause", "find w x y z cause", once},
		{"too wide a gap", "find * cause", "find v w x y z cause", none},
		{"a gap of eight characters", "找 * 因", "找一二三四五六七八因", once},
		{"a gap stays in its clause", "find * cause", "find it. cause", none},
		{"two gaps", "move * from * to", "move it from here to there", once},

		{"a clause's start", "^ why", "why, and tell me why. why", counts{words: 2}},
		{"a clause's end", "again $", "again and again", once},
		{"the message's start", "^^ no", "no, no", once},
		{"a question", "why ?", "why. why？", once},
		{"a mark as an alternative", "go $|on", "go on, go, go home", counts{words: 2}},
		{"a number", "line <n>", "line 12, line 1.5s, line up", counts{words: 2}},
		{"a name", "open <name>", `open a/b.go, open "x", open my_var, open it`, counts{words: 3}},

		{"negation", "refactor", "do not refactor", counts{negated: 1}},
		{"a contraction", "refactor", "don’t refactor", counts{negated: 1}},
		{"negation in Chinese", "重构", "不要重构只重构", counts{words: 1, negated: 1}},
		{"past its reach", "refactor", "not x y z refactor", once},
		{"past a break", "refactor", "not this but refactor", once},
		{"past its clause", "refactor", "no, refactor", once},
		{"a phrase that holds its negation", "not work", "it does not work", once},
		{"an excepted negation", "why", "no idea why", once},
		{"an exception", "debug,except debug log", "debug the debug log", once},
		{"an exception that starts earlier", "audit,except npm audit", "npm audit", none},

		{"a path", "race", "see docs/race.md", counts{quoted: 1}},
		{"an identifier", "race", "call find_race", counts{quoted: 1}},
		{"inline code", "race", "run `go race`", counts{quoted: 1}},
		{"quotes", "race", `"race" 'race' “race” 「race」`, counts{quoted: 4}},
		{"apostrophes are not quotes", "race", "it's the race that's bad", once},
		{"an unclosed quote", "race", `a "race`, once},
		{"a fence", "race", "```\nrace\n```\nrace", counts{words: 1, pasted: 1}},
		{"a longer fence holds a shorter", "race", "````\n```\nrace\n````", counts{pasted: 1}},
		{"an unclosed fence", "race", "see\n~~~\nrace", counts{pasted: 1}},
		{"indented code", "race", "see\n    race", counts{pasted: 1}},
		{"an indented bullet", "race", "see\n    - race", once},
		{"a log line", "race", "2027-01-02 10:00:00 race", counts{pasted: 1}},
		{"a pasted prefix", "race", "$ race\r\nrace", counts{words: 1, pasted: 1}},
		{"a wrapper", "race", "<note>race</note>", none},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := compile(t, strings.Split(c.phrases, ",")...).ReadString(c.message)
			if got := (counts{m.Words.Of(0), m.Negated.Of(0), m.Quoted.Of(0), m.Pasted.Of(0)}); got != c.want {
				t.Errorf("%q in %q: got %+v, want %+v", c.phrases, c.message, got, c.want)
			}
		})
	}
}

func TestMeasures(t *testing.T) {
	type measures struct{ length, foreign, subjects, clauses, questions, items, numbers, paths, names, quotes, pastedLines int }
	v := compile(t)
	for message, want := range map[string]measures{
		"":                            {},
		"the query, the queries?":     {length: 4, subjects: 1, clauses: 2, questions: 1},
		"not cache":                   {length: 2, clauses: 1},
		"订单的超时":                       {length: 3, subjects: 2, clauses: 1},
		"почему так":                  {length: 2, foreign: 2, subjects: 2, clauses: 1},
		"- 30s\n2. 1.2.3":             {length: 2, clauses: 2, items: 2, numbers: 2},
		`a.b --x f() "y"`:             {clauses: 1, paths: 1, names: 2, quotes: 1},
		"CI/CD":                       {length: 2, subjects: 2, clauses: 1},
		"```\nfirst\nsecond\n```\n\n": {pastedLines: 4},
	} {
		m := v.ReadString(message)
		got := measures{m.Length, m.Foreign, m.Subjects, m.Clauses, m.Questions, m.Items, m.Numbers, m.Paths, m.Names, m.Quotes, m.PastedLines}
		if got != want {
			t.Errorf("%q:\n got %+v\nwant %+v", message, got, want)
		}
	}
}

func TestShow(t *testing.T) {
	var got []string
	for _, span := range compile(t, "race").ShowParts(text.Whole("<note>x</note>race in a.go, not race\n$ ls")) {
		if shown := strings.TrimSpace(span.Text); shown != "" {
			got = append(got, fmt.Sprint(span.Kind, " ", shown, " ", span.Lists))
		}
	}
	want := []string{
		"wrapper <note>x</note> []", "matched race [wanted]", "prose in []", "quoted a.go []", "prose , []",
		"matched not [negation]", "negated race [wanted]", "pasted $ ls []",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestBadPhrases(t *testing.T) {
	for phrase, want := range map[string]string{
		"* a":                    "each between two words",
		"a *":                    "each between two words",
		"a * b * c * d":          "at most 2 stars",
		"a||b":                   "needs a letter or a digit",
		"a *|b c":                "needs a letter or a digit",
		"!!":                     "needs a letter or a digit",
		strings.Repeat("a ", 33): "at most 32 parts",
	} {
		if _, problems := text.Compile(words(phrase)); problems == nil || !strings.Contains(problems.Err().Error(), want) {
			t.Errorf("%q: got %v, want %q", phrase, problems, want)
		}
	}
	w := words()
	w.Forms[0].Spellings = []string{"do not"}
	if _, problems := text.Compile(w); problems == nil {
		t.Error("a form of two words was accepted")
	}
}
