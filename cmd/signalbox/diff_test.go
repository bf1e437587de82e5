package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
	"signalbox/server/audit"
)

// TestDiffOfLogs replays a log that is in several files, each saved in its own way, under a pack that lacks its context.
func TestDiffOfLogs(t *testing.T) {
	dir := t.TempDir()
	write := func(name string, data []byte) {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write("pack.yaml", []byte("{format: 1, name: t, revision: r, extends: default, files: [a.yaml], context: {team: {type: string, logged: true}}}"))
	write("a.yaml", []byte(`{point: routing.holds, rules: [{id: barred, when: context.team == "a", then: BARRED}]}`))
	e := must(engine.Open(dir, rules.Demands{}))

	var logged bytes.Buffer
	log := audit.Stream(&logged, audit.Options{})
	for i, team := range []string{"a", "a", "b", "a", "a"} {
		request := engine.Parse(engine.Routing, packtest.BaseRequest, packtest.BaseNow, "").WithContext(engine.Context{{Name: "team", Value: team}})
		log.Append(&audit.Entry{ID: "id-" + string(rune('0'+i)), Time: time.Unix(packtest.BaseNow+int64(i), 0), Decision: e.Answer(request)})
	}
	log.AppendShadow("id-4", "", &audit.Shadow{})
	if err := log.Close(); err != nil {
		t.Fatal(err)
	}
	records := bytes.SplitAfter(logged.Bytes(), []byte("\n"))

	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	must(zipper.Write(records[0]))
	_ = zipper.Close()
	write("log.3.gz", zipped.Bytes())
	write("log.2", bytes.Join([][]byte{records[1], records[2], records[2][:300], []byte("\n")}, nil))
	write("log.1", must(jsontext.AppendFormat(nil, records[3], jsontext.ReorderRawObjects(true), jsontext.Multiline(true))))
	write("log", bytes.Join(records[4:], nil))

	cmd := exec.Command("signalbox", "diff", "--exit-code", "--format", "json", "default", ".", "log", "log.1", "log.2", "log.3.gz", "log")
	cmd.Dir = dir
	out, err := cmd.Output()
	for _, want := range []string{`"compared":5,"changed":4,"invalid":0`, `"notReplayable":1`, `"rules":["+barred"],"count":4,"examples":[{"request":"log.3.gz:1","id":"id-0"`} {
		if exitCode(err) != 1 || !strings.Contains(string(out), want) {
			t.Errorf("%v: want %s in %s", err, want, out)
		}
	}
}

func TestALogOfOnlyInvalidRequestsComparesNothing(t *testing.T) {
	var logged bytes.Buffer
	log := audit.Stream(&logged, audit.Options{})
	log.Append(&audit.Entry{ID: "id", Time: time.Now(), Decision: must(engine.Default()).Answer(engine.Invalid(engine.Routing, "expected a task"))})
	dir := t.TempDir()
	manifest := "{format: 1, name: t, revision: r, extends: default, params: {primaryFrom: 0.6}}" // routing is left to the default
	if err := errors.Join(log.Close(), os.WriteFile(filepath.Join(dir, "pack.yaml"), []byte(manifest), 0o644)); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("signalbox", "diff", "default", dir, "-")
	cmd.Stdin = &logged
	if out, err := cmd.Output(); exitCode(err) != 2 || !strings.Contains(string(out), "No decision could be compared") {
		t.Errorf("%v: %s", err, out)
	}
}
