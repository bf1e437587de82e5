package rules

import (
	"crypto/sha256"
	"io/fs"
	"reflect"
	"slices"
	"strings"
)

// A Table is data from a JSON or CSV file of the pack. Rules read it as tables.NAME.
type Table struct {
	Name Text
	File *File
	// Value is a slice, a map with string keys, or a struct whose fields have
	// json tags, and so on down to bool, int64, float64 and string. A pointer
	// is a leaf that may be null.
	Value reflect.Value

	entry *shared[typedTable]
}

// typedTables spares a reload, and a baseline that is also served, a second copy of a large table.
var typedTables pool[tableSource, typedTable]

// A tableSource is all that a table's value depends on.
type tableSource struct {
	text      [sha256.Size]byte
	json      bool
	inherited reflect.Type // or nil
}

type typedTable struct {
	value reflect.Value
	fault *dataFault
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
		switch table := p.readTable(e.Key, entry, inherited); {
		case table == nil:
			p.Partial = true
		case inherited == nil:
			p.noteRetired(TablePart, e.Key, "so no inherited rule reads it")
			p.Tables = append(p.Tables, table)
		default:
			p.notef(Loosened, e.Key.At, "replaces the table %q of %s", e.Key.Value, inherited.File.Layer)
			p.Tables[i] = table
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
	source := tableSource{text: sha256.Sum256([]byte(f.Text)), json: strings.HasSuffix(strings.ToLower(f.Name), ".json")}
	if inherited != nil {
		source.inherited = inherited.Value.Type()
	}
	entry := typedTables.at(source)
	typed := entry.get(func() typedTable { return source.read(f) })
	if typed.fault == nil {
		return &Table{name, f, typed.value, entry}
	}
	problem := typed.fault.in(f)
	if inherited != nil && typed.value.IsValid() { // it was read, and doesn't fit
		problem.Message += " (the table keeps the type that it has in " + inherited.File.String() + ")"
	}
	p.Problems = append(p.Problems, problem)
	return nil
}

func (s tableSource) read(f *File) (typed typedTable) {
	var data *datum
	t := s.inherited
	if s.json {
		data, typed.fault = readJSON(f)
	} else {
		data, t, typed.fault = readCSV(f, t)
	}
	if typed.fault == nil {
		typed.value, typed.fault = data.value(t)
	}
	return typed
}
