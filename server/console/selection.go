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

const (
	pageSize  = 25
	maxCounts = 200 // of one kind of tag
)

// A filter picks decisions from a log.
type filter struct {
	tags     []tag // a decision must have them all
	from, to int64 // in Unix milliseconds; to is left out
	find     key   // its id, the caller's or its trace's, unless 0
}

func filterOf(tags ...tag) filter { return filter{tags: tags, from: math.MinInt64, to: math.MaxInt64} }

func parseFilter(query url.Values) (filter, error) {
	f := filterOf()
	f.find = keyOf(query.Get("find"))
	for _, kind := range tagKinds {
		for _, name := range query[kind] {
			f.tags = append(f.tags, tag{kind, name})
		}
	}
	for name, bound := range map[string]*int64{"from": &f.from, "to": &f.to} {
		if query.Has(name) {
			number, err := strconv.ParseInt(query.Get(name), 10, 64)
			if err != nil {
				return f, fmt.Errorf("%s: expected a whole number", name)
			}
			*bound = number
		}
	}
	return f, nil
}

// match returns the decisions that pass a filter, oldest first.
func (x *index) match(f filter) (matched []entry) {
	var wanted []uint32
	for _, t := range f.tags {
		id := slices.Index(x.tags, t)
		if id < 0 {
			return nil
		}
		wanted = append(wanted, uint32(id))
	}
	var shadows map[key]entry
	if slices.ContainsFunc(f.tags, func(t tag) bool { return t.kind == shadowTag }) {
		shadows = x.shadows()
	}
	for e := range x.entries {
		lacks := func(id uint32) bool {
			shadow, disagreed := shadows[e.id]
			return !slices.Contains(e.tags, id) && (!disagreed || shadow.tags[0] != id)
		}
		found := f.find == 0 || f.find == e.id || f.find == e.request || f.find == e.trace
		if found && e.time >= f.from && e.time < f.to && !slices.ContainsFunc(wanted, lacks) {
			matched = append(matched, e)
		}
	}
	return matched
}

// A selection is the charts and one page of the decisions that pass a filter.
type selection struct {
	Log      logStatus          `json:"log"`
	Matched  int                `json:"matched"`
	Timeline timeline           `json:"timeline"`
	Counts   map[string][]count `json:"counts"`  // by the kind of tag, commonest first
	Unfired  []string           `json:"unfired"` // the pack's rules that fired in none of its decisions
	Page     []listed           `json:"page"`    // newest first
	Newer    int                `json:"newer"`   // how many come before the page
	Next     string             `json:"next"`    // the id at the top of the next page, if there is one
}

type count struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// A listed is a decision as the log has it, less its facts.
type listed struct {
	audit.Head
	Disagreement string `json:"disagreement,omitempty"` // a shadow's transition
}

// selectDecisions lists from the id given as top, or else from the newest.
func (w *workbench) selectDecisions(r *http.Request) (*selection, error) {
	f, err := parseFilter(r.URL.Query())
	if err != nil {
		return nil, err
	}
	return consult(w.log, func(x *index) (*selection, error) {
		matched, shadows := x.match(f), x.shadows()
		s := &selection{Log: x.status(), Matched: len(matched), Timeline: x.timeline(matched), Counts: x.count(matched, shadows), Unfired: w.unfired(x)}
		top := keyOf(r.FormValue("top"))
		if i := slices.IndexFunc(matched, func(e entry) bool { return e.id == top }); i >= 0 {
			s.Newer, matched = len(matched)-i-1, matched[:i+1]
		}
		for line, err := range linesOf(matched[max(len(matched)-pageSize-1, 0):]) {
			var head audit.Head
			if err == nil {
				err = audit.ParseHead(line, &head)
			}
			if err != nil {
				return nil, err
			}
			row := listed{Head: head}
			if shadow, ok := shadows[keyOf(head.ID)]; ok {
				row.Disagreement = x.tags[shadow.tags[0]].name
			}
			s.Page = append(s.Page, row)
		}
		slices.Reverse(s.Page)
		if len(s.Page) > pageSize {
			s.Page, s.Next = s.Page[:pageSize], s.Page[pageSize].ID
		}
		return s, nil
	})
}

// takesAll reports whether the console has one unnamed pack, which then stands for each pack of the log.
func (c *Console) takesAll() bool { return len(c.packs) == 1 && c.packs[0].folder.Name == "" }

// own returns the decisions of the workbench's pack that have some tags.
func (w *workbench) own(x *index, tags ...tag) []entry {
	if !w.takesAll() {
		tags = append(tags, tag{packTag, w.folder.Name})
	}
	return x.match(filterOf(tags...))
}

func (w *workbench) unfired(x *index) (ids []string) {
	e := w.folder.read().engine
	if e == nil {
		return nil
	}
	fired := map[string]bool{}
	for id, total := range x.totals(w.own(x), nil) {
		if t := x.tags[id]; total > 0 && t.kind == ruleTag {
			fired[t.name] = true
		}
	}
	for _, rule := range e.Pack().Rules {
		if !fired[rule.ID] {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

// totals returns how many of some decisions have each tag.
func (x *index) totals(entries []entry, shadows map[key]entry) []int {
	totals := make([]int, len(x.tags))
	for _, e := range entries {
		for _, id := range e.tags {
			totals[id]++
		}
		if shadow, ok := shadows[e.id]; ok {
			totals[shadow.tags[0]]++
		}
	}
	return totals
}

func (x *index) count(entries []entry, shadows map[key]entry) map[string][]count {
	counts := map[string][]count{}
	for id, total := range x.totals(entries, shadows) {
		if t := x.tags[id]; total > 0 {
			counts[t.kind] = append(counts[t.kind], count{t.name, total})
		}
	}
	for kind, list := range counts {
		slices.SortFunc(list, func(a, b count) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.Name, b.Name)) })
		counts[kind] = list[:min(len(list), maxCounts)]
	}
	return counts
}
