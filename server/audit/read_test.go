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

	"signalbox/engine/lines"
	"signalbox/server/audit"
)

func compress(name string) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	must(w.Write(must(os.ReadFile(name))))
	check(errors.Join(w.Close(), os.WriteFile(name+".gz", packed.Bytes(), 0o600), os.Remove(name)))
}

func ids(names []string) (all []string, err error) {
	err = audit.Map(names, func(batch *[]string, line lines.Line) {
		var h audit.Head
		if audit.ParseHead(line.Data, &h) == nil {
			*batch = append(*batch, h.ID)
		}
	}, func(_ string, batch *[]string) error {
		all = append(all, *batch...)
		return nil
	})
	return all, err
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
	found, globbed := must(audit.Files(path)), must(filepath.Glob(path+"*"))
	if got := must(ids(append(globbed, path, filepath.Join(filepath.Dir(path), audit.PacksFolder)))); !slices.Equal(got, want) || len(found) != len(globbed)-1 {
		t.Errorf("%v, from %v", got, found)
	}
}

func TestACutArchiveIsAnError(t *testing.T) {
	path := logPath(t)
	run(path, audit.Options{}, 50)
	compress(path)
	check(os.Truncate(path+".gz", 1000))
	if _, err := ids([]string{path + ".gz"}); err == nil || !strings.Contains(err.Error(), "log.gz") {
		t.Error(err)
	}
}

func TestALineWithoutItsLinkIsFoundEdited(t *testing.T) {
	path := logPath(t)
	run(path, audit.Options{}, 1)
	if must(audit.Find("id-1", []string{path}))[0].Edited {
		t.Error("a sound line is edited")
	}
	fields, _, _ := bytes.Cut(must(os.ReadFile(path)), []byte(`,"chain":`))
	check(os.WriteFile(path, append(fields, "}\n"...), 0o600))
	if !must(audit.Find("id-1", []string{path}))[0].Edited {
		t.Error("a line with no link is sound")
	}
}
