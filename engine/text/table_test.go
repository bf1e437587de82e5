package text

import (
	"math/rand/v2"
	"testing"
)

func TestTableAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var got table
	for _, room := range []int{0, 1, 5000, 3} {
		got.reset(room)
		want := map[uint64]int32{}
		for range 4000 {
			key := edge(1+random.Int32N(60), random.Int32N(60))
			if got.get(key) != want[key] {
				t.Fatalf("key %x has %d, and should have %d", key, got.get(key), want[key])
			}
			isNew := want[key] == 0
			if isNew {
				want[key] = int32(len(want) + 1)
			}
			if n, added := got.number(key); n != want[key] || added != isNew {
				t.Fatalf("key %x is number %d, added %t; want %d, %t", key, n, added, want[key], isNew)
			}
		}
	}
}
