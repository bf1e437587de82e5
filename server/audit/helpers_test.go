package audit_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/server/audit"
)

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

var defaultEngine = sync.OnceValue(func() *engine.Engine { return must(engine.Default()) })

func entry() *audit.Entry {
	d := defaultEngine().Answer(engine.Parse(engine.Routing, packtest.BaseRequest, packtest.BaseNow, ""))
	return &audit.Entry{ID: "id", Time: time.Now(), Decision: d, Body: packtest.BaseRequest}
}

func logPath(t testing.TB) string { return filepath.Join(t.TempDir(), "log") }

// write logs some decisions, one after another.
func write(log *audit.Writer, count int) *audit.Writer {
	e := entry()
	for range count {
		e.ID = fmt.Sprint("id-", log.Written()+1)
		check(log.Append(e).Wait())
	}
	return log
}

// open opens a log, and keeps the default pack beside it.
func open(path string, o audit.Options) *audit.Writer {
	log := must(audit.Open(path, o))
	check(log.KeepPack(defaultEngine().Pack(), map[string]string{"commit": "abc123"}))
	return log
}

// run is a service's whole life. It returns the head.
func run(path string, o audit.Options, count int) string {
	log := write(open(path, o), count)
	check(log.Close())
	return log.Head()
}

// files returns those of the log at a path, oldest first.
func files(path string) (names []string) {
	for _, f := range must(audit.NewReader().Follow(path)).Files {
		names = append(names, f.Name)
	}
	return names
}

// records counts the decisions and the unreadable lines in the files of a log.
func records(path string) (whole, torn, count int) {
	for _, name := range files(path) {
		for line := range bytes.Lines(must(os.ReadFile(name))) {
			if r, err := audit.Parse(line); err != nil {
				torn++
			} else if r.IsDecision() {
				whole++
			}
		}
		count++
	}
	return whole, torn, count
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never: " + what)
		}
	}
}
