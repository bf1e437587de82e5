package table

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
)

// A sheet is the cells of a CSV file, trimmed, without its blank rows.
type sheet struct {
	*Table    // which is being read
	separator rune
	header    datum
	rows      []datum
	columns   []column
}

// readCSV reads a table as a map from its first column to its rows. It returns
// the type too: the inherited one, if any, and else what the columns show.
func (t *Table) readCSV(text string, o Options) (*datum, reflect.Type, *Fault) {
	s, fault := readSheet(text)
	if fault != nil {
		return nil, nil, fault
	}
	s.Table = t
	if fault := s.readHeader(o); fault != nil {
		return nil, nil, fault
	}
	var fields []column // a column is several, if rules spell its name in several ways
	var names []string
	var types []reflect.Type
	for _, c := range s.columns {
		spellings := s.spellings(c, o)
		c.kind = cmp.Or(c.kind, kindInRow(o.Type, spellings[0]))
		columnType, fault := s.typeColumn(c)
		if fault != nil {
			return nil, nil, fault
		}
		for _, c.name = range spellings {
			fields, names, types = append(fields, c), append(names, c.name), append(types, columnType)
		}
	}
	if len(fields) > maxFields {
		return nil, nil, s.header.faultf("a table may hold %d columns at most", maxFields)
	}
	var cells []datum
	for i := range s.rows {
		row := &s.rows[i]
		row.key = row.items[fields[0].index].text
		if row.key == "" {
			return nil, nil, row.faultf("the first cell is the row's key, and it is empty")
		}
		cells, row.items = append(cells[:0], row.items...), row.items[:0]
		for _, c := range fields {
			cells[c.index].key = c.name
			row.items = append(row.items, cells[c.index])
		}
	}
	rows := &datum{kind: objectData, line: s.header.line, column: 1, items: s.rows}
	if o.Type != nil {
		return rows, o.Type, nil
	}
	return rows, reflect.MapOf(leafTypes[textData], recordOf(names, types)), nil
}

// rowFields returns the names of the fields in the rows of a table, if it has such rows.
func rowFields(table reflect.Type) []string {
	if table == nil || table.Kind() != reflect.Map || table.Elem().Kind() != reflect.Struct {
		return nil
	}
	return fieldNames(table.Elem())
}

// kindInRow returns the kind of a field in the rows of a table, or nullData if they have no such field.
func kindInRow(table reflect.Type, name string) dataKind {
	i := slices.Index(rowFields(table), name)
	if i < 0 {
		return nullData
	}
	t := table.Elem().Field(i).Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return kindOfType(t)
}

func readSheet(text string) (*sheet, *Fault) {
	separator, text := findSeparator(text)
	s := &sheet{separator: separator}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	at := func(line, column int) datum { return datum{line: int32(line), column: int32(column)} }
	for cells := 0; ; {
		record, err := reader.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			if bad.StartLine != bad.Line {
				bad.Line, bad.Column = bad.StartLine, 1
			}
			return nil, new(at(bad.Line, bad.Column)).faultf("not valid CSV: %v", bad.Err)
		} else if errors.Is(err, io.EOF) {
			break
		}
		if !slices.ContainsFunc(record, func(cell string) bool { return trimCell(cell) != "" }) {
			continue
		}
		row := at(reader.FieldPos(0))
		cells += len(record)
		if len(record) > maxFields || cells > maxValues {
			return nil, row.faultf("a table may hold %d columns and %d values at most", maxFields, maxValues)
		}
		row.kind, row.items = objectData, make([]datum, len(record))
		for i, cell := range record {
			row.items[i] = at(reader.FieldPos(i))
			row.items[i].text = trimCell(cell)
		}
		s.rows = append(s.rows, row)
	}
	if len(s.rows) == 0 {
		return nil, (&datum{line: 1, column: 1}).faultf("the file is empty")
	}
	s.header, s.rows = s.rows[0], s.rows[1:]
	return s, nil
}

// trimCell takes off spaces, and the invisible ones that pasted text brings.
func trimCell(cell string) string {
	return strings.TrimSpace(strings.Trim(strings.TrimSpace(cell), "\u200b\ufeff"))
}

// findSeparator takes the separator from Excel's "sep=" line, which it blanks,
// or else finds the commonest outside quotes in the first line that has any.
func findSeparator(text string) (separator rune, rest string) {
	const separators = ",;\t|"
	if hint, ok := strings.CutPrefix(text, "sep="); ok && len(hint) > 1 && strings.Contains(separators, hint[:1]) && hint[1] == '\n' {
		return rune(hint[0]), hint[1:]
	}
	counts, quoted := map[rune]int{}, false
	separator = ','
	for _, c := range text {
		switch {
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '\n' && len(counts) > 0:
			return separator, text
		case strings.ContainsRune(separators, c):
			counts[c]++
			if counts[c] > counts[separator] {
				separator = c
			}
		}
	}
	return separator, text
}
