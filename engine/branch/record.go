package branch

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/contract"
	"signalbox/engine/internal/schema"
	"signalbox/engine/internal/wire"
	"signalbox/engine/text"
)

// earlierKey ends a record's facts if a final rule read them by other words than
// the pack's. It holds those facts too, by the fingerprint of their words.
const earlierKey = `,"underFinal":{`

// Record implements contract.Case.
func (c *Case) Record(b []byte) contract.Record {
	b, words := c.appendFacts(b), c.decider.Vocabulary().Fingerprint()
	if len(c.earlier) > 0 {
		b = append(b[:len(b)-1], earlierKey...)
		for _, e := range c.earlier {
			b = append(e.appendFacts(append(schema.AppendString(b, e.decider.Vocabulary().Fingerprint()), ':')), ',')
		}
		b = append(schema.CloseJSON(b, '}'), '}')
	}
	return contract.Record{Facts: b, Words: words}
}

func (c *Case) appendFacts(b []byte) []byte {
	record := c.decider.record
	if c.facts.Pair.present {
		record = c.decider.pairRecord
	}
	return record.AppendJSON(b, reflect.ValueOf(c.facts).Elem())
}

// keep notes a final layer's reading of the turn for the record, unless it has one by those words.
func (c *Case) keep(earlier *Case) {
	sameWords := func(other *Case) bool {
		return other.decider.Vocabulary().Fingerprint() == earlier.decider.Vocabulary().Fingerprint()
	}
	if !sameWords(c) && !slices.ContainsFunc(c.earlier, sameWords) {
		c.earlier = append(c.earlier, earlier)
	}
}

// A logged is a request from a log. Its facts are read by the names of a pack's
// lists, and so only once for packs that have the same ones.
type logged struct {
	contract.Record
	// earlier holds the facts as final rules read them, by the fingerprint of their words.
	earlier func() map[string]*logged

	mu      sync.Mutex
	names   string
	facts   Facts
	missing []string
	err     error
}

func (*logged) Contract() contract.Name { return Name }

// Restore implements contract.Contract. The request is checked when a Decider opens it.
func (Contract) Restore(record contract.Record) (contract.Request, error) {
	return &logged{Record: record, earlier: sync.OnceValue(func() map[string]*logged {
		var all struct {
			Earlier map[string]jsontext.Value `json:"underFinal"`
		}
		_ = json.Unmarshal(record.Facts, &all) // the facts are checked when they are decoded
		earlier := map[string]*logged{}
		for words, facts := range all.Earlier {
			earlier[words] = &logged{Record: contract.Record{Facts: facts, Words: words}}
		}
		return earlier
	})}, nil
}

// answerFacts are those that the answer itself is made of, whatever the rules read.
var answerFacts = strings.Fields("offer offer.categories offer.default stage stage.present stage.partial stage.category wire wire.shape wire.twoGroups wire.tiers")

func (d *Decider) restore(request *logged) (contract.Case, error) {
	r := request
	if words := d.Vocabulary().Fingerprint(); words != r.Words {
		r = cmp.Or(request.earlier()[words], request)
	}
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
	return &Case{decider: d, request: request, facts: new(r.facts), unknowns: &contract.Unknowns{Missing: r.missing, Stale: stale}}, nil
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
