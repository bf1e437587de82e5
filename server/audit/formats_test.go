package audit_test

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"signalbox/server/audit"
)

// releasedLog returns a plain copy of a log of engine revision 1, with its packs beside it.
func releasedLog(t *testing.T, name string) (path string) {
	dir := t.TempDir()
	check(os.CopyFS(dir, os.DirFS("../../conformance/testdata/released/4dbb7a1/logs")))
	path = filepath.Join(dir, "log")
	content := must((&audit.File{Name: filepath.Join(dir, name+".jsonl.gz")}).Open())
	check(os.WriteFile(path, must(io.ReadAll(content)), 0o600))
	check(content.Close())
	return path
}

func TestAnAnswerThatAFixChangesIsNotTampering(t *testing.T) {
	for _, name := range []string{"teams", "tables"} {
		path := releasedLog(t, name)
		var want, got []int
		for i, line := range readLines(path) {
			if strings.HasPrefix(must(audit.Parse([]byte(line))).RequestID, "fix-") {
				want = append(want, i+1)
			}
		}
		v := verify(path)
		for _, mended := range v.Mended {
			got = append(got, mended.Line)
		}
		if v.FaultCount > 0 || len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s: want the lines %v: %+v", name, want, v)
		}
	}
}

func TestAFixIsNoExcuseForTampering(t *testing.T) {
	path := releasedLog(t, "teams")
	whole := readLines(path)
	mended := verify(path).Mended[0].Line - 1
	digest := must(audit.Parse([]byte(whole[mended]))).Digest
	held := slices.IndexFunc(whole, func(line string) bool { return strings.Contains(line, digest) && strings.Contains(line, `"HOLD"`) })
	for name, c := range map[string]struct {
		line     int
		from, to string
	}{
		"another answer by the same rules": {held, `"HOLD"`, `"RECOMMEND"`},
		"the old answer from this engine":  {mended, `"contract"`, `"engine":2,"contract"`},
	} {
		lines := slices.Clone(whole)
		lines[c.line] = strings.ReplaceAll(lines[c.line], c.from, c.to)
		rechain(lines, c.line)
		writeLines(path, lines)
		if v := verify(path); v.FaultCount != 1 || v.Faults[0].Kind != audit.Answer || v.Faults[0].Line != c.line+1 {
			t.Errorf("%s: %+v", name, v.Faults)
		}
	}
}

func TestAnOlderChainGoesOnAfterItsFileWasMoved(t *testing.T) {
	path := releasedLog(t, "judged-captured")
	lines := readLines(path)
	last := lines[len(lines)-1]
	writeLines(filepath.Join(filepath.Dir(path), ".log.head"), []string{last[strings.LastIndex(last, `,"chain":`):], "left from a longer link\"}\n"})
	check(os.Rename(path, path+".1"))
	if v := verify(path, run(path, audit.Options{}, 1)); v.FaultCount > 0 || len(v.Chains) != 1 || v.Replayed != len(lines)+1 {
		t.Errorf("%+v", v)
	}
}
