package report

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"signalbox/engine/diff"
	"signalbox/rules"
)

// Text spells the report for a terminal.
func (r *Report) Text() string {
	var p textPage
	r.write(&p)
	return strings.TrimSuffix(p.String(), "\n")
}

// Markdown spells the report for a page or a pull request.
func (r *Report) Markdown() string {
	var p markdownPage
	r.write(&p)
	return strings.TrimSuffix(p.String(), "\n")
}

const textWidth = 100

type textPage struct{ strings.Builder }

func (p *textPage) name(text string) string { return rules.Printable(text) }

func (p *textPage) heading(text string) {
	fmt.Fprintf(&p.Builder, "%s\n%s\n\n", text, strings.Repeat("-", len(text)))
}

func (p *textPage) paragraph(text string) {
	column := 0
	for word := range strings.FieldsSeq(text) {
		if column > 0 && column+1+len(word) > textWidth {
			column = 0
			p.WriteString("\n")
		} else if column > 0 {
			word = " " + word
		}
		column += len(word)
		p.WriteString(word)
	}
	p.WriteString("\n\n")
}

func (p *textPage) table(header []string, rows [][]string) {
	if rows == nil {
		return
	}
	rows = append([][]string{header}, rows...)
	last := len(header) - 1
	widths := make([]int, last)
	for _, row := range rows {
		for i, cell := range row[:last] {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for _, row := range rows {
		line := fmt.Sprintf("%-*s", widths[0], row[0])
		for i := 1; i < last; i++ {
			line += fmt.Sprintf("  %*s", widths[i], row[i])
		}
		fmt.Fprintln(&p.Builder, strings.TrimRight(line+"  "+row[last], " "))
	}
	p.WriteString("\n")
}

type markdownPage struct{ strings.Builder }

func (p *markdownPage) name(text string) string { return diff.Code(text) }
func (p *markdownPage) heading(text string)     { fmt.Fprintf(&p.Builder, "### %s\n\n", text) }
func (p *markdownPage) paragraph(text string)   { fmt.Fprintf(&p.Builder, "%s\n\n", text) }

func (p *markdownPage) table(header []string, rows [][]string) {
	if rows == nil {
		return
	}
	fmt.Fprintf(&p.Builder, "| %s |\n| --- |%s --- |\n", strings.Join(header, " | "), strings.Repeat(" ---: |", len(header)-2))
	for _, row := range rows {
		fmt.Fprintf(&p.Builder, "| %s |\n", strings.Join(row, " | "))
	}
	p.WriteString("\n")
}
