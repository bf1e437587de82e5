package audit

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
)

type verifier struct {
	Verdict
	file     string
	chains   map[string]*chainState
	latest   *chainState   // of the last line with a link
	heads    map[hash]bool // whether each was met
	loose    looseLines
	badPacks map[string]bool
}

type chainState struct {
	Chain
	last hash
	// unsure is set after a fault, since one is enough to say of one place.
	unsure bool
	// awaited is the lines that were skipped, with the fault that said so: they may turn up later.
	awaited []skip
}

type skip struct {
	from, to int64
	fault    int // in Faults
}

// looseLines are the lines without a link since the last that had one.
type looseLines struct {
	sum             hash
	first           int // its number in the file
	old, unreadable int // of format 1, and the rest
	unended         bool
}

func (v *verifier) fault(line int, kind, format string, args ...any) {
	v.FaultCount++
	if len(v.Faults) < maxFaults {
		v.Faults = append(v.Faults, Fault{v.file, line, kind, fmt.Sprintf(format, args...)})
	}
}

func (v *verifier) follow(c *checked) {
	switch {
	case !c.linked:
		v.loose.add(c)
	case !c.sound:
		v.fault(c.number, Edited, "the line doesn't have the hash that it states")
		v.loose = (looseLines{})
		if v.latest != nil { // what it says of its place can't be trusted either
			v.latest.unsure = true
		}
	default:
		v.followLink(c)
	}
	if c.gap != nil && c.sound {
		v.Lost, v.Refused = v.Lost+c.gap.Lost, v.Refused+c.gap.Refused
	}
	v.noteReplay(c)
}

func (l *looseLines) add(c *checked) {
	if l.first == 0 {
		l.first = c.number
	}
	l.sum, l.unended = l.sum.then(c.sum), c.unended
	if c.unreadable == nil && c.format == 1 {
		l.old++
	} else {
		l.unreadable++
	}
}

// followLink holds a sound line to the one before it in its chain.
func (v *verifier) followLink(c *checked) {
	loose, s := v.loose, v.chains[c.chain]
	v.loose = looseLines{}
	v.Chained++
	if s == nil {
		s = &chainState{Chain: Chain{ID: c.chain, First: c.seq, Last: c.seq - 1}}
		v.chains[c.chain] = s
		if c.seq > 1 {
			s.last = c.prev // on trust: older files may have been deleted
		}
		if c.seq > 1 && !c.first && loose.first == 0 && v.FaultCount == 0 {
			v.skipped(s, skip{from: 1, to: c.seq - 1}, c.number, "the lines that began this file are missing")
		}
	}
	if _, given := v.heads[c.hash]; given {
		v.heads[c.hash], s.Vouched = true, max(s.Vouched, c.seq)
	}
	switch {
	case c.seq <= s.Last:
		v.late(s, c)
		return
	case c.seq == s.Last+1 && c.prev == (&tip{last: link{hash: s.last}, loose: loose.sum}).prev():
		v.Torn, v.Unchained = v.Torn+loose.unreadable, v.Unchained+loose.old
	case s.unsure:
	case c.seq > s.Last+1 && loose.first > 0:
		v.fault(loose.first, Edited, "line %d of the chain belongs here, and this one has no link", s.Last+1)
	case c.seq > s.Last+1:
		v.skipped(s, skip{from: s.Last + 1, to: c.seq - 1}, c.number, missing(s.Last+1, c))
	case loose.first > 0:
		v.fault(loose.first, Added, "the line is no part of the chain")
	default:
		v.fault(c.number, Edited, "the line doesn't follow from the one before it: one of them was rewritten, hash and all")
	}
	s.Last, s.last, s.unsure, v.latest = c.seq, c.hash, false, s
}

func missing(from int64, c *checked) string {
	says := fmt.Sprintf("lines %d to %d of the chain are missing before this one", from, c.seq-1)
	if from == c.seq-1 {
		says = fmt.Sprintf("line %d of the chain is missing before this one", from)
	}
	if c.number == 1 {
		says += "; a file that was not given, or logrotate's copytruncate, can cause this too"
	}
	return says
}

func (v *verifier) skipped(s *chainState, gap skip, line int, says string) {
	gap.fault = len(v.Faults)
	if gap.fault < maxFaults {
		s.awaited = append(s.awaited, gap)
	}
	v.fault(line, Removed, "%s", says)
}

// late tells of a line whose place in the chain has passed.
func (v *verifier) late(s *chainState, c *checked) {
	i := slices.IndexFunc(s.awaited, func(gap skip) bool { return gap.from <= c.seq && c.seq <= gap.to })
	if i < 0 {
		v.fault(c.number, Added, "line %d of the chain has come already", c.seq)
		return
	}
	if f := &v.Faults[s.awaited[i].fault]; f.Kind == Removed {
		f.Kind, f.Says = Moved, fmt.Sprintf("line %d of the chain belongs before this one, and is at %s:%d", c.seq, v.file, c.number)
	}
}

// endFile tells of the loose lines that end a file, which no link takes in.
func (v *verifier) endFile() {
	switch l := v.loose; {
	case l.first == 0:
	case v.Chained == 0 && l.old > 0: // from before there were chains
		v.Torn, v.Unchained = v.Torn+l.unreadable, v.Unchained+l.old
	case l.old == 0 && l.unended:
		v.Torn += l.unreadable
	default:
		v.fault(l.first, Added, "the line is no part of a chain")
	}
	v.loose = looseLines{}
}

func (v *verifier) holdToHeads() {
	v.file = ""
	met := 0
	for _, h := range slices.SortedFunc(maps.Keys(v.heads), func(a, b hash) int { return bytes.Compare(a[:], b[:]) }) {
		if v.heads[h] {
			met++
		} else {
			v.fault(0, HeadFault, "no line has the head %s: the log's end was cut off or rewritten, or that line's file was not given", h)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(v.chains)) {
		s := v.chains[id]
		s.Head = s.last.String()
		v.Chains = append(v.Chains, s.Chain)
		if s.Vouched == 0 && met > 0 && met == len(v.heads) {
			v.fault(0, HeadFault, "none of the heads is of the chain %s", id)
		}
	}
	if v.Chained == 0 && v.FaultCount == 0 {
		v.fault(0, Unchecked, "no line is chained, so no edit would show")
	}
}
