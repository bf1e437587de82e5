package conformance_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/engine/routing"
	"signalbox/rules"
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

// listed returns what a release's file of "NAME VALUE" lines says of a name.
func listed(t *testing.T, file, name string) string {
	t.Helper()
	data, _ := os.ReadFile(file)
	for line := range strings.Lines(string(data)) {
		if value, ok := strings.CutPrefix(strings.TrimSpace(line), name+" "); ok {
			return value
		}
	}
	t.Fatalf("%s doesn't list %s", file, name)
	return ""
}

// passes runs a pack's tests, and returns how many there are.
func passes(t *testing.T, name string, demands rules.Demands) int {
	t.Helper()
	e, err := engine.Open(name, demands)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	report, err := packtest.Run(e)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	if failures := report.Results.Failures(); failures != "" {
		t.Errorf("%s:\n%s", name, failures)
	}
	return len(report.Results)
}

func TestReleasedPacksLoadAndPassTheirTests(t *testing.T) {
	for _, dir := range released(t, "packs/*") {
		want := listed(t, filepath.Join(dir, "../../tests-passed.txt"), filepath.Base(dir))
		if got := fmt.Sprint(passes(t, dir, rules.Demands{})); got != want {
			t.Errorf("%s has %s tests now, and had %s", dir, got, want)
		}
	}
}

func TestReleasedBundlesKeepTheirSignaturesAndDigests(t *testing.T) {
	for _, name := range released(t, "bundles/*.tar.gz") {
		dir, pack := filepath.Dir(name), strings.TrimSuffix(filepath.Base(name), ".tar.gz")
		keys, err := rules.ReadKeys([]string{filepath.Join(dir, "minisign.pub")})
		if err != nil {
			t.Fatal(err)
		}
		demands := rules.Demands{Trusted: keys, Digest: listed(t, filepath.Join(dir, "digests.txt"), pack)}
		if got, want := fmt.Sprint(passes(t, name, demands)), listed(t, filepath.Join(dir, "../tests-passed.txt"), pack); got != want {
			t.Errorf("%s has %s tests now, and had %s", name, got, want)
		}
	}
}

// One of these is the release's whole default pack.
func TestReleasedKeptPacksPassTheirTests(t *testing.T) {
	for _, name := range released(t, "logs/signalbox-packs/*.tar.gz") {
		if passes(t, name, rules.Demands{Digest: "sha256:" + strings.TrimSuffix(filepath.Base(name), ".tar.gz")}) == 0 {
			t.Errorf("%s has no tests now", name)
		}
	}
}

func TestReleasedChainsVerify(t *testing.T) {
	for _, heads := range released(t, "heads.txt") {
		logs, _ := filepath.Glob(filepath.Join(heads, "../logs/*.jsonl.gz"))
		for _, name := range logs {
			head := listed(t, heads, strings.TrimSuffix(filepath.Base(name), ".jsonl.gz"))
			verdict, err := audit.Verify([]string{name}, []string{head}, &audit.PackStore{Logs: []string{name}})
			if err != nil || verdict.FaultCount > 0 || verdict.Replayed == 0 {
				t.Errorf("%s: %v, %+v", name, err, verdict)
			}
		}
	}
}

func TestReleasedLogsOpenWholeAndGiveTheirAnswers(t *testing.T) {
	for _, name := range released(t, "logs/*.jsonl.gz") {
		packOf := releasedPacks(name)
		for line := range bytes.Lines(unzip(t, name)) {
			if difference := replayReleased(packOf, line); difference != nil {
				t.Errorf("%s: %.60s: %v", name, line, difference)
			}
		}
	}
}

// releasedPacks finds a log's packs by digest. A log of format 1 has none kept, and is named for its pack.
func releasedPacks(log string) func(digest string) (*engine.Engine, error) {
	store := &audit.PackStore{Logs: []string{log}}
	named := sync.OnceValues(func() (*engine.Engine, error) {
		pack := strings.TrimSuffix(strings.TrimSuffix(filepath.Base(log), ".jsonl.gz"), "-captured")
		return engine.Load(filepath.Join(log, "../../packs", pack))
	})
	return func(digest string) (*engine.Engine, error) {
		kept, err := store.Find(digest)
		if errors.Is(err, audit.ErrNotKept) {
			return named()
		} else if err != nil {
			return nil, err
		}
		return kept.Engine, nil
	}
}

func unzip(t *testing.T, name string) []byte {
	t.Helper()
	file, err := (&audit.File{Name: name}).Open()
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

// mendedAnswers are the right answers to the records that show a release's faults, by request id.
var mendedAnswers = map[string]string{
	"fix-ended-waiver":                    "HOLD diagnosis owl-5.2 NEEDS_A_PERSON",
	"fix-ended-waiver-of-policy-disabled": "HOLD workhorse heron-4.0 POLICY_DISABLED",
	"fix-replacement-only-warns":          "HOLD diagnosis owl-5.2 IRREVERSIBLE_WRITE (warns IRREVERSIBLE)",
	"fix-final-escalation":                "HOLD deepRefactor condor-3 MODEL_MISMATCH PROTECTED_REPOSITORY RUNTIME_MISMATCH",
	"fix-glob":                            "HOLD workhorse heron-4.0 RULE_ERROR",
	"fix-first-entry":                     "HOLD workhorse heron-4.0 PROTECTED",
	"fix-thousands":                       "RECOMMEND workhorse heron-4.0",
	"fix-decomposed-key":                  "HOLD workhorse heron-4.0 FROZEN",
}

func replayReleased(packOf func(string) (*engine.Engine, error), line []byte) error {
	unlinked := line
	if link := bytes.LastIndex(line, []byte(`,"chain":"`)); link >= 0 {
		unlinked = slices.Concat(line[:link], []byte("}"))
	}
	if err := json.Unmarshal(unlinked, new(audit.Record), json.RejectUnknownMembers(true)); err != nil {
		return fmt.Errorf("it has a field that is no longer read: %w", err)
	}
	record, err := audit.Parse(line)
	if err != nil {
		return err
	}
	if record.Contract == "" || record.Outcome == routing.Invalid || record.Judge != nil {
		return nil // these are for TestReleasedChainsVerify
	}
	e, err := packOf(record.Digest)
	if err != nil {
		return err
	}
	d, err := record.Replay(e)
	if err != nil {
		return err
	}
	if right, ok := mendedAnswers[record.RequestID]; ok {
		if d.Summary() != right {
			return fmt.Errorf("got %s, want %s", d.Summary(), right)
		}
	} else if err := record.Compare(d); err != nil {
		return err
	}
	if e.Pack().Parent == nil && e.Digest() != record.Digest {
		return fmt.Errorf("its pack's digest is now %s", e.Digest())
	}
	return nil
}
