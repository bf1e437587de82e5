package source

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/engine/routing"
	"signalbox/rules"
)

const manifest = "{format: 1, name: t, revision: r, extends: none, files: [a.yaml]}"

// holds is a rule file with a rule for each reason, which holds every request.
func holds(reasons ...string) string {
	text := "point: routing.holds\nrules:\n"
	for _, reason := range reasons {
		text += fmt.Sprintf("  - {id: %s, when: now > 0, then: %s}\n", strings.ToLower(reason[:1]), reason)
	}
	return text
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func write(dir, name, text string) error {
	if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644)
}

func writePack(t *testing.T, dir string, reasons ...string) string {
	check(t, write(dir, "pack.yaml", manifest), write(dir, "a.yaml", holds(reasons...)),
		write(dir, "a_test.yaml", "tests: [{name: held, expect: {decision: HOLD}}]"))
	return dir
}

// extend writes the pack top/team, with no rules of its own.
func extend(t *testing.T, top, parent string) string {
	check(t, write(top, "team/pack.yaml", "{format: 1, name: team, revision: r, extends: "+parent+"}"))
	return filepath.Join(top, "team")
}

func load(t *testing.T, location string, options Options) *Source {
	t.Helper()
	s := must(New(location, options))
	check(t, s.Load(t.Context()))
	return s
}

// tick outlasts the step of a file system's clock.
func tick() { time.Sleep(15 * time.Millisecond) }

// settle polls as Watch would in two seconds.
func settle(t *testing.T, s *Source) {
	for range 4 {
		s.poll(t.Context())
		tick()
	}
}

// reasons returns those for which the pack in service holds a request.
func reasons(s *Source) string {
	return strings.Join(s.Engine().Answer(engine.Parse(engine.Routing, packtest.BaseRequest, 1800000000, "")).Answer.(*routing.Result).Reasons, " ")
}

func serves(t *testing.T, s *Source, want string) {
	t.Helper()
	settle(t, s)
	if status := s.Status(); reasons(s) != want || status.LastReloadError != nil || status.Pending != nil {
		t.Fatalf("serving %s, not %s: %s, %+v", reasons(s), want, errorOf(s), status.Pending)
	}
}

func errorOf(s *Source) string {
	if text := s.Status().LastReloadError; text != nil {
		return *text
	}
	return "no error"
}

func refuses(t *testing.T, s *Source, why string) {
	t.Helper()
	before := s.Engine()
	settle(t, s)
	if !strings.Contains(errorOf(s), why) || s.Engine() != before {
		t.Fatalf("serving %s; want %q in: %s", reasons(s), why, errorOf(s))
	}
}

func waits(t *testing.T, s *Source, drop string) {
	t.Helper()
	before := s.Engine()
	settle(t, s)
	if p := s.Status().Pending; p == nil || !strings.Contains(strings.Join(p.Drops, "\n"), drop) || s.Engine() != before || time.Until(p.LiveAt) < dropDelay/2 {
		t.Fatalf("serving %s; want %q pending: %+v, %s", reasons(s), drop, p, errorOf(s))
	}
}

func digestOf(dir string) string { return must(rules.Open(dir, rules.Demands{})).Pack.Digest }
