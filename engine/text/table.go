package text

import (
	"math/bits"
	"slices"
)

// A table gives a number for each of some 64-bit keys, none of which is 0.
// Every word of a message is looked up several times, by a key that is a hash
// already: a map would hash it again, and touch twice the memory.
type table struct {
	entries []entry // a power of two, of which at most three in four are used
	used    int
}

type entry struct {
	key   uint64
	value int32
}

// reset empties the table and makes room for some keys, in time proportional to those.
func (t *table) reset(keys int) {
	size := 1 << bits.Len(uint(keys+keys/3+1))
	t.entries, t.used = slices.Grow(t.entries[:0], size)[:size], 0
	clear(t.entries)
}

// find returns the key's entry, or the empty one where it would go.
func (t *table) find(key uint64) *entry {
	const scatter = 0x9e3779b97f4a7c15 // the keys of edges are no hashes
	last := uint64(len(t.entries) - 1)
	for i := key * scatter >> 32; ; i++ {
		if e := &t.entries[i&last]; e.key == key || e.key == 0 {
			return e
		}
	}
}

// get returns the key's number, or 0.
func (t *table) get(key uint64) int32 { return t.find(key).value }

// number returns the key's place among those that were added, from 1, and whether it has only now been added.
func (t *table) number(key uint64) (n int32, added bool) {
	e := t.place(key)
	if added = e.value == 0; added {
		e.value = int32(t.used)
	}
	return e.value, added
}

// place returns the key's entry, which it adds with the number 0 if there is none. It is valid until the next is added.
func (t *table) place(key uint64) *entry {
	if 4*t.used >= 3*len(t.entries)-4 {
		t.grow()
	}
	e := t.find(key)
	if e.key == 0 {
		e.key = key
		t.used++
	}
	return e
}

func (t *table) grow() {
	old := t.entries
	t.entries = nil
	t.reset(len(old))
	for _, e := range old {
		if e.key != 0 {
			t.place(e.key).value = e.value
		}
	}
}
