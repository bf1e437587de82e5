package rules_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"signalbox/rules"
	"signalbox/rules/compare"
)

// withRule returns a pack with a table t, and a rule whose condition may read it.
func withRule(t *testing.T, file, text, when string) *rules.Pack {
	t.Helper()
	return sound(t, tree{
		"pack.yaml": manifestOf("t", "none", "files: [a.yaml]", "context: {area: {type: string}}", "tables: {t: "+file+"}"),
		"a.yaml":    "point: routing.holds\nrules:\n- id: a\n  then: A\n  when: " + when,
		file:        text,
	}.open(t, "."))
}

func keysOf(p *rules.Pack) string {
	var keys []string
	for _, key := range p.Tables[0].Value.MapKeys() {
		keys = append(keys, key.String())
	}
	slices.Sort(keys)
	return strings.Join(keys, " ")
}

func TestAListKeepsItsFirstEntry(t *testing.T) {
	for _, c := range []struct {
		text, keys string
		guessed    bool
	}{
		{"ledger\nidentity\n", "identity ledger", true},
		{"ledger,\nidentity,\n", "identity ledger", true},
		{"payments-api\nledger", "ledger payments-api", true},
		{"1001\n1002", "1001 1002", true},
		{"ledger", "ledger", true},
		{"ledger\nidentity\nledger", "identity ledger", false},
		{"Repository\nledger", "ledger", false},
		{"area\nledger", "ledger", false},
		{"Protected things:string\nledger", "ledger", false},
	} {
		p := withRule(t, "t.csv", c.text, "true")
		equal(t, keysOf(p), c.keys)
		equal(t, p.Tables[0].Reread, c.guessed)
		equal(t, strings.Contains(notes(p, someDay), "is read as an entry"), c.guessed)
	}
	equal(t, strings.Contains(notes(withRule(t, "t.csv", "ledger,frozen\nidentity,frozen", "true"), someDay), "put a header above it"), true)
	for _, list := range []string{"ledger\nsearch", "search\nledger", "repo\nledger\nsearch"} {
		equal(t, keysOf(sound(t, tree{
			"org/pack.yaml": manifestOf("org", "none", "tables: {t: t.csv}"), "org/t.csv": "ledger\nidentity",
			"t/pack.yaml": manifestOf("t", "../org", "tables: {t: t.csv}"), "t/t.csv": list,
		}.open(t, "t"))), "ledger search")
	}
}

func TestOtherNumbersTellThousandsFromDecimals(t *testing.T) {
	for _, c := range []struct {
		text     string
		want     float64
		doubtful bool
	}{
		{"k n\na 4.000\nb 1500,5", 4000, false},
		{"k n m\na 4.000 1\nb 800 0,5", 4000, false},
		{"k n m\na 4.000 1\nb 2.5 0,5", 4, false},
		{"k n\na 4.000\nb 0.125", 4, false},
		{"k n\na 4.000\nb 800", 4, true},
		{"k n\na 4.000\nb 2.5\nc 1500,5", 4, true},
	} {
		for _, separator := range []string{"\t", "|"} {
			p := withRule(t, "t.csv", strings.ReplaceAll(c.text, " ", separator), "true")
			equal(t, p.Tables[0].Value.MapIndex(reflect.ValueOf("a")).Field(1).Float(), c.want)
			equal(t, strings.Contains(notes(p, someDay), `ambiguous t.csv:2 "4.000" could have thousands or decimals`), c.doubtful)
			equal(t, p.Tables[0].Reread, c.want == 4000)
		}
	}
}

func TestAccentsHaveOneSpelling(t *testing.T) {
	for file, text := range map[string]string{"t.csv": "k,v\ncafe\u0301,Jose\u0301", "t.json": `{"cafe\u0301": {"k": "cafe\u0301", "v": "Jose\u0301"}}`} {
		p := withRule(t, file, text, "context.area == 'cafe\u0301'")
		equal(t, strings.HasSuffix(describeValue(p.Tables[0].Value), "{\"caf\u00e9\":{\"k\":\"caf\u00e9\",\"v\":\"Jos\u00e9\"}}"), true)
		equal(t, p.Rules[0].When.Value, "context.area == 'caf\u00e9'")
	}
	p := sound(t, tree{"pack.yaml": manifestOf("t", "none", "params: {p: [e\u0301]}", "context: {c: {type: string, values: [e\u0301]}}")}.open(t, "."))
	equal(t, p.Params[0].Value.Index(0).String()+p.Context[0].Values[0], "\u00e9\u00e9")

	twins := withRule(t, "t.csv", "k,n\ne\u0301,1\n\u00e9,2", "true")
	equal(t, twins.Tables[0].Value.Len(), 2)
	equal(t, strings.HasPrefix(notes(twins, someDay), "ambiguous t.csv:2 the key"), true)
}

func TestRulesMaySpellAHeadingInAnyCase(t *testing.T) {
	for _, c := range [][3]string{
		{"Team,MONTHLY Limit\na,1", "tables.t.a.monthly_limit > 0 && context.team", `{"Team":"a","MONTHLY_Limit":1,"monthly_limit":1}`},
		{"team,limit\na,1", `tables.t.a["Limit"] > 0`, `{"team":"a","limit":1,"Limit":1}`},
		{"team,n,N\na,1,2", "tables.t.a.n > tables.t.a.N", `{"team":"a","n":1,"N":2}`},
	} {
		_, value, _ := strings.Cut(describeValue(withRule(t, "t.csv", c[0], c[1]).Tables[0].Value), `{"a":`)
		equal(t, value, c[2]+"}")
	}
	replaced := sound(t, tree{
		"org/pack.yaml": manifestOf("org", "none", "tables: {t: t.csv}"), "org/t.csv": "team,limit\na,1.5",
		"t/pack.yaml": manifestOf("t", "../org", "tables: {t: t.csv}"), "t/t.csv": "TEAM,Limit\nb,2",
	}.open(t, "t"))
	equal(t, describeValue(replaced.Tables[0].Value), `map {team:string limit:float64} {"b":{"team":"b","limit":2}}`)
}

func TestALastCellCutShortIsADrop(t *testing.T) {
	const whole = "k,n,state\na,10,open\nb,20,frozen\n"
	for text, drops := range map[string]bool{
		"k,n,state\na,10,open\nb,20,fro":            true,
		"k,n,state\na,10,open\nb,20,":               true,
		"k,n,state\nc,1,open\na,10,open\nb,20,fro":  true,
		"k,n,state\na,10,open\nb,20,open\n":         false,
		"k,n,state\na,11,open\nb,20,frozen":         false,
		"k,n,state\na,10,open\nb,20,frozen\nc,1,on": false,
	} {
		differences := compare.Packs(tablePack("t.csv", whole), tablePack("t.csv", text))
		equal(t, len(differences) == 1 && differences[0].Drops == drops, true)
	}
}

func TestNoErrorQuotesAFileOutsideThePack(t *testing.T) {
	const secret = "s3cr3t"
	link := func(name, target, text string) (*rules.Opened, error) {
		dir := tree{target: text, "t/pack.yaml": manifestOf("t", "none", map[string]string{
			"t.json": "tables: {t: t.json}", "t.csv": "tables: {t: t.csv}", "a.yaml": "files: [a.yaml]",
		}[name])}.write(t)
		if err := os.Symlink(filepath.Join(dir, target), filepath.Join(dir, "t", name)); err != nil {
			t.Skip(err)
		}
		return rules.Open(filepath.Join(dir, "t"), rules.Demands{})
	}
	for _, c := range [][3]string{
		{"t.json", "other/x.json", secret}, {"t.csv", "t-other/x.csv", "k,n\na,$1" + "\n" + secret}, {"t.csv", "x.csv", secret + "-1,2\na,b"},
		{"a.yaml", "config.yaml", secret + ": 1"}, {"a.yaml", "config.yaml", "a: \"" + secret}, {"t.csv", "secret", secret},
	} {
		opened, err := link(c[0], c[1], c[2])
		if err == nil {
			err = opened.Pack.Problems.Err()
		}
		wantError(t, err, "outside the pack")
		if shown := fmt.Sprintf("%v %#v", err, err); strings.Contains(shown, secret) {
			t.Errorf("%s shows the secret", shown)
		}
	}
	equal(t, keysOf(sound(t, must(link("t.csv", "shared/x.csv", "k,n\na,1")).Pack)), "a")
	wantError(t, must(link("t.csv", "t/..data/x", "k,n\na,$1")).Pack.Problems, `"$1" is a number with formatting`)
}

// BenchmarkOneRowReachesTwentyTeams reads and compares twenty teams' packs, after one row is added to their baseline's table.
func BenchmarkOneRowReachesTwentyTeams(b *testing.B) {
	var sheet strings.Builder
	sheet.WriteString("repository,minutes,owner\n")
	for i := range 200_000 {
		fmt.Fprintf(&sheet, "repository-%d,%d,team-%d\n", i, 100+i, i%50)
	}
	files := tree{"org/pack.yaml": manifestOf("org", "default", "tables: {t: t.csv}"), "org/t.csv": sheet.String()}
	folders := []string{"org"}
	for i := range 20 {
		folders = append(folders, fmt.Sprint("team-", i))
		files[folders[i+1]+"/pack.yaml"] = manifestOf(folders[i+1], "../org")
	}
	dir, packs := files.write(b), make([]*rules.Pack, len(folders))
	reload := func() {
		for i, folder := range folders {
			next := sound(b, must(rules.Open(filepath.Join(dir, folder), rules.Demands{})).Pack)
			if packs[i] != nil {
				equal(b, len(compare.Packs(packs[i], next)), 1)
			}
			packs[i] = next
		}
	}
	reload()
	b.ReportAllocs()
	for b.Loop() {
		fmt.Fprintf(&sheet, "new-%d,1,team-1\n", sheet.Len())
		if err := os.WriteFile(filepath.Join(dir, "org/t.csv"), []byte(sheet.String()), 0o644); err != nil {
			b.Fatal(err)
		}
		reload()
	}
}
