package rules

import (
	"encoding/csv"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"
)

// A sheet is the cells of a CSV file, trimmed, without its blank rows.
type sheet struct {
	separator rune
	header    datum
	rows      []datum
}

// readCSV reads a table as a map from its first column to its rows. It returns
// the type too: the inherited one, if any, and else what the columns show.
func readCSV(f *File, inherited reflect.Type) (*datum, reflect.Type, *dataFault) {
	s, fault := readSheet(f)
	if fault != nil {
		return nil, nil, fault
	}
	columns, fault := s.columns()
	if fault != nil {
		return nil, nil, fault
	}
	var names []string
	var types []reflect.Type
	for _, c := range columns {
		if kind := kindInRow(inherited, c.name); kind != nullData && c.kind == nullData {
			c.kind = kind
		}
		t, fault := s.typeColumn(c)
		if fault != nil {
			return nil, nil, fault
		}
		names, types = append(names, c.name), append(types, t)
	}
	for i := range s.rows {
		row := &s.rows[i]
		row.key = row.items[columns[0].index].text
		if row.key == "" {
			return nil, nil, row.faultf("the first cell is the row's key, and it is empty")
		}
		for n, c := range columns {
			row.items[n] = row.items[c.index]
			row.items[n].key = c.name
		}
		row.items = row.items[:len(columns)]
	}
	table := &datum{kind: objectData, line: s.header.line, column: 1, items: s.rows}
	if inherited != nil {
		return table, inherited, nil
	}
	return table, reflect.MapOf(leafTypes[textData], recordOf(names, types)), nil
}

// kindInRow returns the kind of a field in the rows of a table, or nullData if they have no such field.
func kindInRow(table reflect.Type, name string) dataKind {
	if table == nil || table.Kind() != reflect.Map || table.Elem().Kind() != reflect.Struct {
		return nullData
	}
	i := slices.Index(fieldNames(table.Elem()), name)
	if i < 0 {
		return nullData
	}
	t := table.Elem().Field(i).Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return kindOfType(t)
}

func readSheet(f *File) (*sheet, *dataFault) {
	separator, text := findSeparator(f.Text)
	s, lines := &sheet{separator: separator}, f.lines()
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	at := func(line, column int) datum {
		source := lines[min(line, len(lines))-1]
		return datum{line: int32(line), column: int32(utf8.RuneCountInString(source[:min(column-1, len(source))]) + 1)}
	}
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
		if len(record) > maxFields || cells > maxDataValues {
			return nil, row.faultf("a table may hold %d columns and %d values at most", maxFields, maxDataValues)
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

// A column is one that rules can read.
type column struct {
	index int
	name  string
	kind  dataKind // nullData until something tells it
}

var (
	notInName   = lazyRegexp(`[^\pL\pN_]+`)
	columnKinds = map[string]dataKind{"string": textData, "int": intData, "double": doubleData, "bool": boolData}
)

// columns reads the header, and holds each row to it. A column with neither a name nor values is left out.
func (s *sheet) columns() (columns []column, fault *dataFault) {
	header := s.header.items
	named := func(cell datum) bool { return cell.text != "" }
	for i := range s.rows {
		row := &s.rows[i]
		beyond := slices.ContainsFunc(row.items[min(len(header), len(row.items)):], named)
		switch {
		case !slices.ContainsFunc(header[1:], named) && slices.ContainsFunc(row.items[1:], named):
			return nil, s.header.faultf("the first row must name the columns, but it has one cell and line %d has more; remove any title above the header", row.line)
		case beyond || slices.ContainsFunc(header[min(len(header), len(row.items)):], named):
			return nil, row.faultf("the header has %d cells, and this row %d", len(header), len(row.items))
		}
	}
	for i := range header {
		cell := &header[i]
		c := column{index: i, name: cell.text}
		if name, kind, ok := strings.Cut(c.name, ":"); ok && columnKinds[strings.TrimSpace(kind)] != nullData {
			c.name, c.kind = name, columnKinds[strings.TrimSpace(kind)]
		}
		if len(header) > 1 { // a lone heading that needs this is more likely the first entry of a bare list
			c.name = strings.Trim(notInName().ReplaceAllString(c.name, "_"), "_")
		}
		if len(columns) == 0 {
			c.kind = textData
		}
		switch {
		case c.name == "" && !slices.ContainsFunc(s.rows, func(row datum) bool { return i < len(row.items) && named(row.items[i]) }):
		case !identifier.MatchString(c.name):
			return nil, cell.faultf("the first row names the columns, and %q is no name that a rule can write; use the letters a to z, digits and underscores, and start with a letter", cell.text)
		case slices.ContainsFunc(columns, func(other column) bool { return other.name == c.name }):
			return nil, cell.faultf("two columns have the name %q", c.name)
		default:
			columns = append(columns, c)
		}
	}
	return columns, nil
}
