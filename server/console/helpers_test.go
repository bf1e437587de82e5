package console

import (
	"bytes"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"signalbox/engine"
	"signalbox/engine/diff"
	"signalbox/engine/lines"
	"signalbox/engine/packtest"
	"signalbox/server/audit"
)

const patience = 90 * time.Second

// A bench is a console on its own copy of testdata/pack, with a log that doesn't exist yet.
type bench struct {
	*testing.T
	*Console
	dir, logFile string
	cases        []packtest.Case // recommended, held, and a hard conversation
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newBench(t *testing.T) *bench {
	root := t.TempDir()
	b := &bench{T: t, dir: filepath.Join(root, "pack"), logFile: filepath.Join(root, "decisions.jsonl")}
	check(t, os.CopyFS(b.dir, os.DirFS("testdata/pack")))
	b.cases = must(packtest.Cases(must(engine.Load(b.dir)).Pack()))
	b.Console = New(t.Context(), Config{Rules: b.dir, Log: b.logFile, Fixtures: b.cases})
	return b
}

func (b *bench) read(name string) string {
	return string(must(os.ReadFile(filepath.Join(b.dir, name))))
}

func (b *bench) write(name, text string) {
	check(b.T, os.WriteFile(filepath.Join(b.dir, name), []byte(text), 0o600))
}

func (b *bench) edited(name, old, next string) string {
	return strings.Replace(b.read(name), old, next, 1)
}

type lineBuffer struct{ bytes.Buffer }

func (*lineBuffer) Close() error { return nil }

// records returns a log line for each case, a minute apart. A shadow disagrees with the last.
func (b *bench) records() string {
	var lines lineBuffer
	e, log := must(engine.Load(b.dir)), audit.New(&lines, false, slog.New(slog.DiscardHandler))
	for i, c := range b.cases {
		entry := audit.Entry{ID: c.Name, Time: time.Unix(packtest.BaseNow+int64(60*i), 0), Decision: e.Answer(c.Request())}
		if i == len(b.cases)-1 {
			entry.Shadow = &audit.Shadow{Change: diff.Change{Transition: "primary → regular", Rules: []string{"-hard"}}}
		}
		log.Write(&entry)
	}
	check(b.T, log.Close())
	return lines.String()
}

// appendLog adds to the log, and waits until the index has a number of decisions.
func (b *bench) appendLog(text string, decisions int) {
	b.Helper()
	f := must(os.OpenFile(b.logFile, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600))
	size := must(f.Seek(0, io.SeekEnd)) + int64(must(f.WriteString(text)))
	check(b.T, f.Close())
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		if x := b.log.current(); len(x.rows) == decisions && !x.reading && x.file.Size() == size {
			return
		} else if time.Now().After(deadline) {
			b.Fatalf("want %d decisions, got %+v", decisions, x.status())
		}
	}
}

func (b *bench) serve(r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	b.ServeHTTP(w, r)
	return w
}

// ask gets a path of the API or, with a body, posts to it.
func ask[Out any](b *bench, path string, body any) (out Out) {
	b.Helper()
	r := httptest.NewRequest(http.MethodGet, "http://localhost/api/"+path, nil)
	if body != nil {
		r = httptest.NewRequest(http.MethodPost, r.URL.String(), bytes.NewReader(lines.Encode(body)))
	}
	w := b.serve(r)
	if w.Code != http.StatusOK {
		b.Fatalf("%s: %d %s", path, w.Code, w.Body)
	}
	check(b.T, json.Unmarshal(w.Body.Bytes(), &out))
	return out
}
