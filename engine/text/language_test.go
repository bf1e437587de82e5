package text_test

import (
	"reflect"
	"testing"

	"signalbox/engine/text"
	"signalbox/rules"
	"signalbox/rules/reading"
)

func TestAccentsMatchHoweverTheyAreEncoded(t *testing.T) {
	for _, spellings := range [][]string{
		{"échec", "e\u0301chec", "E\u0301CHEC"},
		{"lỗi", "lo\u0302\u0303i", "lô\u0303i"},
		{"バグ", "ハ\u3099ク\u3099", "ﾊﾞｸﾞ"},
		{"한", "\u1112\u1161\u11ab"},
	} {
		for _, phrase := range spellings {
			for _, message := range spellings {
				if m := compile(t, phrase).ReadString(message); m.Words.Of(0) != 1 {
					t.Errorf("%+q doesn't match %+q", phrase, message)
				}
			}
		}
	}
}

func TestSignalFileAsAnEditorLeftIt(t *testing.T) {
	v := mustCompile(t, withSignal(words("race"), "hard", "e\u0301chec 1"))
	if got := v.ReadString("échec").Signals.Of(0); got <= 0 {
		t.Errorf("a term with a combining accent added %v", got)
	}
	if _, problems := text.Compile(withSignal(words("race"), "hard", "\n")); len(problems) != 1 {
		t.Errorf("an empty file: got %v", problems)
	}
}

func TestNegationAfterTheWord(t *testing.T) {
	w := words("デッドロック", "데드락", "動かない")
	w.Lists = append(w.Lists,
		list("after", reading.NegationAfter, "ではない|ない|아니|아닙", "except かもしれない"),
		list("however", reading.Break, "だが"))
	v := mustCompile(t, w)
	for message, want := range map[string][2]int{
		"デッドロックです":          {1, 0},
		"デッドロックではない":        {0, 1},
		"デッドロックの話ではない":      {0, 1},
		"デッドロック。急ぎではない":     {1, 0},
		"デッドロックだが急ぎではない":    {1, 0},
		"デッドロックを今日中に直す暇がない": {1, 0},
		"デッドロックかもしれない":      {1, 0},
		"動かない":              {1, 0},
		"데드락이 발생합니다":        {1, 0},
		"데드락이 아닙니다":         {0, 1},
	} {
		if m := v.ReadString(message); [2]int{m.Words.Of(0), m.Negated.Of(0)} != want {
			t.Errorf("%s: got %d and %d negated, want %v", message, m.Words.Of(0), m.Negated.Of(0), want)
		}
	}
}

func TestTypos(t *testing.T) {
	w := words("still broken|working", "except trial")
	w.Typos = []rules.Text{written("still"), written("broken"), written("working"), written("trail")}
	v := mustCompile(t, w)
	for message, want := range map[string]int{
		"stil brokn": 1, "stlil borken": 1, "stilll brokenn": 1, "still workin": 1, "till broken": 0, "still broke": 0,
	} {
		if got := v.ReadString(message).Words.Of(0); got != want {
			t.Errorf("%q: got %d, want %d", message, got, want)
		}
	}
	if typed, meant := v.Terms(text.Whole("stil brokn")), v.Terms(text.Whole("still broken")); !reflect.DeepEqual(typed, meant) {
		t.Errorf("a slip has the terms %v, and the word %v", typed, meant)
	}
	if reflect.DeepEqual(v.Terms(text.Whole("trial")), v.Terms(text.Whole("trail"))) {
		t.Error("a word of the pack was taken for a slip")
	}
	w.Typos = []rules.Text{written("two words"), written("bug")}
	if _, problems := text.Compile(w); len(problems) != 2 {
		t.Errorf("got %v, want both refused", problems)
	}
}
