package text

import (
	"testing"
	"unicode"

	"golang.org/x/text/width"
)

func TestShortCutsAgreeWithTheTables(t *testing.T) {
	for c := range rune(0x20000) {
		s := "a" + string(c) + "，\xef"
		if got, want := foldWidths(s), width.Fold.String(s); got != want {
			t.Errorf("%U: folded to %+q, want %+q", c, got, want)
		}
		want := c == 'ー' || unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
		if unspaced(c) != want {
			t.Errorf("%U: unspaced is not %t", c, want)
		}
	}
}
