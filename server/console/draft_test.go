package console

import (
	"os/exec"
	"strings"
	"testing"

	"signalbox/engine"
)

// run runs a command in the pack's folder.
func (b *bench) run(command, input string) {
	b.Helper()
	words := strings.Fields(command)
	if _, err := exec.LookPath(words[0]); err != nil {
		b.Skip(err)
	}
	cmd := exec.CommandContext(b.Context(), words[0], words[1:]...)
	cmd.Dir, cmd.Stdin = b.dir, strings.NewReader(input)
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%s\n%q", command, err, out, input)
	}
}

func TestPatchApplies(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"LF":          func(s string) string { return s },
		"CRLF":        func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"BOM":         func(s string) string { return byteOrderMark + strings.ReplaceAll(s, "\n", "\r\n") },
		"no line end": strings.TrimSpace,
	} {
		for _, command := range []string{"git apply", "patch -p1"} {
			t.Run(name+"/"+command, func(t *testing.T) {
				b := newBench(t)
				b.run("git init -q ..", "") // the pack is a subfolder of its repository
				next := save("# Holds.\n" + b.edited("holds.yaml", "TOO_DEEP", "DEEP"))
				saved := save(b.read("holds.yaml"))
				b.write("holds.yaml", saved)
				r := ask[review](b, "draft", draft{edits{"holds.yaml": next, "more/a b.rego": "package more\n"}})
				if b.read("holds.yaml") != saved {
					t.Fatal("drafting wrote to the pack")
				}
				b.run(command, r.Patch)
				if got := b.read("holds.yaml"); got != next || b.read("more/a b.rego") != "package more\n" {
					t.Errorf("want %q, got %q", next, got)
				}
			})
		}
	}
}

func TestReplaceInherited(t *testing.T) {
	for _, files := range []string{"", "files: []\n", "files: [own.yaml] # ours\n", "files:\n  - own.yaml # ours\ndisable: []\n"} {
		b := newBench(t)
		b.dir = t.TempDir()
		b.Console = New(t.Context(), Config{Rules: b.dir})
		if b.write("pack.yaml", "format: 1\nname: a\nrevision: r\nextends: default\n"+files); strings.Contains(files, "own") {
			b.write("own.yaml", "point: routing.holds\n")
		}
		replaced := ask[replacement](b, "draft/replace", replaceRequest{Rule: "policy-disabled"})
		b.run("git apply", ask[review](b, "draft", draft{replaced.Edits}).Patch)
		if r := must(engine.Load(b.dir)).Pack().Rule("policy-disabled"); !r.Replaces || placeOf(r.At) != replaced.At {
			t.Errorf("with %q: %+v", files, r)
		}
	}
}

func TestDraftImpact(t *testing.T) {
	b := newBench(t)
	b.appendLog(b.records()+b.records(), 6)
	lenient := edits{"pack.yaml": b.edited("pack.yaml", "60", "600")}
	if r := ask[review](b, "draft", draft{lenient}); r.Tests.Changed != 1 || r.Fixtures.Changed != 1 || r.Results.Failures() == "" {
		t.Errorf("got %+v", r)
	}
	r := must(b.replayLog(t.Context(), replayRequest{lenient, 3}))
	if r.Compared != 3 || r.Changed != 1 || r.Groups[0].Examples[0].Request != "decisions.jsonl:5" {
		t.Errorf("got %s", r.Text())
	}
}
