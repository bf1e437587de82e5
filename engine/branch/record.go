package branch

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"signalbox/engine/contract"
	"signalbox/engine/internal/schema"
	"signalbox/engine/internal/wire"
	"signalbox/engine/text"
)

// Record implements contract.Case.
func (c *Case) Record(b []byte) contract.Record {
	record := c.decider.record
	if c.facts.Pair.present {
		record = c.decider.pairRecord
	}
	return contract.Record{Facts: record.AppendJSON(b, reflect.ValueOf(c.facts).Elem()), Words: c.decider.Vocabulary().Fingerprint}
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

// Restore makes a request of what a log kept. It is checked when a Decider opens it.
func Restore(record contract.Record) contract.Request { return &logged{Record: record} }

// answerFacts are those that the answer itself is made of, whatever the rules read.
var answerFacts = strings.Fields("offer offer.categories offer.default stage stage.present stage.partial stage.category wire wire.shape wire.twoGroups wire.tiers")

func (d *Decider) restore(r *logged) (contract.Case, error) {
	stale, all := d.Vocabulary().Stale(r.Words)
	if all {
		return nil, contract.ErrWordsChanged
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.names != d.names {
		r.names, r.err = d.names, r.decode(d.pairRecord)
	}
	if r.err != nil {
		return nil, r.err
	}
	if stale[text.OfferLists] && (len(r.facts.Offer.Categories) > 1 || r.facts.Pair.present) {
		return nil, contract.ErrWordsChanged
	}
	return &Case{decider: d, request: r, facts: new(r.facts), gaps: &contract.Gaps{Missing: r.missing, Stale: stale}}, nil
}

func (r *logged) decode(record *schema.Type) error {
	r.facts = Facts{}
	problems := wire.Read(r.Facts, func(reader *wire.Reader) { r.missing = record.DecodeLogged(reader, reflect.ValueOf(&r.facts).Elem()) })
	if problems != nil || slices.ContainsFunc(r.missing, func(path string) bool { return slices.Contains(answerFacts, path) }) {
		return contract.ErrNoFacts
	}
	r.facts.Pair.present = !slices.Contains(r.missing, "pair")
	r.missing = slices.DeleteFunc(r.missing, func(path string) bool { return path == "pair" })
	return nil
}
