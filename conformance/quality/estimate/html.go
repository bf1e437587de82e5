package estimate

import (
	_ "embed"
	"fmt"
	"html"
	"strings"
)

//go:embed page.css
var style string

const pageHead = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>What routing would have saved</title>
`

// A page is HTML while it is written. Package html/template would keep the linker from
// dropping unused methods, and so add 6 MB to the binary.
type page struct{ strings.Builder }

// add writes a line of markup, with every value escaped.
func (p *page) add(markup string, values ...any) {
	for i, value := range values {
		values[i] = html.EscapeString(fmt.Sprint(value))
	}
	fmt.Fprintf(&p.Builder, markup+"\n", values...)
}

// HTML gives the report as one page, which has no scripts and loads nothing.
func (r *Report) HTML() string {
	var p page
	s := r.summary()
	p.WriteString(pageHead + "<style>\n" + style + "</style>\n<h1>What routing would have saved</h1>\n")
	p.add(`<p class="quiet">%v</p><p class="verdict">%v</p>`, s.scope, s.verdict)
	for _, note := range s.notes {
		p.add(`<p class="quiet">%v</p>`, note)
	}
	p.table(s.savings, "figures")
	p.table(s.groups, "figures")
	p.add(`<div class="charts">`)
	for _, c := range r.charts() {
		p.chart(c)
	}
	p.add(`</div>`)
	p.table(s.thresholds, "figures")
	if r.Samples != nil {
		samples := table{"Sample turns", [][]string{{"Group", "Difficulty", "Message", "Why"}}}
		for _, sample := range r.Samples {
			samples.rows = append(samples.rows, []string{sample.Group, fmt.Sprintf("%.2f", sample.Difficulty), sample.Text, sample.Reason})
		}
		p.table(samples, "samples")
	}
	return p.String()
}

func (p *page) table(t table, class string) {
	if t.rows == nil {
		return
	}
	p.add(`<h2>%v</h2><div class="scroll"><table class="%v">`, t.title, class)
	markup := `<th scope="col">%v</th>`
	for _, row := range t.rows {
		p.add(`<tr>`)
		for _, cell := range row {
			p.add(markup, cell)
		}
		markup = `<td>%v</td>`
	}
	p.add(`</table></div>`)
}
