package rules

import (
	"reflect"
	"testing"
)

func TestTheEmbeddedFilesDecodeAsAnyOthersDo(t *testing.T) {
	for kind, shape := range map[Kind]reflect.Type{RuleFile: reflect.TypeFor[ruleFile](), WordsFile: reflect.TypeFor[wordsFile]()} {
		for _, f := range Default().OfKind(kind) {
			checked, trusted := reflect.New(shape).Interface(), reflect.New(shape).Interface()
			if _, problems := Decode(f, checked); problems != nil {
				t.Fatal(problems)
			}
			if _, problems := decodeUnchecked(f, trusted); problems != nil || !reflect.DeepEqual(checked, trusted) {
				t.Errorf("%s: %v\n%+v\n%+v", f, problems, checked, trusted)
			}
		}
	}
}

// BenchmarkEmbeddedPack times what one evaluate reads of the embedded pack, and what one decide does.
func BenchmarkEmbeddedPack(b *testing.B) {
	b.Run("rules", func(b *testing.B) {
		for b.Loop() {
			parse(readEmbedded(), true)
		}
	})
	b.Run("words", func(b *testing.B) {
		for b.Loop() {
			parse(readEmbedded(), true).ReadWords()
		}
	})
}
