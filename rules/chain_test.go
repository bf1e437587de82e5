package rules_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"weak"

	"signalbox/rules"
	"signalbox/rules/compare"
)

var company = tree{
	"org/pack.yaml":       manifestOf("org", "none", "files: [a.yaml, a.words.yaml, hard.signal.txt]", "params: {limit: 1, caps: {a: 1, b: 2}}"),
	"org/a.yaml":          "point: routing.holds\nlet: {x: 'true'}\nrules: [{id: o1, then: O}, {id: o2, then: O}]",
	"org/a.words.yaml":    "lists: {one: {match: [a, b, c]}, two: {match: [d]}}\npasted: [$]",
	"org/hard.signal.txt": "org",
	"dept/pack.yaml":      manifestOf("dept", "../org", "files: [a.yaml]", "disable: [o1]"),
	"dept/a.yaml":         "point: routing.holds\nrules: [{id: d1, then: D}]",
	"teams/a/pack.yaml":   manifestOf("a", "../../dept", "files: [a.yaml]", "params: {caps: {b: 5, c.d: 6}}"),
	"teams/a/a.yaml":      "point: routing.holds\nrules: [{id: t1, then: T}, {id: o2, replaces: true, then: T}]",
}

func TestAChain(t *testing.T) {
	p := sound(t, company.open(t, "teams/a"))
	equal(t, ids(p), "t1 d1 o2")
	equal(t, p.Rule("d1").At.String(), "dept/a.yaml:2")
	same(t, p.LayerOf(p.Rule("d1")), p.Parent)
	equal(t, p.Parent.Parent.OwnLets[0].Name.At.String(), "org/a.yaml:2")
	equal(t, fmt.Sprint(p.Params[0].Value, p.Parent.Params[1].Value), "map[a:1 b:5 c.d:6] map[a:1 b:2]")
	equal(t, rules.Parse(p.AllFiles()).Digest, p.Digest)
	equal(t, notes(p, someDay), `loosened a.yaml:2 replaces the rule "o2" of org
loosened dept/pack.yaml:6 disables the rule "o1" of org
loosened pack.yaml:6 changes the param "caps" of org from {"a":1,"b":2} to {"a":1,"b":5,"c.d":6}
`)
	org := company.open(t, "org")
	if !p.Inherits(org) || !org.Inherits(org) || org.Inherits(p) || p.Inherits(company.with(tree{"org/hard.signal.txt": "other"}).open(t, "org")) {
		t.Error("a pack inherits only the very content that lies under it")
	}
}

func TestUnderGivesWhatReadWould(t *testing.T) {
	dir := company.write(t)
	top := must(rules.ReadFS(os.DirFS(dir), "teams/a"))
	p := sound(t, rules.Parse(must(rules.Read(filepath.Join(dir, "dept"))).Under(top)))
	equal(t, p.Digest, company.open(t, "teams/a").Digest)
	equal(t, p.Parent.LayerName(), "dept")
}

func TestTheDigestOfAChain(t *testing.T) {
	digest := company.open(t, "teams/a").Digest
	elsewhere := company.write(t)
	for _, extends := range []string{"../../dept", `"./../../dept/"`, `..\..\dept`, filepath.Join(elsewhere, "dept")} {
		moved := company.with(tree{"teams/a/pack.yaml": manifestOf("a", extends, "files: [a.yaml]", "params: {caps: {b: 5, c.d: 6}}")})
		equal(t, sound(t, moved.open(t, "teams/a")).Digest, digest)
	}
	for name, text := range company {
		if company.with(tree{name: text + "\n"}).open(t, "teams/a").Digest == digest {
			t.Errorf("the digest misses %s", name)
		}
	}
}

// Digests are pinned in reviews and named in logs, so their formula can't change.
func TestTheDigestOfAPackOnTheDefault(t *testing.T) {
	text := manifestOf("a", "default")
	p := tree{"pack.yaml": text, "stray.json": "{}", "stray.csv": "a", "signalbox.schema.json": "{}"}.open(t, ".")
	content := fmt.Sprintf("false \"pack.yaml\" %d\n%s", len(text), text)
	for _, f := range rules.Default() {
		content += fmt.Sprintf("true %q %d\n%s", f.Name, len(f.Text), f.Text)
	}
	equal(t, p.Digest, fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(content))))
	equal(t, p.Parent.Digest, rules.Parse(rules.Default()).Digest)
}

func TestBrokenChains(t *testing.T) {
	deep := tree{"p16/pack.yaml": manifestOf("p16", "none")}
	for i := range 16 {
		deep[fmt.Sprintf("p%d/pack.yaml", i)] = manifestOf(fmt.Sprint("p", i), fmt.Sprint("../p", i+1))
	}
	equal(t, len(sound(t, deep.open(t, "p1")).Layers()), 16)
	for want, files := range map[string]tree{
		"pack.yaml:4:10: packs extend each other in a cycle":   {"p0/pack.yaml": manifestOf("a", ".")},
		"b/pack.yaml:4:10: packs extend each other in a cycle": {"p0/pack.yaml": manifestOf("a", "../p1"), "p1/pack.yaml": manifestOf("b", "../p0")},
		`; did you mean "default"?`:                            {"p0/pack.yaml": manifestOf("a", "defualt")},
		"has no pack.yaml":                                     {"p0/pack.yaml": manifestOf("a", "../p1"), "p1/a.yaml": ""},
		"this is no bundle":                                    {"p0/pack.yaml": manifestOf("a", "../p1/pack.yaml"), "p1/pack.yaml": manifestOf("b", "none")},
		"16 layers at most":                                    deep,
	} {
		_, err := rules.Read(filepath.Join(files.write(t), "p0"))
		wantError(t, err, want)
	}
	wantError(t, company.with(tree{"org/a.yaml": "pont: x"}).open(t, "teams/a").Problems, `org/a.yaml:1:1: unknown key "pont"`)
	wantError(t, tree{"pack.yaml": manifestOf("a", "base"), "base/pack.yaml": manifestOf("b", "none")}.open(t, ".").Problems, "another pack's manifest")
}

func TestExtendsStartsFromWhereAPackReallyLies(t *testing.T) {
	link := filepath.Join(t.TempDir(), "current")
	if err := os.Symlink(filepath.Join(company.write(t), "teams/a"), link); err != nil {
		t.Fatal(err)
	}
	equal(t, ids(sound(t, rules.Parse(must(rules.Read(link))))), "t1 d1 o2")
}

func TestLayersWithOneName(t *testing.T) {
	p := sound(t, tree{
		"a/pack.yaml": manifestOf("default", "../b"), "b/pack.yaml": manifestOf("default", "../c"), "c/pack.yaml": manifestOf("default", "default"),
	}.open(t, "a"))
	var names []string
	for _, layer := range p.Parent.Layers() {
		names = append(names, layer.LayerName())
	}
	equal(t, fmt.Sprint(names), "[default~3 default~2 default]")
}

func TestParentsAreSharedWhileInUse(t *testing.T) {
	files := company.with(tree{"dept/a.yaml": "point: routing.holds # in no other test"})
	packs := make([]*rules.Pack, 8)
	var loading sync.WaitGroup
	for i := range packs {
		dir := filepath.Join(files.write(t), "teams/a")
		loading.Go(func() { packs[i] = rules.Parse(must(rules.Read(dir))) })
	}
	loading.Wait()
	runtime.GC()
	for _, p := range append(packs, files.open(t, "teams/a")) {
		same(t, p.Parent, packs[0].Parent)
	}
	parent := weak.Make(packs[0].Parent)
	clear(packs)
	runtime.GC()
	same(t, parent.Value(), nil)
}

func TestAPackKeepsNoCopyOfASharedParent(t *testing.T) {
	first := company.open(t, "teams/a")
	files := must(rules.Read(filepath.Join(company.write(t), "teams/a")))
	second, copied := rules.Parse(files), weak.Make(files[len(files)-1])
	runtime.GC()
	equal(t, copied.Value(), nil)
	same(t, second.Parent, first.Parent)
}

func TestWordsLeaveTheParentAlone(t *testing.T) {
	child := func(word string) *rules.Pack {
		return sound(t, company.with(tree{
			"t/pack.yaml":       manifestOf("t", "../org", "files: [a.words.yaml, easy.signal.txt, hard.signal.txt]"),
			"t/a.words.yaml":    "lists: {new: {match: [n]}, one: {match: [" + word + "]}}\npasted: [" + word + "]",
			"t/easy.signal.txt": "", "t/hard.signal.txt": word,
		}).open(t, "t"))
	}
	describe := func(p *rules.Pack) (s string) {
		words := p.ReadWords()
		for _, list := range words.Lists {
			s += list.Name.Value + "=" + list.Match[len(list.Match)-1].Value + " "
		}
		for _, signal := range words.Signals {
			s += signal.Name.Value + "=" + signal.File.Text + " "
		}
		return s + fmt.Sprint(words.Pasted)
	}
	x, y := child("x"), child("y")
	same(t, x.Parent, y.Parent)
	equal(t, describe(x), "one=x two=d new=n hard=x easy= [$ x]")
	equal(t, describe(y), "one=y two=d new=n hard=y easy= [$ y]")
	equal(t, describe(x.Parent), "one=c two=d hard=org [$]")
}

// The embedded pack's words are read late, when nobody would see their faults.
func TestTheEmbeddedPackIsSound(t *testing.T) {
	embedded, folder := rules.Parse(rules.Default()), sound(t, rules.Parse(must(rules.Read("../policies/default"))))
	if !embedded.Embedded() || folder.Embedded() || embedded.Digest != folder.Digest || compare.Packs(embedded, folder) != nil {
		t.Errorf("the folder differs: %v", compare.Packs(embedded, folder))
	}
}

func TestAParentMayGainAChildsID(t *testing.T) {
	p := sound(t, company.with(tree{"org/a.yaml": "point: routing.holds\nrules: [{id: o1, then: O}, {id: o2, then: O}, {id: t1, then: O}]"}).open(t, "teams/a"))
	equal(t, ids(p), "t1 d1 o2 org:t1")
	equal(t, p.Rule("t1").Then.Value+p.Rule("org:t1").Then.Value+p.Parent.Rule("t1").Then.Value, "TOO")
	wantError(t, fmt.Errorf("%s", notes(p, someDay)), `same-id a.yaml:2 the rule at org/a.yaml:2 has the id "t1" too, so both apply`)
}

func TestRetiredNames(t *testing.T) {
	files := company.with(tree{
		"org/pack.yaml":  company["org/pack.yaml"] + "retired: [gone, changed, oldList, param:oldParam, let:mine]",
		"t/pack.yaml":    manifestOf("t", "../dept", "files: [a.yaml, a.words.yaml]", "disable: [gone]", "params: {oldParam: 1}"),
		"t/a.yaml":       "point: routing.holds\nrules: [{id: changed, replaces: true, then: T}]",
		"t/a.words.yaml": "lists: {oldList: {match: [x]}, mine: {match: [y]}}",
	})
	p := sound(t, files.open(t, "t"))
	equal(t, ids(p), "changed d1 o2")
	equal(t, p.Rule("changed").Replaces, false)
	lists := p.ReadWords().Lists
	equal(t, fmt.Sprint(len(lists), lists[2].Name.Value), "3mine")
	equal(t, notes(p, someDay), `retired a.words.yaml:1 org has retired the word list "oldList", so these words do nothing
retired a.yaml:2 org has retired the rule "changed", so this one is your own, and comes ahead of the inherited rules
loosened dept/pack.yaml:6 disables the rule "o1" of org
retired pack.yaml:6 org has retired the rule "gone", so disabling it does nothing
retired pack.yaml:7 org has retired the param "oldParam", so no inherited rule reads it
`)
	equal(t, p.RetiredHint(rules.LetPart, "mine"), "; org has retired it. To keep it, extend a copy of the earlier org")
	equal(t, p.RetiredHint(rules.ListPart, "mine"), "")
}

func TestDates(t *testing.T) {
	pack := func(point, rule string) *rules.Pack {
		return tree{"pack.yaml": manifestOf("t", "none", "files: [a.yaml]"), "a.yaml": "point: " + point + "\nrules: [{id: r, then: X, " + rule + "}]"}.open(t, ".")
	}
	p := sound(t, pack("routing.holds", "enforceFrom: 2027-02-01, until: 2027-12-31"))
	for now, want := range map[string]string{
		"2027-01-17T23:59:59Z": "",
		"2027-01-18T00:00:00Z": "date a.yaml:2 the rule \"r\" only warns now, and will hold from 2027-02-01T00:00:00Z\n",
		"2027-02-01T00:00:00Z": "",
		"2027-12-31T23:59:59Z": "date a.yaml:2 the rule \"r\" will end at 2028-01-01T00:00:00Z\n",
		"2028-01-01T00:00:00Z": "date a.yaml:2 the rule \"r\" ended at 2028-01-01T00:00:00Z\n",
	} {
		equal(t, notes(p, now), want)
	}
	equal(t, sound(t, pack("branch.group", `until: "2027-01-01T08:00:00+08:00"`)).Rules[0].Until.Unix(), 1798761600)
	for _, wrong := range []string{"01/02/2027", "2027-02-30", "2027-02-01T09:00:00", "1800000000", "0001-01-01"} {
		wantError(t, pack("routing.holds", `until: "`+wrong+`"`).Problems, "must be a date")
	}
	wantError(t, pack("routing.holds", "enforceFrom: 2027-02-01, until: 2027-01-31").Problems, "would never hold")
	wantError(t, pack("routing.escalation", "enforceFrom: 2027-02-01").Problems, "only a rule at routing.holds or routing.launch can warn")
}
