package console

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"signalbox/server/audit"
)

const pageSize = 25

// A filter picks decisions from a log.
type filter struct {
	tags     []tag // a decision must have them all
	from, to int64 // in Unix milliseconds; to is left out
	before   int64 // the list starts above this line
}

func parseFilter(query url.Values) (f filter, err error) {
	for _, kind := range []string{outcomeTag, holdTag, ruleTag, shadowTag, packTag} {
		for _, name := range query[kind] {
			f.tags = append(f.tags, tag{kind, name})
		}
	}
	f.from, f.to, f.before = math.MinInt64, math.MaxInt64, math.MaxInt64
	for name, number := range map[string]*int64{"from": &f.from, "to": &f.to, "before": &f.before} {
		if query.Has(name) {
			if *number, err = strconv.ParseInt(query.Get(name), 10, 64); err != nil {
				return f, fmt.Errorf("%s: expected a whole number", name)
			}
		}
	}
	return f, nil
}

// match returns the indexes of the rows that pass a filter.
func (x *index) match(f filter) (rows []int) {
	var wanted []uint32
	for _, t := range f.tags {
		id := slices.Index(x.tags, t)
		if id < 0 {
			return nil
		}
		wanted = append(wanted, uint32(id))
	}
	for i, r := range x.rows {
		lacks := func(id uint32) bool { return !slices.Contains(x.tagsOf(i), id) }
		if r.time >= f.from && r.time < f.to && !slices.ContainsFunc(wanted, lacks) {
			rows = append(rows, i)
		}
	}
	return rows
}

// A selection is the charts and one page of the decisions that pass a filter.
type selection struct {
	Log      logStatus          `json:"log"`
	Matched  int                `json:"matched"`
	Timeline timeline           `json:"timeline"`
	Counts   map[string][]count `json:"counts"`  // by the kind of tag, commonest first
	Unfired  []string           `json:"unfired"` // the pack's rules that fired nowhere in the log
	Page     []logged           `json:"page"`    // newest first
	Newer    int                `json:"newer"`   // how many come before the page
}

type count struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// A logged is a decision as the log has it, less its facts.
type logged struct {
	Line uint32 `json:"line"`
	audit.Head
}

func (c *Console) selectDecisions(r *http.Request) (*selection, error) {
	f, err := parseFilter(r.URL.Query())
	if err != nil {
		return nil, err
	}
	x := c.log.current()
	rows := x.match(f)
	s := &selection{Log: x.status(), Matched: len(rows), Timeline: x.timeline(rows), Counts: x.count(rows)}
	if e := c.folder.read().engine; e != nil {
		for _, rule := range e.Pack().Rules {
			if !slices.Contains(x.tags, tag{ruleTag, rule.ID}) {
				s.Unfired = append(s.Unfired, rule.ID)
			}
		}
	}
	end, _ := slices.BinarySearchFunc(rows, f.before, func(i int, line int64) int { return cmp.Compare(int64(x.rows[i].line), line) })
	s.Newer = len(rows) - end
	for _, i := range slices.Backward(rows[max(end-pageSize, 0):end]) {
		// A row whose file has gone is left out, and the follower will soon say so.
		if head, _, err := x.read(x.rows[i]); err == nil {
			s.Page = append(s.Page, head)
		}
	}
	return s, nil
}

func (x *index) count(rows []int) map[string][]count {
	totals := make([]int, len(x.tags))
	for _, i := range rows {
		for _, id := range x.tagsOf(i) {
			totals[id]++
		}
	}
	counts := map[string][]count{}
	for id, t := range x.tags {
		if totals[id] > 0 {
			counts[t.kind] = append(counts[t.kind], count{t.name, totals[id]})
		}
	}
	for _, list := range counts {
		slices.SortFunc(list, func(a, b count) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.Name, b.Name)) })
	}
	return counts
}
