package text_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"signalbox/engine/text"
)

var (
	somePhrases = []string{"race", "find * cause|race", "^ why * ?", "死锁", "line <n>|<name>", "except no race"}
	fragments   = []string{
		"race", "find", "cause", "why", "not", "no", "but", "line", "12", "a.go", "my_var", "死", "锁", "不要", "Ｒ", "é", "\xff",
		" ", " ", " ", " ", "\n", "\n    ", "\n- ", "\n$ ", ",", ".", "?", "-", "'", `"`, "“", "”", "`", "```", "()",
		"<note>", "</note>", "<args>", "</args>", "Summary:",
	}
)

func randomMessage(random *rand.Rand, length int) string {
	var b strings.Builder
	for range length {
		b.WriteString(fragments[random.IntN(len(fragments))])
	}
	return b.String()
}

// checkReading checks what holds of every message.
func checkReading(t *testing.T, v *text.Vocabulary, message string) text.Message {
	t.Helper()
	m := v.ReadString(message)
	if again := v.ReadString(message); !reflect.DeepEqual(m, again) {
		t.Fatalf("%q: read as %+v, then as %+v", message, m, again)
	}
	if own := v.Unwrap(slices.Values([][]byte{[]byte(message)})); string(own) != m.Text {
		t.Fatalf("%q: Unwrap gives %q, and Read %q", message, own, m.Text)
	}
	if m.Foreign > m.Length || m.Questions > m.Clauses || !slices.IsSorted(m.About()) {
		t.Fatalf("%q: impossible facts: %+v", message, m)
	}
	shown := slices.ContainsFunc(v.ShowParts(text.Whole(message)), func(s text.Span) bool { return slices.Contains(s.Lists, "wanted") })
	if counted := m.Words.Of(0)+m.Negated.Of(0) > 0; shown != counted {
		t.Fatalf("%q: a match is shown: %t, and counted: %t", message, shown, counted)
	}
	return m
}

func TestRandomMessages(t *testing.T) {
	v := compile(t, somePhrases...)
	more := words(somePhrases...)
	more.Lists = append(more.Lists, list("other", "", "race * why", "find", "锁", "except find cause"))
	wider, _ := text.Compile(more)
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		message := randomMessage(random, random.IntN(30))
		m := checkReading(t, v, message)
		if got := wider.ReadString(message); got.Words.Of(0) != m.Words.Of(0) {
			t.Fatalf("%q: another list changed the count", message)
		}
		if got := v.ReadString("<note>race</note>" + message); !strings.Contains(message, "\n</note>") && !slices.Equal(got.Words, m.Words) {
			t.Fatalf("%q: a wrapper changed the counts", message)
		}
	}
}

// If reading were quadratic, none of these would end within the test's time limit.
func TestHostileMessages(t *testing.T) {
	v := compile(t, somePhrases...)
	for _, unit := range []string{"<note>", "<args>x</args>", "“", `"x`, "`", "``` ", "find ", "a", "a-", "-", ".", "a'", "死", "\n", "not ", "\xff", "\n<note><note></note>", "<args><args></args>", "<note ", "e\u0301", "\u0301"} {
		message := strings.Repeat(unit, 1<<20/len(unit))
		if m := v.ReadString(message); m.Length > len(message) {
			t.Errorf("%q: %d words in %d bytes", unit, m.Length, len(message))
		}
	}
}

func FuzzRead(f *testing.F) {
	v := compile(f, somePhrases...)
	f.Add(strings.Join(fragments, ""))
	f.Add("<note>x</note>why does a.go race?\n```\n死锁\n```")
	f.Fuzz(func(t *testing.T, message string) { checkReading(t, v, message) })
}

func FuzzPhrase(f *testing.F) {
	for _, phrase := range somePhrases {
		f.Add(phrase, "why find the cause of line 12?")
	}
	f.Fuzz(func(t *testing.T, phrase, message string) {
		if v, problems := text.Compile(words(phrase)); problems == nil {
			if m := v.ReadString(message); m.Words.Of(0) < 0 {
				t.Fatalf("%q in %q: a negative count", phrase, message)
			}
			v.ShowParts(text.Whole(message))
		}
	})
}
