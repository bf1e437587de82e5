package console

import (
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/rules"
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
		"CR":          func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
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
		b.start(Pack{Path: b.dir})
		b.write("pack.yaml", "format: 1\nname: a\nrevision: r\nextends: default\n"+files)
		if strings.Contains(files, "own") {
			b.write("own.yaml", "point: routing.holds\n")
		}
		replaced := ask[step](b, "draft/rule", ruleRequest{Rule: "policy-disabled"})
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
	if r := ask[review](b, "draft", draft{lenient}); r.Results.Failures() == "" {
		t.Errorf("got %+v", r)
	}
	if c := must(b.compare(t.Context(), draft{lenient})); c.Report.Changed != 2 || c.Harmless {
		t.Errorf("got %s", c.Report.Text())
	}
	r := must(b.replayLog(t.Context(), replayRequest{lenient, 3}))
	if r.Compared != 3 || r.Changed != 1 || r.Groups[0].Examples[0].ID != "d5" {
		t.Errorf("got %s", r.Text())
	}
}

// Whatever a file's line ends, the patch must give the drafted text.
func TestPatchOfMixedLineEnds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func(pieces ...string) string {
		var b strings.Builder
		for range random.IntN(12) {
			b.WriteString(pieces[random.IntN(len(pieces))])
		}
		return b.String()
	}
	for range 3000 {
		saved, next := text("a", "b", "\n", "\r", "\r\n", "\r\r\n"), text("a", "b", "\n", "\n")
		old := rules.NewFile("", []byte(saved)).Text
		if got := resave(saved, old, next); rules.NewFile("", []byte(got)).Text != next {
			t.Fatalf("%q drafted as %q is saved as %q", saved, next, got)
		}
		if got := resave(saved, old, old); got != saved {
			t.Fatalf("%q is saved as %q with no edit", saved, got)
		}
	}
}

func TestManifestKeepsItsLayout(t *testing.T) {
	for _, c := range []struct{ before, file, after string }{
		{"files: [] # é\n", "c, d.yaml", "files: [\"c, d.yaml\"] # é\n"},
		{"files: [é.yaml, 'b''.yaml'] # ours\n", "c.yaml", "files: [é.yaml, 'b''.yaml', c.yaml] # ours\n"},
		{"files: [\n  a.yaml,\n]\n", "c.yaml", "files: [\n  a.yaml, c.yaml,\n]\n"},
		{"files:\n- a.yaml # ours\ndisable: []\n", "c.yaml", "files:\n- a.yaml # ours\n- c.yaml\ndisable: []\n"},
		{"name: a\nfiles:\n    - \"a.yaml\" # ours", "c.yaml", "name: a\nfiles:\n    - \"a.yaml\" # ours\n    - c.yaml"},
		{"tables: {a: a.csv}\n", "x/b-c.json", "tables: {a: a.csv, b_c: x/b-c.json}\n"},
		{"tables:\n  a: a.csv\nname: a\n", "b.csv", "tables:\n  a: a.csv\n  b: b.csv\nname: a\n"},
	} {
		read := func(text string) *manifest { return must(readManifest("pack.yaml", text)) }
		f := rules.NewFile(c.file, nil)
		m := read(read(c.before).with(f))
		if m.text != c.after || m.with(f) != c.after || m.without(f) != c.before {
			t.Errorf("%q became %q, and then %q", c.before, m.text, m.without(f))
		}
		_, items, _ := m.listFor(f)
		for _, each := range items {
			m = read(m.without(rules.NewFile(each.last.Value, nil)))
		}
		if _, left, _ := m.listFor(f); len(left) > 0 {
			t.Errorf("%q without its files is %q", c.after, m.text)
		}
	}
}

func TestMerge(t *testing.T) {
	const base = "a\nb\nc\nd\n"
	for _, c := range []struct {
		saved, drafted, mine, theirs string
		conflicts                    int
	}{
		{"A\nb\nc\nd\n", "a\nb\nc\nD\n", "A\nb\nc\nD\n", "A\nb\nc\nD\n", 0},
		{"A\nb\nc\nd\n", "A\nb\nc\nD\n", "A\nb\nc\nD\n", "A\nb\nc\nD\n", 0},
		{"A\nb\nc\nsent\n", "a\nb\nc\nD\n", "A\nb\nc\nD\n", "A\nb\nc\nD\n", 0},
		{"A\nb\nc\nD\n", "Z\nb\nc\nd\n", "Z\nb\nc\nD\n", "A\nb\nc\nD\n", 1},
		{"A\nb\nc\nd\n", "Z\nb\nc\nD\n", "Z\nb\nc\nD\n", "A\nb\nc\nD\n", 1},
		{base + "e\n", base + "E\n", base + "E\n", base + "e\n", 1},
		{"", "a\nB\nc\nd\n", "a\nB\nc\nd\n", "", 1},
	} {
		got := must(mergeFile(t.Context(), mergeRequest{base, []string{"a\nb\nc\nsent\n"}, c.saved, c.drafted}))
		if got.Drafted != c.mine || got.Saved != c.theirs || len(got.Conflicts) != c.conflicts {
			t.Errorf("%q and %q: %+v", c.saved, c.drafted, got)
		}
	}
}

func TestNewFilesLoad(t *testing.T) {
	b := newBench(t)
	for _, name := range []string{"more.yaml", "sub/a b.words.yaml", "more_test.yaml", "a.policy.json", "data/my-budgets.csv", "names.json", "a.signal.txt"} {
		added := ask[step](b, "draft/add", fileRequest{Name: name})
		if r := ask[review](b, "draft", draft{added.Edits}); len(r.Problems) > 0 {
			t.Errorf("%s: %v", name, r.Problems)
		}
	}
	for _, name := range []string{"", "notes.txt", "../a.yaml", "/a.yaml", ".a.yaml", `a\b.yaml`, "HOLDS.yaml", "holds.yaml/a.yaml", "pack.yml"} {
		if _, err := b.addFile(t.Context(), fileRequest{Name: name}); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
}

func TestReplacementKeepsTheRuleAsItIs(t *testing.T) {
	b := newTeam(t)
	before := must(engine.Load(b.dir)).Pack().Rule("soon-shorter")
	replaced := ask[step](b, "draft/rule", ruleRequest{Rule: before.ID})
	b.run("git apply", ask[review](b, "draft", draft{replaced.Edits}).Patch)
	if after := must(engine.Load(b.dir)).Pack().Rule(before.ID); !after.Replaces || !after.Equal(before) {
		t.Errorf("%+v became %+v", before, after)
	}
	if final := ask[step](b, "draft/rule", ruleRequest{Rule: "spending"}); len(final.Edits) > 0 {
		t.Errorf("a final rule was drafted as %v", final.Edits)
	}
}

// A draft is never compared on layers that it no longer extends.
func TestDraftThatChangesExtends(t *testing.T) {
	b := newTeam(t)
	if _, err := b.review(t.Context(), draft{edits{"pack.yaml": b.edited("pack.yaml", "../pack", "../other")}}); err == nil {
		t.Error("it was compared on the old parent")
	}
	alone := must(edits{"pack.yaml": b.edited("pack.yaml", "../pack", "default")}.over(b.folder.read()))
	if !alone.Parent.Embedded() {
		t.Errorf("it extends %s", alone.Parent.Name)
	}
	b.write("pack.yaml", b.edited("pack.yaml", "../pack", "../missing"))
	if o := ask[outline](b, "pack", nil); o.Loads || o.Problems[0].File != "pack.yaml" || !slices.ContainsFunc(o.Files, func(s source) bool { return s.Name == "pack.yaml" }) {
		t.Errorf("with a missing parent: %+v", o.Problems)
	}
}

func TestADraftOfTheBaselineCanChangeItsFinalRules(t *testing.T) {
	b := newTeam(t)
	b.dir = filepath.Join(b.dir, "..", "pack")
	b.write("holds.yaml", b.read("holds.yaml")+"  - {id: no-writes, final: true, when: task.writeRequired, then: NO_WRITES}\n")
	b.workbench = New(t.Context(), Config{Packs: []Pack{{Path: b.dir}}, Baseline: &Pack{Path: b.dir + "/"}, Fixtures: b.cases}).packs[0]
	if c := must(b.compare(t.Context(), draft{edits{"holds.yaml": b.edited("holds.yaml", "when: task.writeRequired", "when: task.depth > 9")}})); c.Report.Changed == 0 {
		t.Errorf("got %s", c.Report.Text())
	}
}

func TestAReplacementStaysAdvisory(t *testing.T) {
	b := newBench(t)
	b.dir = t.TempDir()
	b.write("pack.yaml", "format: 1\nname: a\nrevision: r\nextends: default\n")
	b.start(Pack{Path: b.dir})
	all := b.folder.read().engine.Rules()
	id := all[slices.IndexFunc(all, func(r *rules.Rule) bool { return r.Advisory })].ID
	if r := must(ask[step](b, "draft/rule", ruleRequest{Rule: id}).Edits.over(b.folder.read())).Rule(id); !r.Replaces || !r.Advisory {
		t.Errorf("got %+v", r)
	}
}
