package audit_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"signalbox/server/audit"
)

func compress(name string) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	must(w.Write(must(os.ReadFile(name))))
	check(errors.Join(w.Close(), os.WriteFile(name+".gz", packed.Bytes(), 0o600), os.Remove(name)))
}

// ids returns those of the decisions in some files, and what the Reader remarks on them.
func ids(names ...string) (all []string, remarks string) {
	reader := audit.NewReader(names...)
	check(audit.Read(reader, func(line *audit.Line) *audit.Line { return &audit.Line{Record: line.Brief(), Err: line.Err} }, func(_ string, line *audit.Line) error {
		if line.Err == nil && line.IsDecision() {
			all = append(all, line.ID)
		}
		return nil
	}))
	return all, strings.Join(reader.Remarks(), " ")
}

func TestFilesAreReadOldestFirstWhateverTheirNames(t *testing.T) {
	path := logPath(t)
	log := must(audit.Open(path, audit.Options{MaxSize: 10_000}))
	for _, suffix := range []string{".10", ".2", "-20270102", ".1"} {
		write(log, 7)
		copyTruncate(path, suffix)
	}
	check(write(log, 2).Close())
	compress(path + ".10")
	compress(path + "-20270102")
	check(os.WriteFile(path+"-other", nil, 0o600))
	var want []string
	for i := range 30 {
		want = append(want, fmt.Sprint("id-", i+1))
	}
	found, globbed := files(path), must(filepath.Glob(path+"*"))
	if got, _ := ids(append(globbed, path, filepath.Join(filepath.Dir(path), audit.PacksFolder))...); !slices.Equal(got, want) || len(found) != len(globbed)-1 {
		t.Errorf("%v, from %v", got, found)
	}
}

func TestACutArchiveOrAnEmptyFileStopsNoReader(t *testing.T) {
	path := logPath(t)
	run(path, audit.Options{}, 500)
	check(os.Rename(path, path+".3"))
	compress(path + ".3")
	head := run(path, audit.Options{}, 5)
	check(errors.Join(os.Truncate(path+".3.gz", 9000), os.WriteFile(path+".2.gz", []byte("\x1f\x8b\b"), 0o600), os.WriteFile(path+".1", nil, 0o600)))
	got, remarks := ids(files(path)...)
	if len(got) < 10 || len(got) > 500 || !strings.Contains(remarks, "log.3.gz is cut short") || !strings.Contains(remarks, "log.2.gz is cut short") {
		t.Errorf("%d decisions: %s", len(got), remarks)
	}
	if v := verify(path, head); v.Faults[len(v.Faults)-1].Kind != audit.Damaged || v.Replayed != len(got) {
		t.Errorf("%+v", v)
	}
}

func TestOfAFileAndItsCopyOnlyTheLongerIsRead(t *testing.T) {
	path := logPath(t)
	head := run(path, audit.Options{}, 60)
	whole := must(os.ReadFile(path))
	compress(path)
	packed := must(os.ReadFile(path + ".gz"))
	for name, c := range map[string]struct{ plain, packed []byte }{
		"both whole":         {whole, packed},
		"being compressed":   {whole, packed[:len(packed)/2]},
		"being uncompressed": {whole[:len(whole)/2], packed},
	} {
		check(errors.Join(os.WriteFile(path, c.plain, 0o600), os.WriteFile(path+".gz", c.packed, 0o600)))
		if got, remarks := ids(path+".gz", path); len(got) != 60 || !strings.Contains(remarks, "as a copy of") {
			t.Errorf("%s: %d decisions: %s", name, len(got), remarks)
		}
		if v := verify(path, head); v.FaultCount > 0 || v.Replayed != 60 || len(v.Copies) != 1 {
			t.Errorf("%s: %+v", name, v)
		}
	}
	check(os.WriteFile(path+".gz", packed, 0o600))
	check(os.WriteFile(path, bytes.ReplaceAll(whole, []byte("RECOMMEND"), []byte("HOLD")), 0o600))
	if v := verify(path, head); v.FaultCount != 1 || v.Faults[0].Kind != audit.Edited {
		t.Errorf("a copy that was edited: %+v", v)
	}
}

func TestALineWithoutItsLinkIsFoundEdited(t *testing.T) {
	path := logPath(t)
	run(path, audit.Options{}, 1)
	if must(audit.Find(audit.NewReader(path), "id-1"))[0].Edited {
		t.Error("a sound line is edited")
	}
	fields, _, _ := bytes.Cut(must(os.ReadFile(path)), []byte(`,"chain":`))
	check(os.WriteFile(path, append(fields, "}\n"...), 0o600))
	if !must(audit.Find(audit.NewReader(path), "id-1"))[0].Edited {
		t.Error("a line with no link is sound")
	}
}

func TestFindSeesAnIDThatAnotherToolEscaped(t *testing.T) {
	path, e := logPath(t), entry()
	e.RequestID = "a/b=="
	log := open(path, audit.Options{})
	log.Append(e)
	log.AppendShadow(e.ID, "", &audit.Shadow{Digest: "sha256:other"})
	check(log.Close())
	for _, spelling := range []string{"a/b==", `a\/b\u003d\u003d`} {
		check(os.WriteFile(path, bytes.Replace(must(os.ReadFile(path)), []byte(e.RequestID), []byte(spelling), 1), 0o600))
		if found := must(audit.Find(audit.NewReader(path), e.RequestID)); len(found) != 1 || found[0].Shadow == nil {
			t.Errorf("%s: %+v", spelling, found)
		}
	}
}
