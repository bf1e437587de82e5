package packtest

import (
	"encoding/xml"
	"fmt"
	"strings"

	"signalbox/rules"
)

// A Result is the outcome of one test or conformance case.
type Result struct {
	Suite       string      `json:"suite"`
	Name        string      `json:"name"`
	At          string      `json:"at,omitempty"`
	Path        string      `json:"path,omitempty"` // of the test's file, if that is on disk
	Line        int         `json:"line,omitzero"`
	Differences Differences `json:"differences,omitempty"` // none if it passed
	Skipped     string      `json:"skipped,omitempty"`     // why it was not run

	Case *Case `json:"-"` // set for a pack's test that failed
}

// Results is the outcomes of a run, with those of each suite together.
type Results []Result

// Count returns how many cases passed, failed and were skipped.
func (rs Results) Count() (passed, failed, skipped int) {
	for _, r := range rs {
		if len(r.Differences) > 0 {
			failed++
		} else if r.Skipped != "" {
			skipped++
		}
	}
	return len(rs) - failed - skipped, failed, skipped
}

// Suites splits the results by suite.
func (rs Results) Suites() (suites []Results) {
	for from, i := 0, 1; i <= len(rs); i++ {
		if i == len(rs) || rs[i].Suite != rs[from].Suite {
			suites = append(suites, rs[from:i])
			from = i
		}
	}
	return suites
}

// Summary counts the results in one line.
func (rs Results) Summary() string {
	passed, failed, skipped := rs.Count()
	if skipped > 0 {
		return fmt.Sprintf("%d passed, %d failed, %d skipped", passed, failed, skipped)
	}
	return fmt.Sprintf("%d passed, %d failed", passed, failed)
}

// Failures shows each case that failed, with its differences.
func (rs Results) Failures() string {
	var b strings.Builder
	for _, r := range rs {
		if len(r.Differences) == 0 {
			continue
		}
		b.WriteString(rules.Printable(fmt.Sprintf("FAIL %s (%s)", r.Name, r.At)) + "\n")
		for _, difference := range r.Differences {
			b.WriteString("  " + rules.Printable(difference) + "\n")
		}
	}
	return b.String()
}

// JUnit encodes the results as JUnit XML.
func (rs Results) JUnit() ([]byte, error) {
	type note struct {
		Message string `xml:"message,attr"`
		Text    string `xml:",chardata"`
	}
	type testCase struct {
		Name    string `xml:"name,attr"`
		Class   string `xml:"classname,attr"`
		Failure *note  `xml:"failure"`
		Skipped *note  `xml:"skipped"`
	}
	type suite struct {
		Name     string     `xml:"name,attr"`
		Tests    int        `xml:"tests,attr"`
		Failures int        `xml:"failures,attr"`
		Skipped  int        `xml:"skipped,attr"`
		Cases    []testCase `xml:"testcase"`
	}
	var document struct {
		XMLName xml.Name `xml:"testsuites"`
		Suites  []suite  `xml:"testsuite"`
	}
	for _, results := range rs.Suites() {
		s := suite{Name: results[0].Suite, Tests: len(results)}
		_, s.Failures, s.Skipped = results.Count()
		for _, r := range results {
			c := testCase{Name: r.Name, Class: r.Suite}
			if len(r.Differences) > 0 {
				c.Failure = &note{r.Differences[0], r.At + "\n" + strings.Join(r.Differences, "\n")}
			} else if r.Skipped != "" {
				c.Skipped = &note{Message: r.Skipped}
			}
			s.Cases = append(s.Cases, c)
		}
		document.Suites = append(document.Suites, s)
	}
	data, err := xml.MarshalIndent(document, "", "  ")
	return fmt.Appendf(nil, "%s%s\n", xml.Header, data), err
}
