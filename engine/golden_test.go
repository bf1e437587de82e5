package engine_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"signalbox/engine/packtest"
	"signalbox/rules"
)

var update = flag.Bool("update", false, "rewrite the golden files")

var inheritedLine = regexp.MustCompile(`(default/[\w.]+):\d+`)

// TestPacks pins what a rule author is told. Each archive in testdata/packs is
// a pack and, last, a file "want": every problem that `check` finds or, if
// there is none, what each of the pack's tests is answered.
func TestPacks(t *testing.T) {
	names, _ := filepath.Glob("testdata/packs/*.txtar")
	if len(names) == 0 {
		t.Fatal("no archives")
	}
	for _, name := range names {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			want := &archive.Files[len(archive.Files)-1]
			var files rules.Files
			for _, f := range archive.Files[:len(archive.Files)-1] {
				files = files.With(rules.NewFile(f.Name, f.Data))
			}
			got := inheritedLine.ReplaceAll(told(rules.Parse(files)), []byte("$1:N"))
			if *update {
				want.Data = got
				if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if !bytes.Equal(got, want.Data) {
				t.Errorf("got:\n%s\nwant:\n%s", got, want.Data)
			}
		})
	}
}

func told(pack *rules.Pack) (out []byte) {
	e, review := packtest.Check(pack, nil)
	if !review.OK {
		return fmt.Appendln(nil, review.Problems)
	}
	cases, _ := packtest.Cases(pack)
	for _, c := range cases {
		d := e.Answer(c.Request())
		out = fmt.Appendf(out, "%s: %s\n", c.Name, d.Summary())
		if d.Err != nil {
			out = fmt.Appendf(out, "  %v\n", d.Err)
		}
		for _, difference := range c.Expect.Check(d) {
			if d.Err == nil {
				out = fmt.Appendf(out, "  FAILS: %s\n", difference)
			}
		}
	}
	return out
}
