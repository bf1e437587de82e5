package table

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A column is one that rules can read.
type column struct {
	index int
	name  string
	kind  dataKind // nullData until something tells it
}

var (
	identifier  = lazyRegexp(`^[A-Za-z_][A-Za-z0-9_]*$`)
	notInName   = lazyRegexp(`[^\pL\pN_]+`)
	columnKinds = map[string]dataKind{"string": textData, "int": intData, "double": doubleData, "bool": boolData}
	// usualHeadings are more likely the heading of a list than its first entry.
	usualHeadings = []string{"id", "key", "name", "value", "term", "model", "repository", "repo", "team"}
)

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// IsName reports whether both CEL and Rego can write a name after a dot.
func IsName(name string) bool { return identifier().MatchString(name) }

func filled(cell datum) bool { return cell.text != "" }

// readHeader finds the columns, and holds each row to them. A column with neither a name nor values is left out.
func (s *sheet) readHeader(o Options) *Fault {
	header := s.header.items
	for i := range s.rows {
		row := &s.rows[i]
		shared := min(len(header), len(row.items))
		switch {
		case !slices.ContainsFunc(header[1:], filled) && slices.ContainsFunc(row.items[1:], filled):
			return s.header.faultf("the first row must name the columns, but it has one cell and line %d has more; remove any title above the header", row.line)
		case slices.ContainsFunc(row.items[shared:], filled) || slices.ContainsFunc(header[shared:], filled):
			return row.faultf("the header has %d cells, and this row %d", len(header), len(row.items))
		}
	}
	for i, cell := range header {
		c := column{index: i, name: cell.text}
		if name, kind, ok := strings.Cut(c.name, ":"); ok && columnKinds[strings.ToLower(strings.TrimSpace(kind))] != nullData {
			c.name, c.kind = name, columnKinds[strings.ToLower(strings.TrimSpace(kind))]
		}
		c.name = strings.Trim(notInName().ReplaceAllString(c.name, "_"), "_")
		if c.name != "" || slices.ContainsFunc(s.rows, func(row datum) bool { return i < len(row.items) && filled(row.items[i]) }) {
			s.columns = append(s.columns, c)
		}
	}
	if len(s.columns) == 0 {
		return s.header.faultf("the first row must name the columns")
	}
	if len(s.columns) == 1 {
		if fault := s.readList(o); fault != nil {
			return fault
		}
	}
	s.columns[0].kind = textData
	for n, c := range s.columns {
		switch cell := &header[c.index]; {
		case !IsName(c.name):
			return cell.faultf("the first row names the columns, and %q is no name that a rule can write; use the letters a to z, digits and underscores, and start with a letter", cell.text)
		case slices.ContainsFunc(s.columns[:n], func(other column) bool { return other.name == c.name }):
			return cell.faultf("two columns have the name %q", c.name)
		case n > 0 && s.repeatsHeading(c):
			s.Guess = cell.faultf("the first row is read as the header, though %v is a value further down; if it is a row, put a header above it", cell)
		}
	}
	return nil
}

// readList reads the first line of a file with one column. Unless that is plainly a
// heading, it is an entry too: to lose an entry is worse than to gain a heading.
func (s *sheet) readList(o Options) *Fault {
	c := &s.columns[0]
	first := &s.header.items[c.index]
	isHeading := c.kind != nullData || slices.ContainsFunc(slices.Concat(usualHeadings, strings.Fields(o.Headings)), sameName(c.name))
	switch {
	case isHeading || s.repeatsHeading(*c):
	case len(s.header.items) == 1 && strings.ContainsAny(first.text, " #`"):
		return first.faultf("%v could be a title or an entry; start the list with a heading, such as name, and remove any title", first)
	default:
		s.rows, s.Reread = slices.Insert(s.rows, 0, s.header), true
		s.Guess = first.faultf("the first line, %v, is read as an entry; if it is a heading, end it with :string", first)
	}
	switch inherited := rowFields(o.Type); {
	case len(inherited) > 0:
		c.name = inherited[0]
	case IsName(first.text):
		c.name = first.text
	case !IsName(c.name):
		c.name = "key"
	}
	return nil
}

// repeatsHeading reports whether a column holds its own heading as a value.
func (s *sheet) repeatsHeading(c column) bool {
	return slices.ContainsFunc(s.rows, func(row datum) bool { return row.items[c.index].text == s.header.items[c.index].text })
}

func sameName(name string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(name, other) }
}

// spellings returns the names under which rules read a column: its heading, and that
// in any other letter case that they use. Under an inherited type, they are that type's.
func (s *sheet) spellings(c column, o Options) []string {
	wanted := rowFields(o.Type)
	if o.Type == nil {
		wanted = strings.Fields(o.Fields)
	}
	others := slices.DeleteFunc(slices.Clone(wanted), func(name string) bool {
		return !strings.EqualFold(name, c.name) || slices.ContainsFunc(s.columns, func(other column) bool { return other.name == name })
	})
	if o.Type != nil && len(others) > 0 && !slices.Contains(wanted, c.name) {
		return others
	}
	return append([]string{c.name}, others...)
}
