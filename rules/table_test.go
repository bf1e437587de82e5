package rules_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/encoding/unicode"

	"signalbox/rules"
)

func tablePack(name, text string) *rules.Pack {
	return rules.Parse(rules.Files{}.
		With(rules.NewFile("pack.yaml", []byte(manifestOf("t", "none", "tables: {t: "+name+"}")))).
		With(rules.NewFile(name, []byte(text))))
}

// describeValue gives a value's type, and then the value as JSON.
func describeValue(v reflect.Value) string {
	var name func(reflect.Type) string
	name = func(t reflect.Type) string {
		switch t.Kind() {
		case reflect.Pointer:
			return name(t.Elem()) + "?"
		case reflect.Slice:
			return "[" + name(t.Elem()) + "]"
		case reflect.Map:
			return "map " + name(t.Elem())
		case reflect.Struct:
			var fields []string
			for f := range t.Fields() {
				fields = append(fields, f.Tag.Get("json")+":"+name(f.Type))
			}
			return "{" + strings.Join(fields, " ") + "}"
		}
		return t.String()
	}
	return name(v.Type()) + " " + string(must(json.Marshal(v.Interface(), json.Deterministic(true))))
}

func TestTablesAreTyped(t *testing.T) {
	for _, c := range [][3]string{
		{"t.json", `["a", "b"]`, `[string] ["a","b"]`},
		{"t.json", `[]`, `[string] []`},
		{"t.json", `{"a-b": 1, "c": 2.5, "d": null}`, `map float64? {"a-b":1,"c":2.5,"d":null}`},
		{"t.json", `{"a": {"x": 1}, "b": {}}`, `map map int64 {"a":{"x":1},"b":{}}`},
		{"t.json", `{"a": {"n": 1, "s": []}, "b": {"s": ["x"], "n": null}}`, `map {n:int64? s:[string]} {"a":{"n":1,"s":[]},"b":{"n":null,"s":["x"]}}`},
		{"t.json", `{"on": true, "caps": {"a": 1}, "owners": {"b": "x"}}`, `{on:bool caps:map int64 owners:map string} {"on":true,"caps":{"a":1},"owners":{"b":"x"}}`},
		{"t.csv", "id,code,n,x,ok,note\n1,12,-5,1e3,TRUE,\n01,007,0,2,false,a", `map {id:string code:string n:int64 x:float64 ok:bool note:string?} ` +
			`{"01":{"id":"01","code":"007","n":0,"x":2,"ok":false,"note":"a"},"1":{"id":"1","code":"12","n":-5,"x":1000,"ok":true,"note":null}}`},
		{"t.csv", "k,Monthly budget ($),v:string,n:double\na,,1.10,1", `map {k:string Monthly_budget:string? v:string n:float64} {"a":{"k":"a","Monthly_budget":null,"v":"1.10","n":1}}`},
		{"t.csv", "k,long,ip,day\na,12345678901234567890,10.0.0.1,2027-01-02", `map {k:string long:string ip:string day:string} {"a":{"k":"a","long":"12345678901234567890","ip":"10.0.0.1","day":"2027-01-02"}}`},
		{"t.csv", "repository\na/b", `map {repository:string} {"a/b":{"repository":"a/b"}}`},
		{"t.csv", "k,n:int", `map {k:string n:int64} {}`},
	} {
		equal(t, describeValue(sound(t, tablePack(c[0], c[1])).Tables[0].Value), c[2])
	}
}

func TestCSVAsSpreadsheetsSaveIt(t *testing.T) {
	const clean = "team,limit,owner\npayments,1200.5,张三\nsearch,80,\"Lee, A\"\n"
	want := describeValue(sound(t, tablePack("t.csv", clean)).Tables[0].Value)
	for name, text := range map[string]string{
		"byte-order mark and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"semicolons":               "team;limit;owner\npayments;1200,5;张三\nsearch;80;Lee, A",
		"a separator line":         "sep=;\nteam;limit;owner\npayments;1200,50;张三\nsearch;80,00;Lee, A",
		"UTF-16 with tabs":         must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("team\tlimit\towner\npayments\t1200.5\t张三\nsearch\t80\tLee, A")),
		"all quoted":               `"team","limit","owner"` + "\n" + `"payments","1200.5","张三"` + "\n" + `"search","80","Lee, A"`,
		"empty rows and columns":   ",,,,\n,team,limit,,owner,\n,payments,1200.5,,张三,\n\n,,,,\n,search,80,,\"Lee, A\",,\n",
		"spaces":                   "team , limit,owner\npayments\u00a0, 1200.5 ,张三\n search,80, \"Lee, A\"\n",
	} {
		t.Run(name, func(t *testing.T) { equal(t, describeValue(sound(t, tablePack("t.csv", text)).Tables[0].Value), want) })
	}
}

func TestTableErrors(t *testing.T) {
	for _, c := range [][3]string{
		{"t.csv", "k,n\na,1\nb,2\n a ,3", `t.csv:4:2: the key "a" is repeated; it is at line 2 too`},
		{"t.csv", "k,n\na,1\nb", "t.csv:3:1: the header has 2 cells, and this row 1"},
		{"t.csv", "k,n\na,1,200", "t.csv:2:1: the header has 2 cells, and this row 3"},
		{"t.csv", "k,n\n甲,1\n乙,n/a", `t.csv:3:3: "n/a" is text, but the value at line 2 is a whole number`},
		{"t.csv", "k,n:int\na,1.5", `t.csv:2:3: "1.5" is a decimal number, where a whole number is needed`},
		{"t.csv", "k,n\na,\"1,200\"", `t.csv:2:3: "1,200" could have thousands or decimals`},
		{"t.csv", "k;n\na;1.200", `t.csv:2:3: "1.200" could have thousands or decimals`},
		{"t.csv", "k,n\na,$5", "is a number with formatting"},
		{"t.csv", "k,n\na,1e999", "too large a number"},
		{"t.csv", "k,n\n,1", "t.csv:2:1: the first cell is the row's key, and it is empty"},
		{"t.csv", "Budgets,\nk,n\na,1", "remove any title above the header"},
		{"t.csv", "a,100\nb,200", `t.csv:1:3: the first row names the columns, and "100" is no name`},
		{"t.csv", "Protected repositories\nledger", "could be a title or an entry"},
		{"t.csv", "```csv\nledger\n```", "could be a title or an entry"},
		{"t.csv", "k,n,n\na,1,2", `two columns have the name "n"`},
		{"t.csv", "k,n\na,\"1\nb,2", "t.csv:2:1: not valid CSV"},
		{"t.csv", "k,n\n\xe9,1", "t.csv:2:1: this line is not UTF-8"},
		{"t.csv", ",,\n", "the file is empty"},
		{"t.json", " ", "the file is empty"},
		{"t.json", "{\"a\": 1,\n \"a\": 2}", `t.json:2:7: the key "a" is repeated; it is at line 1 too`},
		{"t.json", "[1,\n \"2\"]", `t.json:2:2: "2" is text, but the value at line 1 is a whole number`},
		{"t.json", "{\"a\": {\"n\": 1, \"s\": \"\"},\n \"b\": {\"n\": \"1\", \"s\": \"\"}}", `t.json:2:13: "1" is text`},
		{"t.json", "[{\"n\": 1, \"s\": \"\"},\n {\"n\": 1}]", `t.json:2:2: this row lacks the field "s"`},
		{"t.json", `{"a": [], "b": null, "c-d": []}`, "null can't stand for a list"},
		{"t.json", "[1,\n]", "not valid JSON"},
		{"t.json", `["a"`, "not valid JSON"},
		{"t.json", "[]\n[]", "t.json:2:1: a table is one JSON value"},
		{"t.json", "5", "a table is a list or an object"},
		{"t.json", strings.Repeat("[", 5000), "nested more than 8 deep"},
		{"t.xlsx", "", "a table is a .json, .csv or .tsv file"},
		{"../t.json", "[]", "lies within the pack's folder"},
	} {
		wantError(t, tablePack(c[0], c[1]).Problems, c[2])
	}
	wantError(t, tree{"pack.yaml": manifestOf("t", "none", "tables: {t: t.csv}")}.open(t, ".").Problems, `pack.yaml:5:13: the table's file "t.csv" is missing`)
}

func TestATableKeepsItsInheritedType(t *testing.T) {
	child := func(name, text string) *rules.Pack {
		return tree{
			"org/pack.yaml": manifestOf("org", "none", "tables: {t: data/t.csv}"), "org/data/t.csv": "k,code,n\na,007,1.5",
			"t/pack.yaml": manifestOf("t", "../org", "tables: {t: "+name+"}"), "t/" + name: text,
		}.open(t, "t")
	}
	for _, p := range []*rules.Pack{child("t.csv", "k,n,code\nb,2,12"), child("t.json", `{"b": {"k": "b", "n": 2, "code": "12"}}`)} {
		equal(t, describeValue(sound(t, p).Tables[0].Value), `map {k:string code:string n:float64} {"b":{"k":"b","code":"12","n":2}}`)
		equal(t, notes(p, someDay), "loosened pack.yaml:5 replaces the table \"t\" of org\n")
	}
	wantError(t, child("t.csv", "k,code,n\nb,1,").Problems, "t.csv:2:5: this is null, where a decimal number is needed (the table keeps the type that it has in org/data/t.csv)")
	wantError(t, child("t.csv", "k,kode,n\nb,1,2").Problems, `unknown field "kode"; did you mean "code"?`)
	wantError(t, child("t.json", "[]").Problems, "this is a list, where an object is needed")
}

func TestPacksShareATable(t *testing.T) {
	first, second := tablePack("a.json", `{"a": 1}`), tablePack("b.json", `{"a": 1}`)
	equal(t, first.Tables[0].Value.Pointer(), second.Tables[0].Value.Pointer())
	equal(t, second.Tables[0].File.Name, "b.json")
}

func TestParamsMayBeMaps(t *testing.T) {
	child := func(params string) *rules.Pack {
		return tree{
			"org/pack.yaml": manifestOf("org", "none", "params: {p: {max: 1.5, mode: strict, teams: [a], by: {a: 1}}}"),
			"t/pack.yaml":   manifestOf("t", "../org", "params: "+params),
		}.open(t, "t")
	}
	equal(t, describeValue(sound(t, child("{p: {max: 2, teams: [], by: {b: 2}}}")).Params[0].Value),
		`{by:map int64 max:float64 mode:string teams:[string]} {"by":{"a":1,"b":2},"max":2,"mode":"strict","teams":[]}`)
	for params, want := range map[string]string{
		"{p: {mod: lax}}": "keeps its inherited type", "{p: {by: {b: x}}}": "keeps its inherited type", "{p: 1}": "keeps its inherited type",
		"{p: {max: null}}": "with no null", "{p: }": "with no null", "{q: [1, a]}": `need one type; here "a" is text`,
	} {
		wantError(t, child(params).Problems, want)
	}
}

func BenchmarkTableOf100000Rows(b *testing.B) {
	var sheet, object strings.Builder
	sheet.WriteString("team,limit,rate,owner\n")
	for i := range 100_000 {
		fmt.Fprintf(&sheet, "team-%d,%d,%d.5,owner-%d\n", i, i, i%90, i%50)
		fmt.Fprintf(&object, `,"team-%d": {"limit": %d, "rate": %d.5, "owner": "owner-%d"}`+"\n", i, i, i%90, i%50)
	}
	for name, text := range map[string]string{"t.csv": sheet.String(), "t.json": "{" + object.String()[1:] + "}"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				text += "\n" // or the last one's value would be shared
				equal(b, sound(b, tablePack(name, text)).Tables[0].Value.Len(), 100_000)
			}
		})
	}
}

func FuzzTable(f *testing.F) {
	for _, seed := range []string{"k,n:int\na,1\n\"b\nc\",", "sep=;\n;k;x\n;a;1,5", `{"a": {"n": 1, "s": [null]}, "b": {"n": 2.5, "s": []}}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"t.csv", "t.json"} {
			if p := tablePack(name, text); (len(p.Problems) == 0) != (len(p.Tables) == 1) {
				t.Errorf("%s: %d tables, and %v", name, len(p.Tables), p.Problems)
			}
		}
	})
}
