package text_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"signalbox/engine/text"
	"signalbox/rules/reading"
)

func wrapped(t *testing.T) *text.Vocabulary {
	t.Helper()
	w := words("race")
	w.Wrappers = append(w.Wrappers,
		reading.Wrapper{Open: "<*>", Close: "</*>", At: reading.WholePart},
		reading.Wrapper{Open: "<*>", Close: "</*>", At: reading.LineStart, With: "<args>"},
		reading.Wrapper{Open: "<file>", Close: "</file>", At: reading.LineStart},
		reading.Wrapper{Open: "Skill:", Close: "Task:", At: reading.PartStart},
		reading.Wrapper{Open: "Skill:"},
		reading.Wrapper{Open: "Compacted.", Next: true},
	)
	return mustCompile(t, w)
}

func TestWrappers(t *testing.T) {
	v := wrapped(t)
	for _, c := range []struct {
		message, own string // "|" parts a message
		wrappers     int
	}{
		{"a <note>x</note> b <note>y</note>", "a\nb", 2},
		{"<args>mine</args>", "mine", 0},
		{"<args>mine <note>x</note></args>", "mine", 1},
		{"<note>never closed", "<note>never closed", 0},
		{" Summary: all of it", "", 1},
		{"<note>x</note>\nSummary: all of it", "", 2},
		{"Summary: all of it|mine", "mine", 1},
		{"my Summary: stays", "my Summary: stays", 0},

		{`<note id="1" by='me'>x</note>mine`, "mine", 1},
		{"<note\n id=1>x</note>mine<note id=2/>", "mine", 2},
		{"<notebook>mine</notebook>", "<notebook>mine</notebook>", 0},
		{"<note>a<note>b</note>c</note>mine", "mine", 1},
		{"<note>\nit opens with <note>\n</note>mine<note>x</note>", "mine", 2},
		{"<note>\nit ends with </note>, always\n</note>\nmine", "mine", 1},
		{"<note>x</note>drop the </note>", "drop the </note>", 1},
		{"what is <note> for?\n<note>x</note>", "what is <note> for?", 1},

		{"mine|<note>|x|y</note> too|and this", "mine\ntoo\nand this", 1},
		{"type <note> here|x</note>", "type <note> here\nx</note>", 0},
		{"Compacted.|x|mine", "mine", 1},
		{"mine|Compacted.", "mine", 1},

		{"a\n<file>x</file>", "a", 1},
		{"a <file>x</file>", "a <file>x</file>", 0},
		{"Skill: x Task: mine", "mine", 1},
		{"Skill: x", "", 1},

		{"mine|<other a=1>x</other>\n", "mine", 1},
		{"<other>mine</other>", "<other>mine</other>", 0},
		{"<one>mine</one>|<two>too</two>", "<one>mine</one>\n<two>too</two>", 0},
		{"mine|<b>this</b> too", "mine\n<b>this</b> too", 0},
		{"<other>x</other>\n<args>\n<b>mine</b></args>", "<b>mine</b>", 1},
		{"<note><args>x</args></note>\n<b>mine</b>", "<b>mine</b>", 1},
	} {
		parts := slices.Values(slices.Collect(func(yield func([]byte) bool) {
			for part := range strings.SplitSeq(c.message, "|") {
				yield([]byte(part))
			}
		}))
		if m := v.Read(parts); m.Text != c.own || m.Wrappers != c.wrappers {
			t.Errorf("%q: got %q and %d wrappers, want %q and %d", c.message, m.Text, m.Wrappers, c.own, c.wrappers)
		}
	}
}

// If the search for each element's end ran to the end of the message, this would not end within the test's time limit.
func TestManyKindsOfElement(t *testing.T) {
	v := wrapped(t)
	for _, format := range []string{"<e%d>\n", "<e%d></e%[1]d>\n"} {
		var b strings.Builder
		for i := range 200_000 {
			fmt.Fprintf(&b, format, i)
		}
		if own := v.Unwrap(text.Whole(b.String() + "<args>mine</args>")); !strings.HasSuffix(string(own), "mine") {
			t.Errorf("%q: the person's words are lost", format)
		}
	}
}
