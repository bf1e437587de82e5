package conformance_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/server/audit"
)

func released(t *testing.T, pattern string) []string {
	t.Helper()
	names, _ := filepath.Glob("testdata/released/*/" + pattern)
	if len(names) == 0 {
		t.Fatalf("nothing is stored as %s", pattern)
	}
	return names
}

func TestReleasedPacksLoadAndPassTheirTests(t *testing.T) {
	for _, dir := range released(t, "packs/*") {
		e, err := engine.Load(dir)
		if err != nil {
			t.Errorf("%s: %v", dir, err)
			continue
		}
		report, err := packtest.Run(e)
		if err != nil || report.Results.Failures() != "" {
			t.Errorf("%s: %v\n%s", dir, err, report.Results.Failures())
			continue
		}
		passed, _ := os.ReadFile(filepath.Join(dir, "../../tests-passed.txt"))
		if count := fmt.Sprintln(filepath.Base(dir), len(report.Results)); !bytes.Contains(passed, []byte(count)) {
			t.Errorf("%s has %d tests now", dir, len(report.Results))
		}
	}
}

func TestReleasedLogsOpenWholeAndGiveTheirAnswers(t *testing.T) {
	for _, name := range released(t, "logs/*.jsonl.gz") {
		pack := strings.TrimSuffix(strings.TrimSuffix(filepath.Base(name), ".jsonl.gz"), "-captured")
		e, err := engine.Load(filepath.Join(name, "../../packs", pack))
		if err != nil {
			t.Fatal(err)
		}
		for line := range bytes.Lines(unzip(t, name)) {
			if difference := replayReleased(e, line); difference != nil {
				t.Errorf("%s: %.60s: %v", name, line, difference)
			}
		}
	}
}

func unzip(t *testing.T, name string) []byte {
	t.Helper()
	file, err := audit.OpenPlain(name)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(file)
	if err != nil || len(data) == 0 {
		t.Fatalf("%s: %d bytes: %v", name, len(data), err)
	}
	return data
}

func replayReleased(e *engine.Engine, line []byte) error {
	if err := json.Unmarshal(line, new(audit.Record), json.RejectUnknownMembers(true)); err != nil {
		return fmt.Errorf("it has a field that is no longer read: %w", err)
	}
	record, err := audit.Parse(line)
	if err != nil {
		return err
	}
	d, err := record.Replay(e)
	if err != nil {
		return err
	}
	var fired []string
	for firing := range d.Fired() {
		fired = append(fired, firing.Rule.ID)
	}
	if answer := d.AppendJSON(nil); !bytes.Equal(answer, record.Answer) || !slices.Equal(fired, record.Fired) {
		return fmt.Errorf("got %s by %v, want %s by %v", answer, fired, record.Answer, record.Fired)
	}
	if e.Pack().Parent == nil && e.Digest() != record.Digest {
		return fmt.Errorf("its pack's digest is now %s", e.Digest())
	}
	return nil
}
