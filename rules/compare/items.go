package compare

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"signalbox/rules"
	"signalbox/rules/internal/table"
)

// Each function here lays out the parts of one kind for Packs, by a key that is the same in both packs.

func ruleItems(p *rules.Pack) map[string]item {
	items := map[string]item{}
	for _, r := range p.Rules {
		items[r.ID] = item{name: r.ID, point: r.Point, own: p.LayerOf(r) == p, fields: []field{
			{name: "point", value: r.Point}, {name: "when", value: r.When.Value}, {name: "rego", value: r.Rego.Value},
			{name: "then", value: r.Then.Value}, {name: "pick", value: r.Pick.Value}, {name: "add", value: r.Add.Value},
			{name: "enforceFrom", value: showTime(r.EnforceFrom)}, {name: "until", value: showTime(r.Until)},
			{name: "final", value: showFlag(r.Final)},
			{name: "advisory", value: showFlag(r.Advisory)},
			{"owner", r.Owner, true}, {"description", r.Description, true},
		}}
	}
	return items
}

// letItems keys a let that a later layer hides by how many do.
func letItems(p *rules.Pack) map[string]item {
	items := map[string]item{}
	for _, layer := range p.Layers() {
		for _, let := range layer.OwnLets {
			key := let.Name.Value + " " + let.Point
			for items[key].name != "" {
				key += "'"
			}
			items[key] = item{name: let.Name.Value, point: let.Point, fields: []field{{value: let.Expr.Value}}}
		}
	}
	return items
}

func paramItems(p *rules.Pack) map[string]item {
	items := map[string]item{}
	for _, param := range p.Params {
		it := valueItem(param.Name.Value, param.Value)
		it.own, it.fields = param.Name.At.File.Layer == "", append(it.fields, finalField(p, rules.ParamPart, it.name))
		items[it.name] = it
	}
	return items
}

func tableItems(p *rules.Pack) map[string]item {
	items := map[string]item{}
	for _, t := range p.Tables {
		it := valueItem(t.Name.Value, t.Value)
		it.table, it.own, it.fields = t, t.File.Layer == "", append(it.fields, finalField(p, rules.TablePart, it.name))
		for _, layer := range p.Layers() {
			if slices.Contains(layer.Tables, t) {
				it.layer = layer
			}
		}
		items[it.name] = it
	}
	return items
}

func finalField(p *rules.Pack, part rules.Part, name string) field {
	return field{"final", showFlag(p.IsFinal(part, name)), true}
}

func valueItem(name string, v reflect.Value) item {
	it := item{name: name, fields: []field{{}}, member: "entries", members: v}
	switch v.Kind() {
	case reflect.Map, reflect.Struct:
	case reflect.Slice: // a rule can index it
		it.sequence = v
	default:
		it.fields[0].value = table.Encode(v)
	}
	return it
}

func contextItems(p *rules.Pack) map[string]item {
	items := map[string]item{}
	for _, f := range p.Context {
		it := setItem(f.Name.Value, "values", f.Values)
		it.fields = []field{{name: "type", value: f.Type}, {name: "required", value: showFlag(f.Required)}, {"logged", showFlag(f.Logged), true}}
		items[it.name] = it
	}
	return items
}

func setItem(name, member string, values []string) item {
	set := make(map[string]bool, len(values))
	for _, value := range values {
		set[value] = true
	}
	return item{name: name, member: member, members: reflect.ValueOf(set)}
}

func listItems(p *rules.Pack) map[string]item {
	items := map[string]item{}
	for _, list := range p.ReadWords().AllLists() {
		var phrases []string
		for _, phrase := range list.Match {
			phrases = append(phrases, phrase.Value)
		}
		for _, phrase := range list.Except {
			phrases = append(phrases, "except "+phrase.Value)
		}
		it := setItem(list.Name.Value, "phrases", phrases)
		it.fields = []field{{name: "role", value: string(list.Role)}, {"description", list.Description, true}, finalField(p, rules.ListPart, it.name)}
		items[it.name] = it
	}
	return items
}

// readingItems holds what word files say besides their lists.
func readingItems(p *rules.Pack) map[string]item {
	words := p.ReadWords()
	var wrappers, forms, typos, languages []string
	for i, l := range words.Languages { // the first is that of the files that name none
		name := l.Name.Value
		languages = append(languages, fmt.Sprintf("%s (first %t, scripts %v, letters %q, wordPercent %d)", name, i == 0, l.Scripts, l.Letters, l.WordPercent))
		for word := range strings.FieldsSeq(strings.Join(l.Known, " ")) {
			languages = append(languages, name+": "+word)
		}
	}
	for _, w := range words.Wrappers {
		wrappers = append(wrappers, fmt.Sprintf("%+v", w))
	}
	for _, form := range words.Forms {
		for _, spelling := range form.Spellings {
			forms = append(forms, spelling+" as "+form.Word.Value)
		}
	}
	for _, word := range words.Typos {
		typos = append(typos, word.Value)
	}
	return map[string]item{
		"wrappers":      setItem("wrappers", "entries", wrappers),
		"languages":     setItem("languages", "entries", languages),
		"pasted":        setItem("pasted", "entries", words.Pasted),
		"forms":         setItem("forms", "entries", forms),
		"typos":         setItem("typos", "entries", typos),
		"negationReach": {name: "negationReach", fields: []field{{value: strconv.Itoa(words.NegationReach)}}},
	}
}

func signalItems(p *rules.Pack) map[string]item {
	items := map[string]item{}
	for _, s := range p.ReadWords().Signals {
		it := linesItem(s.Name.Value, s.File)
		it.fields = []field{finalField(p, rules.SignalPart, it.name)}
		items[it.name] = it
	}
	return items
}

// fileItems lays out the files of a kind in every layer, but only the top layer's tests.
func fileItems(kind rules.Kind) func(*rules.Pack) map[string]item {
	return func(p *rules.Pack) map[string]item {
		items := map[string]item{}
		for _, layer := range p.Layers() {
			for _, f := range layer.Files.OfKind(kind) {
				if kind != rules.TestFile || layer == p {
					items[f.String()] = linesItem(f.String(), f)
				}
			}
		}
		return items
	}
}

// linesItem compares a file by its lines. Blank lines and comments don't count,
// unless they may lie within one of Rego's raw strings.
func linesItem(name string, f *rules.File) item {
	lines := strings.Split(f.Text, "\n")
	if !strings.Contains(f.Text, "`") {
		lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
			line = strings.TrimSpace(line)
			return line == "" || line[0] == '#' && f.Kind() != rules.SignalFile
		})
	}
	it := setItem(name, "lines", lines)
	it.isCode = f.Kind() == rules.RegoFile
	it.own, it.sequence = f.Layer == "", reflect.ValueOf(lines)
	return it
}

// policyItems compares policies by the path of each value. A later layer's hides an earlier one of its name.
func policyItems(p *rules.Pack) map[string]item {
	items := map[string]item{}
	for _, f := range slices.Backward(p.AllFiles().OfKind(rules.PolicyFile)) {
		items[f.PolicyName()] = item{name: f.PolicyName(), member: "fields", members: reflect.ValueOf(jsonLeaves(f.Text))}
	}
	return items
}

func jsonLeaves(text string) map[string]string {
	leaves := map[string]string{}
	decoder := jsontext.NewDecoder(strings.NewReader(text))
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return leaves
		}
		container, length := decoder.StackIndex(decoder.StackDepth())
		if isName := container == '{' && length%2 == 1; !isName && !strings.ContainsRune("{}[]", rune(token.Kind())) {
			value := token.String() // before the decoder is used again
			leaves[strings.Join(slices.Collect(decoder.StackPointer().Tokens()), ".")] = value
		}
	}
}
