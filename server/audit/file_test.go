package audit_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"signalbox/server/audit"
)

func TestALineIsWithTheSystemBeforeItsAnswer(t *testing.T) {
	path := logPath(t)
	log := must(audit.Open(path, audit.Options{}))
	for want := 1; want <= 20; want++ {
		write(log, 1)
		if whole, _, _ := records(path); whole != want {
			t.Fatalf("%d lines after %d answers", whole, want)
		}
	}
	check(log.Close())
}

func TestRotationLosesNothing(t *testing.T) {
	path := logPath(t)
	run(path, audit.Options{MaxSize: 20_000}, 300)
	if whole, torn, files := records(path); whole != 300 || torn != 0 || files < 20 {
		t.Errorf("%d whole and %d torn in %d files", whole, torn, files)
	}
	for _, file := range files(path) {
		if info := must(os.Stat(file)); info.Size() > 20_000 || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s: %d bytes, %v", file, info.Size(), info.Mode())
		}
	}
}

func TestRetentionDeletesOnlyOurOldFiles(t *testing.T) {
	path := logPath(t)
	check(os.WriteFile(path+".1", []byte("mine\n"), 0o600))
	run(path, audit.Options{MaxSize: 1, Keep: 2}, 10)
	if whole, torn, files := records(path); whole != 3 || torn != 1 || files != 4 {
		t.Errorf("%d whole and %d other lines in %d files", whole, torn, files)
	}
}

func TestATornLineSpoilsNoOther(t *testing.T) {
	path := logPath(t)
	check(os.WriteFile(path, []byte(`{"format":1,"id":"cut sh`), 0o644))
	run(path, audit.Options{}, 2)
	if whole, torn, _ := records(path); whole != 2 || torn != 1 {
		t.Errorf("%d whole and %d torn", whole, torn)
	}
}

func TestAFileThatWasMovedIsMadeAgain(t *testing.T) {
	path := logPath(t)
	log := write(must(audit.Open(path, audit.Options{})), 1)
	if err := os.Rename(path, path+"-moved"); err != nil {
		t.Skip("this system can't move an open file")
	}
	check(write(log, 2).Close())
	if whole, _, _ := records(path); whole != 2 {
		t.Errorf("%d lines", whole)
	}
}

func copyTruncate(path, suffix string) {
	check(os.WriteFile(path+suffix, must(os.ReadFile(path)), 0o600))
	check(os.Truncate(path, 0))
}

func TestAnEmptiedFileIsNotRotatedEarly(t *testing.T) {
	path := logPath(t)
	log := must(audit.Open(path, audit.Options{MaxSize: 100_000, Keep: 1}))
	for _, suffix := range []string{".6", ".5", ".4", ".3", ".2", ".1"} {
		write(log, 30)
		copyTruncate(path, suffix)
	}
	check(log.Close())
	if whole, _, files := records(path); whole != 180 || files != 7 {
		t.Errorf("%d lines in %d files", whole, files)
	}
}

func TestRotationKeepsASymbolicLink(t *testing.T) {
	link, target := logPath(t), logPath(t)
	if err := os.Symlink(target, link); err != nil {
		t.Skip("this system makes no symbolic links")
	}
	run(link, audit.Options{MaxSize: 10_000}, 20)
	if to, err := os.Readlink(link); to != target || len(must(os.ReadDir(filepath.Dir(link)))) > 1 {
		t.Errorf("the link leads to %q (%v), or has company", to, err)
	}
	if whole, _, files := records(target); whole != 20 || files < 3 {
		t.Errorf("%d lines in %d files", whole, files)
	}
}

func TestPacksAreKeptAgainAfterTheirFolderIsMoved(t *testing.T) {
	path := logPath(t)
	log := write(open(path, audit.Options{}), 1)
	check(os.Rename(filepath.Join(filepath.Dir(path), audit.PacksFolder), filepath.Join(t.TempDir(), "archive")))
	if v := verify(path, write(log, 1).Head()); v.FaultCount > 0 || v.Replayed != 2 {
		t.Errorf("%+v", v)
	}
	check(log.Close())
}

func TestNoDecisionIsGivenWhileItsPackCannotBeKept(t *testing.T) {
	path := logPath(t)
	obstacle := filepath.Join(filepath.Dir(path), audit.PacksFolder)
	check(os.WriteFile(obstacle, nil, 0o600))
	log := must(audit.Open(path, audit.Options{}))
	if log.Append(entry()).Wait() == nil || log.Err() == nil {
		t.Error("a decision was given")
	}
	check(os.Remove(obstacle))
	eventually(t, "ready again with no traffic", func() bool { return log.Err() == nil })
	check(write(log, 1).Close())
	if v := verify(path, log.Head()); v.FaultCount > 0 || v.Replayed != 1 || v.Refused != 1 {
		t.Errorf("%+v", v)
	}
}
