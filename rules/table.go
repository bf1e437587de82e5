package rules

import (
	"crypto/sha256"
	"io/fs"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"signalbox/rules/internal/table"
)

// A Table is data from a JSON or CSV file of the pack. Rules read it as tables.NAME.
type Table struct {
	Name Text
	File *File
	// Value is a slice, a map with string keys, or a struct whose fields have
	// json tags, and so on down to bool, int64, float64 and string. A pointer
	// is a leaf that may be null.
	Value reflect.Value
	// Reread is set when the release 4dbb7a1 misread the file, so that the answers in its logs may differ.
	Reread bool

	content *lazy[*tableContent] // keeps it in tableContents
}

// tableContents holds each table once, however many packs and reloads read it.
var tableContents weakCache[tableSource, *tableContent]

// A tableSource is all that a table's value depends on.
type tableSource struct {
	text [sha256.Size]byte
	table.Options
}

type tableContent struct {
	table.Table
	fault *table.Fault
}

// readTables adds the manifest's tables to the inherited ones. One that takes
// the place of an inherited table keeps its type and its index.
func (p *Pack) readTables(m manifest, base *Pack) {
	p.Tables = slices.Clone(base.Tables)
	for _, e := range m.node.Get("tables").Entries() {
		entry := e.Value.Text(m.Tables[e.Key.Value])
		if entry.Value == "" || !p.checkName("table", e.Key) || !p.mayChange(TablePart, e.Key) {
			continue
		}
		i := slices.IndexFunc(base.Tables, func(t *Table) bool { return t.Name.Value == e.Key.Value })
		var inherited *Table
		if i >= 0 {
			inherited = base.Tables[i]
		}
		switch t := p.readTable(e.Key, entry, inherited); {
		case t == nil:
			p.Partial = true
		case inherited == nil:
			p.noteRetired(TablePart, e.Key, "so no inherited rule reads it")
			p.Tables = append(p.Tables, t)
		default:
			p.noteOverride(TablePart, e.Key, "replaces the table %q of %s", e.Key.Value, inherited.File.Layer)
			p.Tables[i] = t
		}
	}
}

// readTable returns nil if the table is at fault.
func (p *Pack) readTable(name, entry Text, inherited *Table) *Table {
	path := fileName(entry.Value)
	f := p.Files.Find(path)
	switch {
	case kindOf(path) != TableFile:
		p.failf(entry.At, "a table is a .json, .csv or .tsv file")
	case !fs.ValidPath(path) || isHidden(path):
		p.failf(entry.At, "a table's file lies within the pack's folder, under a name that starts with no dot")
	case f == nil:
		p.failf(entry.At, "the table's file %q is missing", entry.Value)
	case strings.TrimSpace(f.Text) == "":
		p.failf(f.At(1, 1), "the file is empty")
	case f.checkEncoding() != nil: // already reported
	default:
		return p.typeTable(name, f, inherited)
	}
	return nil
}

func (p *Pack) typeTable(name Text, f *File, inherited *Table) *Table {
	source := tableSource{sha256.Sum256([]byte(f.Text)), p.tableOptions(f, inherited)}
	entry := tableContents.at(source)
	content := entry.get(func() *tableContent {
		t, fault := table.Read(f.Text, source.Options)
		return &tableContent{Table: t, fault: fault}
	})
	if fault := content.fault; fault != nil {
		message := fault.Message + DidYouMean(fault.Unknown, fault.Known)
		if inherited != nil && content.Value.IsValid() { // it was read, and doesn't fit
			message += " (the table keeps the type that it has in " + inherited.File.String() + ")"
		}
		p.failf(f.placeOf(fault), "%s", message)
		return nil
	}
	if ambiguity := content.Ambiguity; ambiguity != nil {
		p.notes = append(p.notes, Note{Kind: Ambiguous, Problem: f.placeOf(ambiguity).Problem(ambiguity.Message)})
	}
	if guess := content.Guess; guess != nil && !f.outside {
		p.notef(guessed, f.placeOf(guess), "%s", guess.Message)
	}
	return &Table{name, f, content.Value, content.Reread, entry}
}

func (f *File) placeOf(fault *table.Fault) Pos {
	line := f.lines()[min(fault.Line, len(f.lines()))-1]
	return f.At(fault.Line, utf8.RuneCountInString(line[:min(fault.Byte-1, len(line))])+1)
}

// selection matches .NAME and ["NAME"], with the word before it.
var selection = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\w*)(?:\.|\[["'])([A-Za-z_]\w*)`) })

// tableOptions gathers what the rest of the layer says of how to read a CSV file's first row.
func (p *Pack) tableOptions(f *File, inherited *Table) (o table.Options) {
	if inherited != nil {
		o.Type = inherited.Value.Type()
	}
	o.JSON = strings.HasSuffix(strings.ToLower(f.Name), ".json")
	if o.JSON {
		return o
	}
	var fields []string
	for _, source := range slices.Concat(p.Files.OfKind(RuleFile), p.Files.OfKind(RegoFile)) {
		for _, m := range selection().FindAllStringSubmatch(source.Text, -1) {
			if !slices.Contains([]string{"context", "params", "tables"}, m[1]) {
				fields = append(fields, m[2])
			}
		}
	}
	slices.Sort(fields)
	o.Fields = strings.Join(slices.Compact(fields), " ")
	for _, fact := range p.Context {
		o.Headings += fact.Name.Value + " "
	}
	return o
}
