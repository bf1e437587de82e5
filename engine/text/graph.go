package text

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// A graph is the phrases in the form that matching walks. Each state holds, side
// by side, all that can happen once a word has led to it, so that the many
// phrases which a common word begins are ruled out with one test each.
type graph struct {
	// The symbols that each spelling reads as. Keying by a 64-bit hash, whose
	// seed no caller knows, leaves the collector no pointers to follow.
	spellings   table // an owner in symbolsRead
	symbolsRead groups[symbol]
	seed        maphash.Seed
	// prefixLengths has a bit for the length, in bytes, of each spelling that may have any ending.
	prefixLengths uint64

	roots  []int32 // the state after each first symbol, or 0
	edges  table
	states []state // and one more, where the last one's ranges end
	hits   []hit
	exits  []exit
}

// A state's hits and exits start at these indexes, and end where the next state's start.
type state struct{ hits, exits int32 }

// An exit is a node from which the next word may lead on.
type exit struct {
	follows symbolSet // the symbols that do
	from    int32
	gap     bool // some words may come between
}

// A symbolSet has a bit for each of its symbols, modulo 256, so it may seem to hold others too.
type symbolSet [4]uint64

// bitOf returns where a symbolSet holds a symbol.
func bitOf(s symbol) (word uint8, bit uint64) { return uint8(s>>6) & 3, 1 << (s & 63) }

func (set *symbolSet) add(s symbol) {
	word, bit := bitOf(s)
	set[word] |= bit
}

func edge(from int32, s symbol) uint64 { return uint64(from)<<32 | uint64(s) }

// next returns the state after a symbol, or 0.
func (g *graph) next(from int32, s symbol) int32 {
	if from == 0 {
		return g.roots[s]
	}
	return g.edges.get(edge(from, s))
}

// symbolsOf returns the symbols that a word of a message reads as, or nil.
func (g *graph) symbolsOf(word []byte) []symbol {
	if i := g.spellings.get(maphash.Bytes(g.seed, word)); i != 0 {
		return g.symbolsRead.of(i)
	}
	return nil
}

// withPrefixes adds, to some symbols, those of each prefix that a word starts with.
func (g *graph) withPrefixes(symbols []symbol, word []byte) []symbol {
	var buffer [64]byte
	for lengths := g.prefixLengths; lengths != 0; lengths &= lengths - 1 {
		n := bits.TrailingZeros64(lengths)
		if n > len(word) {
			break
		}
		symbols = union(symbols, g.symbolsOf(append(append(buffer[:0], word[:n]...), anyEnding...)))
	}
	return symbols
}

// union changes neither of its arguments, and may return one of them.
func union(a, b []symbol) []symbol {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return slices.Concat(a, b)
}

func (g *graph) at(i int32) ([]hit, []exit) {
	s, next := g.states[i], g.states[i+1]
	return g.hits[s.hits:next.hits], g.exits[s.exits:next.exits]
}

// finish returns the graph, without what only building it needed.
func (p *phrases) finish() graph {
	g := p.graph
	g.symbolsRead = group(p.readings, p.spellings.used+1)
	joins, ends := group(p.joins, len(p.nodes)), group(p.ends, len(p.nodes))
	g.states, g.hits, g.exits = make([]state, len(p.nodes)+1), make([]hit, 0, len(p.joins)), make([]exit, 0, len(p.joins)/2+len(p.follows))
	leave := func(from int32, gap bool) {
		if follows := p.nodes[from].follows; follows != 0 {
			g.exits = append(g.exits, exit{p.follows[follows], from, gap})
		}
	}
	for i, n := range p.nodes {
		for _, after := range joins.of(int32(i)) {
			g.hits = append(g.hits, ends.of(after)...)
			leave(p.nodes[after].afterGap, true)
		}
		for _, after := range joins.of(int32(i)) {
			leave(after, false)
		}
		if !n.endsSlot { // no word leads straight to such a node
			leave(int32(i), false)
		}
		g.states[i+1] = state{int32(len(g.hits)), int32(len(g.exits))}
	}
	return g
}

// An owned is a value that belongs to a node or a spelling.
type owned[T comparable] struct {
	owner int32
	value T
}

// groups holds the values of every owner in one slice.
type groups[T comparable] struct {
	bounds []struct{ from, to int32 }
	values []T
}

// group sorts values by owner. Each owner's keep their order, less repeats.
func group[T comparable](all []owned[T], owners int) groups[T] {
	g := groups[T]{make([]struct{ from, to int32 }, owners), make([]T, len(all))}
	for _, o := range all {
		g.bounds[o.owner].to++
	}
	var next int32
	for i, counted := range g.bounds {
		g.bounds[i].from, g.bounds[i].to = next, next
		next += counted.to
	}
	for _, o := range all {
		if b := &g.bounds[o.owner]; !slices.Contains(g.of(o.owner), o.value) {
			g.values[b.to] = o.value
			b.to++
		}
	}
	return g
}

func (g *groups[T]) of(owner int32) []T { return g.values[g.bounds[owner].from:g.bounds[owner].to] }
