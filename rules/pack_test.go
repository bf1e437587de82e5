package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"signalbox/rules"
)

const (
	manifest = "format: 1\nname: 团队\nrevision: 1.10\nextends: default\nfiles: [sub/freeze.yaml]\ndisable: [observer-write]\nparams: {poorBelow: 1}\n"
	freeze   = `point: routing.holds
rules:
  - &first
    id: 冻结
    description: 冻结期间不写入。
    when: task.writeRequired
    then: FREEZE
  - {<<: *first, id: runtime-expired, replaces: true}
`
)

func read(t *testing.T, files map[string]string) *rules.Pack {
	t.Helper()
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	all, err := rules.ReadFS(folder, ".")
	if err != nil {
		t.Fatal(err)
	}
	return rules.Parse(all)
}

func describe(p *rules.Pack) string {
	s := fmt.Sprintln(p.Problems, p.Name, p.Revision, len(p.Rules))
	for _, r := range p.Rules {
		if !r.Inherited() {
			s += fmt.Sprintln(r.ID, r.Description, r.When.Value, r.Then.Value, r.At.Line)
		}
	}
	return s
}

func TestLayering(t *testing.T) {
	base, p := rules.Parse(rules.Default()), read(t, map[string]string{"pack.yaml": manifest, "sub/freeze.yaml": freeze})
	want := fmt.Sprintf(" 团队 1.10 %d\n冻结 冻结期间不写入。 task.writeRequired FREEZE 3\nruntime-expired 冻结期间不写入。 task.writeRequired FREEZE 8\n", len(base.Rules))
	if got := describe(p); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
	place := func(p *rules.Pack, id string) int { return slices.Index(p.Rules, p.Rule(id)) }
	if place(p, "冻结") != 0 || place(p, "runtime-expired") != place(base, "runtime-expired")+1 || p.Rule("observer-write") != nil {
		t.Error("a new rule comes first, a replacement keeps its place, and a disabled rule is gone")
	}
	if value := p.Params[0].Value.Interface(); value != 1.0 || len(p.Params) != len(base.Params) {
		t.Errorf("the override is %#v", value)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := read(t, map[string]string{"pack.yaml": manifest, "sub/freeze.yaml": freeze})
	utf16 := func(s string) string {
		s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
		return s
	}
	for name, save := range map[string]func(string) string{
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"byte-order mark": func(s string) string { return "\uFEFF" + s },
		"UTF-16":          utf16,
	} {
		p := read(t, map[string]string{
			"pack.yaml": save(manifest), "sub/freeze.yaml": save(freeze),
			"sub/freeze.yaml~": "[", "sub/freeze.yaml.bak": "[", "sub/.freeze.yaml.swp": "[", "sub/#freeze.yaml#": "[", ".git/x.yaml": "[", "README.md": "",
		})
		if describe(p) != describe(clean) || p.Digest != clean.Digest {
			t.Errorf("%s: %s%s", name, describe(p), p.Digest)
		}
	}
	yml := read(t, map[string]string{"pack.yml": strings.Replace(manifest, "sub/freeze.yaml", `.\sub\freeze.yml`, 1), "sub/freeze.yml": freeze + "---\n"})
	if describe(yml) != describe(clean) {
		t.Error(describe(yml))
	}
	gbk := read(t, map[string]string{"pack.yaml": manifest, "sub/freeze.yaml": strings.Replace(freeze, "期间", "\xc6\xda\xbc\xe4", 1)})
	if !strings.HasPrefix(gbk.Problems.Error(), "sub/freeze.yaml:5:1: this line is not UTF-8") {
		t.Error(gbk.Problems)
	}
}

func TestDigestCoversEveryFile(t *testing.T) {
	seen := map[string]bool{}
	for _, extra := range []map[string]string{
		{}, {"a_test.yaml": "x"}, {"b_test.yaml": "x"}, {"a_test.yaml": "y"}, {"a.rego": "x"}, {"a_test.rego": "x"}, {"a.policy.json": "x"},
	} {
		extra["pack.yaml"], extra["sub/freeze.yaml"] = manifest, freeze
		p := read(t, extra)
		if seen[p.Digest] || p.Digest == p.Files.Digest() {
			t.Errorf("the digest misses %v, or the inherited files", extra)
		}
		seen[p.Digest] = true
	}
}

func TestAliasesCannotExplode(t *testing.T) {
	text := "a: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 20; i++ {
		text += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 8))
	}
	if _, problems := rules.Decode(rules.NewFile("a.yaml", []byte(text)), &map[string]any{}); !strings.Contains(problems.Error(), "too many values") {
		t.Error(problems)
	}
}

func TestAProblemStaysText(t *testing.T) {
	p := read(t, map[string]string{"pack.yaml": manifest + "\"\\e[2J\": 1 # \u202e\n"})
	if text := p.Problems.Error(); strings.ContainsAny(text, "\x1b\u202e") || !strings.Contains(text, "unknown key") {
		t.Errorf("%q", text)
	}
}
