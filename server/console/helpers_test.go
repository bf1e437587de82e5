package console

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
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
	*workbench
	dir, logFile string
	cases        []packtest.Case // recommended, held, and a hard conversation
	made         int             // records so far, whose ids count up from d1
	realTimers   bool            // its pages keep their own pace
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
	b.start(Pack{Path: b.dir})
	return b
}

// newTeam returns a bench whose pack extends the usual one, as the layer "bench".
func newTeam(t *testing.T) *bench {
	b := newBench(t)
	b.write("holds.yaml", b.read("holds.yaml")+`  - id: spending
    description: A team stays within its budget.
    owner: finance
    final: true
    when: context.spend != null && context.spend > tables.budgets[context.team].limit
    then: OVER_BUDGET
  - id: soon-shorter
    enforceFrom: 2999-01-01
    until: 2999-12-31
    when: task.activeMinutes > 3
    then: SOON_TOO_LONG
`)
	b.write("budgets.csv", "team,limit\npayments,100\nsearch,5\n")
	b.write("pack.yaml", b.read("pack.yaml")+`tables: {budgets: budgets.csv}
context:
  team: {type: string, values: [payments, search], required: true, logged: true}
  spend: {type: int}
`)
	b.dir = filepath.Join(b.dir, "..", "team")
	b.write("pack.yaml", "format: 1\nname: team\nrevision: r2\nextends: ../pack\nfiles: [own.yaml, own.words.yaml, own.rego]\ndisable: [too-deep]\nparams: {most: 70}\n")
	b.write("own.yaml", "point: routing.holds\nlet:\n  nested: task.depth > 2\nrules:\n  - {id: nested, when: nested, then: NESTED}\n  - {id: busy, rego: data.team.busy, then: BUSY}\n")
	b.write("own.rego", "package team\n\nbusy if input.task.distinctFailedHypotheses > 40\n")
	b.write("own.words.yaml", "lists:\n  hard: {match: [livelock]}\n")
	b.start(Pack{Path: b.dir})
	return b
}

// start starts the console, or starts it afresh.
func (b *bench) start(packs ...Pack) {
	b.workbench = New(b.Context(), Config{Packs: packs, Log: b.logFile, Fixtures: b.cases}).packs[0]
}

func (b *bench) read(name string) string {
	return string(must(os.ReadFile(filepath.Join(b.dir, name))))
}

func (b *bench) write(name, text string) {
	path, next := filepath.Join(b.dir, name), filepath.Join(b.dir, ".next") // the console must never see half of it
	check(b.T, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(next, []byte(text), 0o600), os.Rename(next, path)))
}

func (b *bench) edited(name, old, next string) string {
	return strings.Replace(b.read(name), old, next, 1)
}

// records returns a log line for each case, a minute apart, and one of a shadow that disagrees with the last.
func (b *bench) records() string {
	e := must(engine.Load(b.dir))
	var entries []audit.Entry
	for _, c := range b.cases {
		entries = append(entries, audit.Entry{Decision: e.Answer(c.Request())})
	}
	return b.logged(audit.Options{}, entries...) + b.shadowLine(diff.Change{Transition: "primary → regular", Rules: []string{"-hard"}})
}

// logged gives each entry an id and a time, and returns their lines.
func (b *bench) logged(options audit.Options, entries ...audit.Entry) string {
	var lines bytes.Buffer
	options.Logger = slog.New(slog.DiscardHandler)
	log := audit.Stream(&lines, options)
	for _, entry := range entries {
		entry.ID, entry.Time = fmt.Sprint("d", b.made+1), time.Unix(packtest.BaseNow+int64(60*b.made), 0)
		check(b.T, log.Append(&entry).Wait())
		b.made++
	}
	check(b.T, log.Close())
	return lines.String()
}

// shadowLine returns the line of a shadow that disagrees with the last record.
func (b *bench) shadowLine(change diff.Change) string {
	var lines bytes.Buffer
	log := audit.Stream(&lines, audit.Options{Logger: slog.New(slog.DiscardHandler)})
	log.AppendShadow(fmt.Sprint("d", b.made), "", &audit.Shadow{Change: change})
	check(b.T, log.Close())
	return lines.String()
}

// appendLog adds to the log, and waits until the index has a number of decisions.
func (b *bench) appendLog(text string, decisions int) {
	b.Helper()
	f := must(os.OpenFile(b.logFile, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600))
	must(f.WriteString(text))
	check(b.T, f.Close())
	size := must(os.Stat(b.logFile)).Size()
	b.await(func(x *index) bool {
		return x.decisions() == decisions && len(x.files) > 0 && !x.files[len(x.files)-1].unread && x.files[len(x.files)-1].Size() == size
	})
}

func (b *bench) await(done func(*index) bool) {
	b.Helper()
	for deadline := time.Now().Add(patience); b.log.current().starting || !done(b.log.current()); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("the log stays at %+v", b.log.current().status())
		}
	}
}

// compress does to a file what logrotate does.
func (b *bench) compress(path string) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	must(w.Write(must(os.ReadFile(path))))
	check(b.T, errors.Join(w.Close(), os.WriteFile(path+".gz", packed.Bytes(), 0o600), os.Remove(path)))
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
