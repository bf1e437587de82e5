// Package report sums up decision logs: what was held or denied and why, where
// turns went and how they fared there, and what the judge was asked.
package report

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"
)

// A Report is the sum of some decisions. A part that none of them bears on is nil.
type Report struct {
	Decisions int       `json:"decisions"`
	From      time.Time `json:"from,omitzero"`
	To        time.Time `json:"to,omitzero"`

	Unreadable int   `json:"unreadable"` // lines, which have no time and so count in any period
	Lost       int64 `json:"lost"`       // lines that the service could not write
	Refused    int64 `json:"refused"`    // decisions that it did not give, since it could not log them
	// Remarks tell of files that were passed over as copies, or could not be read to their end.
	Remarks []string `json:"remarks"`

	Routing  *Routing `json:"routing,omitempty"`
	Launches *Routing `json:"launches,omitempty"` // in which held means denied
	Branch   *Branch  `json:"branch,omitempty"`
	Judge    *Judge   `json:"judge,omitempty"`
	Shadow   []Share  `json:"shadow"` // disagreements by transition, of the main pack's decisions
	Packs    []Pack   `json:"packs"`
}

// A Share is a count out of a whole.
type Share struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
	Of    int    `json:"of"`
	// Sampled says that the whole is a sample of the decisions. Only then are
	// people shown Low and High, which are Wilson's 95% interval.
	Sampled bool    `json:"sampled,omitzero"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
}

// Routing sums up routing decisions, or launches: all of them, and by pack and context.
type Routing struct {
	Slice
	Outcomes []Share `json:"outcomes"`
	Packs    []Slice `json:"packs"`
	Contexts []Slice `json:"contexts"` // named NAME=VALUE
}

// A Slice is some of those decisions.
type Slice struct {
	Name      string  `json:"name,omitempty"`
	Decisions int     `json:"decisions"`
	Held      Share   `json:"held"`
	Warned    Share   `json:"warned"`
	Holds     []Share `json:"holds"`    // by reason
	Warnings  []Share `json:"warnings"` // by reason
}

// Branch sums up the turns of conversations.
type Branch struct {
	Turns      int     `json:"turns"`
	Outcomes   []Share `json:"outcomes"`
	Categories []Share `json:"categories"` // named CATEGORY/GROUP
	// Changes are the turns that left the group which ran their stage: all of them, and then from each group.
	Changes []Share `json:"changes"`
	Stages  []Stage `json:"stages"`
	// Difficulty is the turns whose difficulty is at least each Name.
	Difficulty []Share     `json:"difficulty"`
	Thresholds *Thresholds `json:"thresholds,omitempty"`
}

// A Stage tells how the stages that one group ran were scored at the next turn.
type Stage struct {
	Group    string `json:"group"`
	Unscored int    `json:"unscored"` // there was no evidence either way
	Badly    Share  `json:"badly"`    // of those that were scored
}

// Judge sums up the turns that were put to the judge.
type Judge struct {
	Asked     []Share `json:"asked"`           // of all turns, by why
	Results   []Share `json:"results"`         // of those asked
	Disagreed []Share `json:"disagreed"`       // of those answered, by why they were asked
	Delay     *Delay  `json:"delay,omitempty"` // of the calls that were made
}

// A Delay is in whole milliseconds, rounded up.
type Delay struct {
	Median int `json:"median"`
	P95    int `json:"p95"`
	Max    int `json:"max"`
}

// A Pack is the decisions of one pack, through all its revisions.
type Pack struct {
	Name      string `json:"name"`
	ServedAs  string `json:"servedAs"` // its name in the log, which is empty for the main pack
	Digest    string `json:"digest"`   // of its latest decision
	Decisions int    `json:"decisions"`
	// NeverFired is those rules of that digest, in the contracts that it was asked, which fired in none of the decisions.
	NeverFired []string `json:"neverFired"`
	Unknown    string   `json:"unknown,omitempty"` // why its rules can't be told, if they can't
}

func share(name string, count, of int) Share {
	if of == 0 {
		return Share{Name: name, High: 1}
	}
	low, high := Wilson(float64(count)/float64(of), float64(of))
	return Share{name, count, of, false, math.Round(low*1e6) / 1e6, math.Round(high*1e6) / 1e6}
}

// Wilson returns Wilson's 95% interval for a share p of n independent draws.
func Wilson(p, n float64) (low, high float64) {
	const z = 1.96
	centre, reach, scale := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n)), 1+z*z/n
	return max(0, (centre-reach)/scale), min(1, (centre+reach)/scale)
}

// maxNames bounds the names that are counted apart, since callers choose some of them.
const maxNames = 200

// others stands for the names past maxNames.
const others = "(others)"

// bounded returns the name to count under.
func bounded[T any](known map[string]T, name string) string {
	if _, found := known[name]; !found && len(known) >= maxNames {
		return others
	}
	return name
}

type counts map[string]int

func (c *counts) add(names ...string) {
	for _, name := range names {
		if *c == nil {
			*c = counts{}
		}
		(*c)[bounded(*c, name)]++
	}
}

func (c counts) total() (n int) {
	for _, count := range c {
		n += count
	}
	return n
}

// shares lists the counts, largest first.
func (c counts) shares(of int) (shares []Share) {
	for _, name := range slices.Sorted(maps.Keys(c)) {
		shares = append(shares, share(name, c[name], of))
	}
	slices.SortStableFunc(shares, func(a, b Share) int { return cmp.Compare(b.Count, a.Count) })
	return shares
}

// at returns the value of a key, which it makes if need be.
func at[K comparable, V any](m *map[K]*V, key K) *V {
	if *m == nil {
		*m = map[K]*V{}
	}
	v := (*m)[key]
	if v == nil {
		v = new(V)
		(*m)[key] = v
	}
	return v
}
