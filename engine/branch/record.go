package branch

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"signalbox/engine/contract"
	"signalbox/engine/internal/schema"
	"signalbox/engine/internal/wire"
	"signalbox/engine/text"
)

func newDecider(v *text.Vocabulary) *Decider {
	d := &Decider{Vocabulary: v}
	facts := d.Facts()
	d.record = schema.Of(facts.Type, facts.Names).Logged().Pick(slices.Concat(said, []string{"wire"})...)
	d.names = fmt.Sprint(facts.Names)
	return d
}

func (c *turnCase) Record(b []byte) contract.Record {
	return contract.Record{Facts: c.decider.record.AppendJSON(b, reflect.ValueOf(c.facts).Elem()), Words: c.decider.Vocabulary.Fingerprint}
}

// A logged is a request from a log. Its facts are read by the names of a pack's
// lists, and so only once for packs that have the same ones.
type logged struct {
	contract.Record

	mu      sync.Mutex
	names   string
	facts   Facts
	missing []string
	err     error
}

func (*logged) Contract() contract.Name { return Name }

// Restore implements contract.Contract.
func (Contract) Restore(record contract.Record) (contract.Request, error) {
	return &logged{Record: record}, nil
}

// answerFacts are those that the answer itself is made of, whatever the rules read.
var answerFacts = strings.Fields("offer offer.categories offer.default stage stage.present stage.partial stage.category wire wire.shape wire.twoGroups wire.tiers")

func (d *Decider) restore(r *logged) (contract.Case, error) {
	stale, all := d.Vocabulary.Stale(r.Words)
	if all {
		return nil, contract.ErrWordsChanged
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.names != d.names {
		r.names, r.facts, r.err = d.names, Facts{}, nil
		problems := wire.Read(r.Facts, func(reader *wire.Reader) { r.missing = d.record.DecodeLogged(reader, reflect.ValueOf(&r.facts).Elem()) })
		if problems != nil || slices.ContainsFunc(r.missing, func(path string) bool { return slices.Contains(answerFacts, path) }) {
			r.err = contract.ErrNoFacts
		}
	}
	if r.err != nil {
		return nil, r.err
	}
	return &turnCase{decider: d, request: r, facts: new(r.facts), gaps: &contract.Gaps{Missing: r.missing, Stale: stale}}, nil
}
