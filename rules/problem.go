package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/width"
)

// Pos is a place in a file of a pack. Columns count characters.
type Pos struct {
	File         *File
	Line, Column int
}

// String returns "file:line".
func (p Pos) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// Problem returns a problem at this place. Of a file that lies outside the pack it tells
// only the place, since whoever made the link may have no right to read the file.
func (p Pos) Problem(message string) Problem {
	if p.File.outside {
		message = "there is a fault here, and no more is shown, since this is a link to a file outside the pack; put a copy in its place to see more"
	}
	return p.describe(message)
}

func (p Pos) describe(message string) Problem {
	problem := Problem{File: p.File.String(), Path: p.File.Path, Line: p.Line, Column: p.Column, Message: message}
	if lines := p.File.lines(); !p.File.outside && p.Line >= 1 && p.Line <= len(lines) {
		problem.Source = strings.ToValidUTF8(lines[p.Line-1], "\uFFFD")
	}
	return problem
}

// Within returns the place of the character at an offset of the value. YAML
// may have quoted, folded or indented the value, so it pairs the visible
// characters of the value with those of the source.
func (t Text) Within(offset int) Pos {
	value := []rune(t.Value)
	offset = min(max(offset, 0), len(value)-1)
	wanted := slices.DeleteFunc(value[:offset+1], unicode.IsSpace)
	lines := t.At.File.lines()
	for at := t.At; at.Line <= len(lines) && len(wanted) > 0; at.Line, at.Column = at.Line+1, 1 {
		line := []rune(lines[at.Line-1])
		for ; at.Column <= len(line); at.Column++ {
			c := line[at.Column-1]
			if at == t.At && c == '*' {
				return t.At // an alias: the text is elsewhere
			}
			if at == t.At && (c == '|' || c == '>') {
				break // a block starts on the next line
			}
			if c == wanted[0] {
				wanted = wanted[1:]
				if len(wanted) == 0 {
					return at
				}
			}
		}
	}
	return t.At
}

// A Problem is one fault in a pack.
type Problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
	Source  string `json:"source"`         // the line at fault
	Path    string `json:"path,omitempty"` // of the file, if it was read from a folder
}

// String returns the place and the message, then the source line over a caret.
func (p Problem) String() string {
	if p.Line == 0 {
		return Printable(p.File + ": " + p.Message)
	}
	head := Printable(fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, p.Message))
	if strings.TrimSpace(p.Source) == "" {
		return head
	}
	const context = 100 // characters shown on each side of the caret
	line := []rune(Printable(p.Source))
	at := min(max(p.Column-1, 0), len(line))
	from := max(at-context, 0)
	indent := 0
	for _, c := range line[from:at] {
		indent++
		if kind := width.LookupRune(c).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			indent++
		}
	}
	return fmt.Sprintf("%s\n  | %s\n  | %s^", head, string(line[from:min(at+context, len(line))]), strings.Repeat(" ", indent))
}

// Problems is every fault in a pack. It is an error.
type Problems []Problem

// Err returns the problems sorted by place and without repeats, or nil if there are none.
func (ps Problems) Err() error {
	if len(ps) == 0 {
		return nil
	}
	sorted := slices.SortedStableFunc(slices.Values(ps), func(a, b Problem) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	return Problems(slices.Compact(sorted))
}

func (ps Problems) Error() string {
	parts := make([]string, len(ps))
	for i, p := range ps {
		parts[i] = p.String()
	}
	return strings.Join(parts, "\n")
}

// Printable puts a space in the place of each control character, so that
// users' text stays one line of plain text on a terminal.
func Printable(s string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) || unicode.Is(unicode.Bidi_Control, c) {
			return ' '
		}
		return c
	}, s)
}

// DidYouMean returns a hint, to append to a message, that names the known
// word nearest to a wrong one. It is empty when none is near.
func DidYouMean(wrong string, known []string) string {
	length := utf8.RuneCountInString(wrong)
	best, least := "", max(length/3, min(length/2, 2))+1
	for _, word := range known {
		if gap := utf8.RuneCountInString(word) - length; gap >= least || -gap >= least {
			continue
		}
		if d := levenshtein.ComputeDistance(strings.ToLower(wrong), strings.ToLower(word)); d < least {
			best, least = word, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}
