package audit

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

type chainState struct {
	Chain
	// broken is set from a fault until the next intact line, so that one edit is reported once.
	broken bool
	// missing is the lines that were skipped. They may turn up later, and were then moved.
	missing []missingLines
}

type missingLines struct {
	from, to int64
	fault    int // the one in Faults that says so
}

// unlinkedLines are the lines without a link since the last that had one.
type unlinkedLines struct {
	sum       string
	first     int // its number in the file
	old, torn int // those of format 1, and those that can't be read
	stray     int // the number of the first that no writer can have left: it is whole, and should have a link
	unended   bool
}

func (l *unlinkedLines) add(c *checked) {
	if l.first == 0 {
		l.first = c.number
	}
	l.sum, l.unended = hashPair(l.sum, c.sum), c.unended
	switch {
	case c.err == nil:
		l.old++
	case !errors.Is(c.err, ErrUnlinked):
		l.torn++
	case l.stray == 0:
		l.stray = c.number
	}
}

// countUnlinked counts unlinked lines that lie where a writer can have left them.
func (v *verifier) countUnlinked(l unlinkedLines) {
	v.Torn, v.Unchained = v.Torn+l.torn, v.Unchained+l.old
	if l.stray > 0 {
		v.fault(l.stray, Added, "the line is a whole record, and has no link")
	}
}

func (v *verifier) follow(c *checked) {
	switch {
	case !c.linked():
		v.loose.add(c)
	case !c.intact:
		v.fault(c.number, Edited, "the line doesn't have the hash that it states")
		v.loose = unlinkedLines{}
		if v.latest != nil { // what it says of its place can't be trusted either
			v.latest.broken = true
		}
	default:
		v.followLink(c)
	}
}

// followLink checks an intact line against the one before it in its chain.
func (v *verifier) followLink(c *checked) {
	s, loose := v.chainOf(c), v.loose
	v.loose = unlinkedLines{}
	v.Chained++
	if _, given := v.heads[c.Hash]; given {
		v.heads[c.Hash], s.Vouched = true, max(s.Vouched, c.Seq)
	}
	expected := tip{last: Link{Hash: s.Head}, loose: loose.sum}
	switch {
	case c.Seq <= s.Last:
		v.outOfOrder(s, c)
		return
	case c.Seq == s.Last+1 && c.Prev == expected.prev():
		v.countUnlinked(loose)
	case s.broken:
	case c.Seq > s.Last+1 && loose.first > 0:
		v.fault(loose.first, Edited, "line %d of the chain belongs here, and this one has no link", s.Last+1)
	case c.Seq > s.Last+1:
		v.skipped(s, s.Last+1, c, describeMissing(s.Last+1, c))
	case loose.first > 0:
		v.fault(loose.first, Added, "the line is no part of the chain")
	default:
		v.fault(c.number, Edited, "the line doesn't follow from the one before it: one of them was rewritten, hash and all")
	}
	s.Last, s.Head, s.broken, v.latest = c.Seq, c.Hash, false, s
}

// chainOf returns a line's chain. One that starts late is taken on trust, since older files may have been pruned.
func (v *verifier) chainOf(c *checked) *chainState {
	s := v.chains[c.Chain]
	if s != nil {
		return s
	}
	s = &chainState{Chain: Chain{ID: c.Chain, First: c.Seq, Last: c.Seq - 1}}
	v.chains[c.Chain] = s
	if c.Seq > 1 {
		s.Head = c.Prev
	}
	if c.Seq > 1 && !c.First && v.loose.first == 0 && v.FaultCount == 0 {
		v.skipped(s, 1, c, "the lines that began this file are missing")
	}
	return s
}

func describeMissing(from int64, c *checked) string {
	says := fmt.Sprintf("lines %d to %d of the chain are missing before this one", from, c.Seq-1)
	if from == c.Seq-1 {
		says = fmt.Sprintf("line %d of the chain is missing before this one", from)
	}
	if c.number == 1 {
		says += "; a file that was not given, or logrotate's copytruncate, can cause this too"
	}
	return says
}

// skipped reports the lines that are missing before c.
func (v *verifier) skipped(s *chainState, from int64, c *checked, says string) {
	if len(v.Faults) < maxFaults {
		s.missing = append(s.missing, missingLines{from, c.Seq - 1, len(v.Faults)})
	}
	v.fault(c.number, Removed, "%s", says)
}

// outOfOrder reports a line whose number in the chain has been passed already.
func (v *verifier) outOfOrder(s *chainState, c *checked) {
	i := slices.IndexFunc(s.missing, func(m missingLines) bool { return m.from <= c.Seq && c.Seq <= m.to })
	if i < 0 {
		v.fault(c.number, Added, "line %d of the chain has come already", c.Seq)
		return
	}
	if f := &v.Faults[s.missing[i].fault]; f.Kind == Removed {
		f.Kind, f.Says = Moved, fmt.Sprintf("line %d of the chain belongs before this one, and is at %s:%d", c.Seq, v.file, c.number)
	}
}

// startFile first reports the unlinked lines that end the last file, which no later link covers.
func (v *verifier) startFile(name string) {
	l := v.loose
	beforeChains, crashed := v.Chained == 0 && l.old > 0, l.old == 0 && l.unended
	if beforeChains || crashed {
		v.countUnlinked(l)
	} else if l.first > 0 {
		v.fault(l.first, Added, "the line is no part of a chain")
	}
	v.file, v.loose = name, unlinkedLines{}
}

func (v *verifier) checkHeads() {
	allMet := len(v.heads) > 0
	for _, head := range slices.Sorted(maps.Keys(v.heads)) {
		if !v.heads[head] {
			allMet = false
			v.fault(0, HeadFault, "no line has the head %s: the log's end was cut off or rewritten, or that line's file was not given", head)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(v.chains)) {
		c := v.chains[id].Chain
		v.Chains = append(v.Chains, c)
		upTo := max(c.Vouched, c.First-1)
		v.Coverage = Coverage{v.Vouched + upTo - (c.First - 1), v.Unvouched + c.Last - upTo, v.NotGiven + c.First - 1}
		if c.Vouched == 0 && allMet {
			v.fault(0, HeadFault, "none of the heads is of the chain %s", id)
		}
	}
	if v.Chained == 0 && v.FaultCount == 0 {
		v.fault(0, Unchecked, "no line is chained, so no edit would show")
	}
}
