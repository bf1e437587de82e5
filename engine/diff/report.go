package diff

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"signalbox/engine"
	"signalbox/engine/lines"
)

const maxExamples = 3

// A Report sums up a comparison. Its size doesn't grow with the number of requests.
type Report struct {
	Old      string   `json:"old"` // digests
	New      string   `json:"new"`
	Compared int      `json:"compared"`
	Changed  int      `json:"changed"`
	Invalid  int      `json:"invalid"` // of those compared: refused by both
	Groups   []*Group `json:"groups"`

	// NotReplayable counts the log records that were left out, and Why gives the reasons.
	NotReplayable int            `json:"notReplayable"`
	Why           map[string]int `json:"whyNotReplayable,omitempty"`

	groups map[string]*Group
}

// A Group is the changes that have one transition and the same rules responsible.
type Group struct {
	Transition string    `json:"transition"`
	Rules      []string  `json:"rules"`
	Count      int       `json:"count"`
	Examples   []Example `json:"examples"`
}

// An Example is one request of a group.
type Example struct {
	Request string `json:"request"` // its name, or its file and line
	Before  string `json:"before"`
	After   string `json:"after"`
}

// A Differ compares two packs.
type Differ struct {
	Old, New *engine.Engine
	// Progress, if set, is called now and then during Read.
	Progress func(*Report)

	report Report
}

// Add compares the packs on one request.
func (d *Differ) Add(name string, request engine.Request) {
	d.compare(&d.report, request, func() string { return name })
}

// Read compares the packs on each line of r, on every core. A line that decode
// fails on is counted as not replayable.
func (d *Differ) Read(name string, r io.Reader, limit int, decode func(line []byte) (engine.Request, error)) error {
	return lines.Map(r, limit, func(part *Report, line lines.Line) {
		request, err := engine.Request{}, errTooLong
		if !line.TooLong {
			request, err = decode(line.Data)
		}
		if err != nil {
			part.skip(err.Error(), 1)
			return
		}
		d.compare(part, request, func() string { return fmt.Sprintf("%s:%d", name, line.Number) })
	}, func(part *Report) error {
		if d.report.merge(part); d.Progress != nil {
			d.Progress(&d.report)
		}
		return nil
	})
}

var errTooLong = errors.New("the line is past the size limit")

func (d *Differ) compare(into *Report, request engine.Request, name func() string) {
	if into.Compared++; request.Problems != nil {
		into.Invalid++
	} else if change := Compare(d.Old.Answer(request), d.New.Answer(request)); change != nil {
		into.add(&Group{change.Transition, change.Rules, 1, []Example{{name(), change.Before, change.After}}})
	}
}

// Report returns what has been found, with the commonest transitions first.
func (d *Differ) Report() *Report {
	r := &d.report
	r.Old, r.New = d.Old.Digest(), d.New.Digest()
	totals := r.transitions()
	slices.SortStableFunc(r.Groups, func(a, b *Group) int {
		return cmp.Or(totals[b.Transition]-totals[a.Transition], strings.Compare(a.Transition, b.Transition), b.Count-a.Count)
	})
	return r
}

func (r *Report) transitions() map[string]int {
	totals := map[string]int{}
	for _, g := range r.Groups {
		totals[g.Transition] += g.Count
	}
	return totals
}

func (r *Report) add(g *Group) {
	r.Changed += g.Count
	key := g.Transition + "\n" + strings.Join(g.Rules, " ")
	if known := r.groups[key]; known != nil {
		known.Count += g.Count
		known.Examples = append(known.Examples, g.Examples[:min(len(g.Examples), maxExamples-len(known.Examples))]...)
		return
	}
	if r.groups == nil {
		r.groups = map[string]*Group{}
	}
	r.groups[key], r.Groups = g, append(r.Groups, g)
}

func (r *Report) skip(why string, count int) {
	if r.Why == nil {
		r.Why = map[string]int{}
	}
	r.Why[why] += count
	r.NotReplayable += count
}

func (r *Report) merge(part *Report) {
	r.Compared += part.Compared
	r.Invalid += part.Invalid
	for _, g := range part.Groups {
		r.add(g)
	}
	for why, count := range part.Why {
		r.skip(why, count)
	}
}
