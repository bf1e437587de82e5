package table

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// The ways in which spreadsheets write numbers. They are compiled when a table needs them.
var (
	plainNumber = lazyRegexp(`^-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	commaNumber = lazyRegexp(`^-?\d+,\d+$`)
	// 1,234 and 1.234 are each a thousand times larger in one country than in another.
	eitherWay = lazyRegexp(`^-?[1-9]\d{0,2}[.,]\d{3}$`)
	formatted = lazyRegexp(`^[-+−(]?\p{Sc}? ?\d[\d.,' \x{a0}\x{202f}]*[%\p{Sc})-]?$`)
)

const thousandsOrDecimals = "%v could have thousands or decimals; write it with no separator, or with a fourth decimal place"

// typeColumn gives each cell of a column its kind, and returns the column's type. An empty cell is null.
func (s *sheet) typeColumn(c column) (reflect.Type, *Fault) {
	cells := make([]*datum, len(s.rows))
	for i := range s.rows {
		cells[i] = &s.rows[i].items[c.index]
		if c.kind == nullData && isCode(cells[i].text) {
			c.kind = textData
		}
	}
	nullable := false
	for _, cell := range cells {
		switch {
		case cell.text == "":
			nullable = true
		case c.kind == textData:
			cell.kind = textData
		default:
			if fault := s.readCell(cell); fault != nil {
				return nil, fault
			}
		}
	}
	s.readThousands(c, cells)
	if c.kind != nullData && c.kind < listData {
		if nullable {
			return reflect.PointerTo(leafTypes[c.kind]), nil
		}
		return leafTypes[c.kind], nil
	}
	t, mixed := typeOf(cells)
	if mixed != nil {
		mixed.Message += "; leave an unknown value empty, write numbers plainly, or head the column " + strconv.Quote(c.name+":string")
	}
	return t, mixed
}

// isCode reports whether a cell holds digits that a number would not keep, such as 007.
func isCode(text string) bool {
	if len(text) < 2 || !isDigits(text) {
		return false
	}
	_, err := strconv.ParseInt(text, 10, 64)
	return text[0] == '0' || err != nil
}

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(c rune) bool { return c < '0' || c > '9' })
}

func (s *sheet) readCell(cell *datum) *Fault {
	text := cell.text
	switch first := text[0]; {
	case strings.EqualFold(text, "true") || strings.EqualFold(text, "false"):
		cell.kind = boolData
	case first >= 'A' && first <= 'z':
		cell.kind = textData
	case isDigits(strings.TrimPrefix(text, "-")):
		cell.kind = intData
		if _, err := strconv.ParseInt(text, 10, 64); err != nil {
			cell.kind = doubleData
		}
	case (s.separator == ';' || strings.Contains(text, ",")) && eitherWay().MatchString(text):
		return cell.faultf(thousandsOrDecimals, cell)
	case plainNumber().MatchString(text):
		cell.kind = doubleData
	case s.separator != ',' && commaNumber().MatchString(text):
		cell.kind = doubleData
	case formatted().MatchString(text) && strings.Count(text, ".") < 2: // but not 10.0.0.1
		return cell.faultf("%v is a number with formatting; save it as a plain one, such as 1234.5, or end the column's heading with :string", cell)
	default:
		cell.kind = textData
	}
	return nil
}

// readThousands settles each number such as 4.000 in a file separated by tabs or bars,
// which may be from any country. The column's other numbers tell, or else the file's.
func (s *sheet) readThousands(c column, cells []*datum) {
	if s.separator == ',' || c.kind == textData {
		return
	}
	unclear := slices.DeleteFunc(slices.Clone(cells), func(cell *datum) bool {
		return cell.kind != doubleData || !eitherWay().MatchString(cell.text)
	})
	if len(unclear) == 0 {
		return
	}
	comma, point := s.decimalMarks(c)
	if !comma && !point {
		comma, point = s.decimalMarks(s.columns...)
	}
	switch {
	case comma == point:
		s.noteAmbiguity(unclear[0].faultf(thousandsOrDecimals, unclear[0]))
	case comma:
		for _, cell := range unclear {
			cell.text = strings.Replace(cell.text, ".", "", 1) + ",0"
		}
		s.Reread = true
	}
}

// decimalMarks reports which marks some columns use in numbers that can be read in only one way.
func (s *sheet) decimalMarks(columns ...column) (comma, point bool) {
	for _, c := range columns {
		for _, row := range s.rows {
			if text := row.items[c.index].text; c.kind != textData && strings.ContainsAny(text, ".,") && !eitherWay().MatchString(text) {
				comma, point = comma || commaNumber().MatchString(text), point || plainNumber().MatchString(text)
			}
		}
	}
	return comma, point
}
