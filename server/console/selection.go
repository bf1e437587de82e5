package console

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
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
	without  []tag // and none of these
	from, to int64 // in Unix milliseconds; to is left out
	find     key   // its id, the caller's or its trace's, unless 0
}

func filterOf(tags ...tag) filter { return filter{tags: tags, from: math.MinInt64, to: math.MaxInt64} }

func parseFilter(query url.Values) (filter, error) {
	f := filterOf()
	f.find = keyOf(audit.PastedID(query.Get("find")))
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

// matching yields the decisions that pass a filter, oldest first.
func (x *index) matching(f filter) iter.Seq[entry] {
	// Whether a set has the tags is worked out once, and not for each decision.
	own := slices.DeleteFunc(slices.Clone(f.tags), func(t tag) bool { return t.kind == shadowTag })
	passes := make([]bool, len(x.tagSets))
	for i, set := range x.tagSets {
		has := func(t tag) bool { return slices.ContainsFunc(set, func(id uint32) bool { return x.tags[id] == t }) }
		lacks := func(t tag) bool { return !has(t) }
		passes[i] = !slices.ContainsFunc(own, lacks) && !slices.ContainsFunc(f.without, has)
	}
	var shadows map[key]entry
	if len(own) < len(f.tags) {
		shadows = x.shadows()
		maps.DeleteFunc(shadows, func(_ key, e entry) bool { return !slices.Contains(f.tags, x.tags[x.firstTag(e)]) })
	}
	return func(yield func(entry) bool) {
		for e := range x.entries {
			found := f.find == 0 || f.find == e.id || slices.Contains(e.otherIDs[:], f.find)
			disagreed := shadows == nil || shadows[e.id].row != nil
			if passes[e.tagSet] && found && disagreed && e.time >= f.from && e.time < f.to && !yield(e) {
				return
			}
		}
	}
}

// match returns the decisions that pass a filter, oldest first.
func (x *index) match(f filter) []entry { return slices.Collect(x.matching(f)) }

// A selection is the charts and one page of the decisions that pass a filter.
type selection struct {
	Log      logStatus          `json:"log"`
	Matched  int                `json:"matched"`
	Timeline timeline           `json:"timeline"`
	Counts   map[string][]count `json:"counts"` // by the kind of tag, commonest first
	Unfired  *unfired           `json:"unfired"`
	Page     []listed           `json:"page"`  // newest first
	Newer    int                `json:"newer"` // how many come before the page
	Next     string             `json:"next"`  // the id at the top of the next page, if there is one
}

type count struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// A listed is a decision as the log has it, less its facts.
type listed struct {
	audit.Record
	Disagreement string `json:"disagreement,omitempty"` // a shadow's transition
}

// selectDecisions lists from the id given as top, or else from the newest.
func (w *workbench) selectDecisions(r *http.Request) (*selection, error) {
	f, err := parseFilter(r.URL.Query())
	if err != nil {
		return nil, err
	}
	return consult(w.log, func(x *index) (*selection, error) {
		matched, shadows := x.matching(f), x.shadows()
		s := &selection{Log: x.status(), Timeline: x.timeline(matched), Counts: x.count(matched, shadows), Unfired: w.unfired(x, f)}
		var page []entry // and the top of the next one
		top, pastTop := keyOf(r.FormValue("top")), false
		for e := range matched {
			if s.Matched++; pastTop {
				s.Newer++
				continue
			}
			if len(page) > pageSize {
				page = slices.Delete(page, 0, 1)
			}
			page, pastTop = append(page, e), top != 0 && e.id == top
		}
		records, err := recordsOf(page...)
		for _, record := range slices.Backward(records) {
			row := listed{Record: record.Brief()}
			if shadow, ok := shadows[keyOf(record.ID)]; ok {
				row.Disagreement = x.tags[x.firstTag(shadow)].name
			}
			s.Page = append(s.Page, row)
		}
		if len(s.Page) > pageSize {
			s.Page, s.Next = s.Page[:pageSize], s.Page[pageSize].ID
		}
		return s, err
	})
}

// takesAll reports whether the console has one unnamed pack, which then stands for each pack of the log.
func (c *Console) takesAll() bool { return len(c.packs) == 1 && c.packs[0].folder.Name == "" }

// ownFilter picks the decisions of the workbench's pack that have some tags.
func (w *workbench) ownFilter(tags ...tag) filter {
	if !w.takesAll() {
		tags = append(tags, tag{packTag, w.folder.Name})
	}
	return filterOf(tags...)
}

// own returns the decisions of the workbench's pack that have some tags.
func (w *workbench) own(x *index, tags ...tag) []entry {
	return x.match(w.ownFilter(tags...))
}

// totals returns how many of some decisions have each tag.
func (x *index) totals(entries iter.Seq[entry], shadows map[key]entry) []int {
	bySet, totals := make([]int, len(x.tagSets)), make([]int, len(x.tags))
	for e := range entries {
		bySet[e.tagSet]++
		if shadow, ok := shadows[e.id]; ok {
			bySet[shadow.tagSet]++
		}
	}
	for set, n := range bySet {
		for _, id := range x.tagSets[set] {
			totals[id] += n
		}
	}
	return totals
}

func (x *index) count(entries iter.Seq[entry], shadows map[key]entry) map[string][]count {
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
