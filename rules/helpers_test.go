package rules_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"signalbox/rules"
)

// A tree is the text of some files, by path.
type tree map[string]string

func (files tree) write(t testing.TB) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// open parses the pack in one of the tree's folders.
func (files tree) open(t testing.TB, folder string) *rules.Pack {
	t.Helper()
	return rules.Parse(must(rules.Read(filepath.Join(files.write(t), folder))))
}

// with returns a copy that has other files too.
func (files tree) with(others tree) tree {
	all := tree{}
	for _, some := range []tree{files, others} {
		for name, text := range some {
			all[name] = text
		}
	}
	return all
}

func manifestOf(name, extends string, lines ...string) string {
	return fmt.Sprintf("format: 1\nname: %s\nrevision: r1\nextends: %s\n%s\n", name, extends, strings.Join(lines, "\n"))
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func sound(t testing.TB, p *rules.Pack) *rules.Pack {
	t.Helper()
	if err := p.Problems.Err(); err != nil {
		t.Fatal(err)
	}
	return p
}

// wantError checks that an error says something.
func wantError(t testing.TB, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got:\n%v\nwant:\n%s", err, want)
	}
}

func ids(p *rules.Pack) string {
	var all []string
	for _, r := range p.Rules {
		all = append(all, r.ID)
	}
	return strings.Join(all, " ")
}

func notes(p *rules.Pack, now string) string {
	var b strings.Builder
	for _, n := range p.Notes(day(now)) {
		fmt.Fprintf(&b, "%s %s:%d %s\n", n.Kind, n.File, n.Line, n.Message)
	}
	return b.String()
}

const someDay = "2027-01-01T00:00:00Z"

// same checks that two packs are one value, without printing all of each.
func same(t testing.TB, got, want *rules.Pack) {
	t.Helper()
	if got != want {
		t.Errorf("got the pack at %p, want the one at %p", got, want)
	}
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%v\nwant:\n%v", got, want)
	}
}

func day(text string) time.Time { return must(time.Parse(time.RFC3339, text)) }

// rebundled returns a pack as it comes back from a bundle.
func rebundled(p *rules.Pack) *rules.Pack {
	return must(rules.OpenBundle(must(p.Bundle(nil)), nil, rules.Demands{})).Pack
}
