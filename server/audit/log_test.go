package audit_test

import (
	"bytes"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/server/audit"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func entry() *audit.Entry {
	d := must(engine.Default()).Answer(engine.Parse(engine.Routing, packtest.BaseRequest, packtest.BaseNow, ""))
	return &audit.Entry{ID: "id", Time: time.Now(), Decision: d, Body: packtest.BaseRequest}
}

// logLines writes some lines, closes the log, and returns it with what it reported.
func logLines(t *testing.T, out io.WriteCloser, count int) (*audit.Log, string) {
	var reports bytes.Buffer
	log, e := audit.New(out, false, slog.New(slog.NewTextHandler(&reports, nil))), entry()
	for range count {
		log.Write(e)
	}
	if err := log.Close(); err != nil {
		t.Fatal(err)
	}
	return log, reports.String()
}

// records counts the whole records and the other lines in some files.
func records(pattern string) (whole, torn, files int) {
	for _, name := range must(filepath.Glob(pattern)) {
		for line := range bytes.Lines(must(os.ReadFile(name))) {
			if _, err := audit.Parse(line); err == nil {
				whole++
			} else {
				torn++
			}
		}
		files++
	}
	return whole, torn, files
}

func TestRotationLosesNothing(t *testing.T) {
	name := filepath.Join(t.TempDir(), "log")
	logLines(t, must(audit.OpenFile(name, 20_000, 0)), 300)
	if whole, torn, files := records(name + "*"); whole != 300 || torn != 0 || files < 20 {
		t.Errorf("%d whole and %d torn in %d files", whole, torn, files)
	}
	for _, file := range must(filepath.Glob(name + "*")) {
		if info := must(os.Stat(file)); info.Size() > 20_000 || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s: %d bytes, %v", file, info.Size(), info.Mode())
		}
	}
}

func TestRetentionDeletesOnlyOurOldFiles(t *testing.T) {
	name := filepath.Join(t.TempDir(), "log")
	if err := os.WriteFile(name+".backup", []byte("mine\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	logLines(t, must(audit.OpenFile(name, 1, 2)), 10)
	if whole, torn, files := records(name + "*"); whole != 3 || torn != 1 || files != 4 {
		t.Errorf("%d whole and %d other lines in %d files", whole, torn, files)
	}
}

func TestATornLineSpoilsNoOther(t *testing.T) {
	name := filepath.Join(t.TempDir(), "log")
	if err := os.WriteFile(name, []byte(`{"format":1,"id":"cut sh`), 0o644); err != nil {
		t.Fatal(err)
	}
	logLines(t, must(audit.OpenFile(name, 1<<20, 0)), 2)
	if whole, torn, _ := records(name); whole != 2 || torn != 1 {
		t.Errorf("%d whole and %d torn", whole, torn)
	}
}

func TestAFileThatWasMovedIsMadeAgain(t *testing.T) {
	name := filepath.Join(t.TempDir(), "log")
	file := must(audit.OpenFile(name, 1<<20, 0))
	if err := os.Rename(name, name+".1"); err != nil {
		t.Skip("this system can't move an open file")
	}
	logLines(t, file, 2)
	if whole, _, _ := records(name); whole != 2 {
		t.Errorf("%d lines", whole)
	}
}

// A smallDisk takes some bytes and is then full.
type smallDisk struct {
	bytes.Buffer
	room int
}

func (d *smallDisk) Write(b []byte) (n int, err error) {
	if len(b) > d.room-d.Len() {
		b, err = b[:d.room-d.Len()], syscall.ENOSPC
	}
	return must(d.Buffer.Write(b)), err
}

func (d *smallDisk) Close() error { return nil }

func TestAFullDiskIsCountedAndReported(t *testing.T) {
	disk := &smallDisk{room: 10_000}
	log, reports := logLines(t, disk, 100)
	kept := int64(strings.Count(disk.String(), "\n"))
	if kept == 0 || log.Written() != kept || log.Lost() != 100-kept || !strings.Contains(reports, "no space left") {
		t.Errorf("%d on disk, %d written, %d lost: %s", kept, log.Written(), log.Lost(), reports)
	}
}

func TestAStalledDiskStopsNoDecision(t *testing.T) {
	reader, stalled := io.Pipe()
	log, e, sent := audit.New(stalled, true, slog.New(slog.DiscardHandler)), entry(), int64(0)
	e.Body = []byte(`{"text":"` + strings.Repeat("x", 4<<20) + `"}`)
	for ; log.Lost() == 0 && sent < 100; sent++ {
		log.Write(e)
	}
	go func() { _, _ = io.Copy(io.Discard, reader) }()
	if err := log.Close(); err != nil || log.Lost() == 0 || log.Written()+log.Lost() != sent {
		t.Errorf("%d written and %d lost of %d: %v", log.Written(), log.Lost(), sent, err)
	}
}
