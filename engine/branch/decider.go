package branch

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	"signalbox/engine/contract"
	"signalbox/engine/internal/schema"
	"signalbox/engine/text"
	"signalbox/rules"
)

// A Decider chooses branches under the words of a pack.
type Decider struct {
	compiled func() (*text.Vocabulary, rules.Problems)
	sets     map[string][]string // the names of the lists and of the signals

	// The facts that a log holds. Few requests have a pair, so the rest leave it out.
	record, pairRecord *schema.Type
	names              string // sets, which give those facts their places
}

func newDecider(pack *rules.Pack) (d *Decider, problems rules.Problems) {
	words := pack.ReadWords()
	d = &Decider{
		compiled: sync.OnceValues(func() (*text.Vocabulary, rules.Problems) { return text.Compile(words) }),
		sets:     map[string][]string{"lists": words.ListNames(), "signals": words.SignalNames()},
	}
	if pack.Embedded() {
		go d.Vocabulary() // its words are sound, so its rules are compiled meanwhile
	} else {
		_, problems = d.compiled()
	}
	d.pairRecord = schema.Of(reflect.TypeFor[Facts](), d.sets).Logged().Pick(slices.Concat(said, []string{"wire", "pair"})...)
	d.record = d.pairRecord.Pick(slices.Concat(said, []string{"wire"})...)
	d.names = fmt.Sprint(d.sets)
	return d, problems
}

// Vocabulary returns the pack's words, compiled.
func (d *Decider) Vocabulary() *text.Vocabulary {
	v, _ := d.compiled()
	return v
}

// Facts implements contract.Decider.
func (d *Decider) Facts() contract.Facts {
	return contract.Facts{Type: reflect.TypeFor[Facts](), Names: d.sets}
}

// Open implements contract.Decider.
func (d *Decider) Open(r contract.Request) (contract.Case, error) {
	conversation, whole := r.(*Conversation)
	if !whole {
		return d.restore(r.(*logged))
	}
	if problems := conversation.Validate(); problems != nil {
		return nil, problems
	}
	return &Case{decider: d, request: r, facts: conversation.describeOnce(d.Vocabulary())}, nil
}

// Under implements contract.Decider. A baseline's final rules read by its own words, and the rest by the pack's.
func (d *Decider) Under(contract.Decider) contract.Decider { return d }
