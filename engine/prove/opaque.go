package prove

import (
	"crypto/sha256"
	"fmt"
	"strconv"

	"signalbox/engine/prove/internal/smt"
)

// What can't be translated is a function that the solver knows nothing of. It is
// named by its text and by the constants among its inputs, and takes the rest of
// them as arguments. So it is the same in both packs where its text and inputs are.

// A funcInfo is what is known of such a function. The solver is told only what it turns out to need.
type funcInfo struct {
	// about names it for people. It is empty if a proof never fails for want of knowing it.
	about string
	// evaluate gives its value for some constants, or nil. It is nil if it never can.
	evaluate func(args []*smt.Term) *smt.Term
	// lemma, if it is set, says more than one value, where the solver guessed wrong. The guess is nil if it is no constant.
	lemma func(call *smt.Term, args []*smt.Term, guess *smt.Term) lemma
	// hints are the texts among its constant inputs, from which its arguments may be guessed.
	hints []string
	// isSent says that its value is some text of the request, which an example may make up.
	isSent bool

	substring *substring // if it is one
	// follows gives its value for any text in which a search succeeds, or nil if that depends on the text.
	follows func(substring) *smt.Term
	// shortest and longest bound the length of any text that passes it, where they are not 0.
	shortest, longest int
}

// A lemma is a fact about a call, and the arguments for which that settles its value.
type lemma struct{ where, fact *smt.Term }

// A signature splits some arguments into a key for their constant parts, and the terms that vary.
type signature struct {
	key   []byte
	terms []*smt.Term
	texts []string
}

func signatureOf(values ...value) *signature {
	f := new(signature)
	for _, v := range values {
		f.add(v)
	}
	return f
}

func (f *signature) add(v value) {
	f.key = append(f.key, byte(v.kind))
	f.addTerm(v.null)
	f.addTerm(v.term)
	if v.collection == nil {
		return
	}
	if v.signature == nil {
		v.signature = v.contentSignature()
	}
	f.key, f.terms, f.texts = append(f.key, v.signature.key...), append(f.terms, v.signature.terms...), append(f.texts, v.signature.texts...)
}

// maxHints is how many of a collection's texts are kept as hints.
const maxHints = 8

func (c *collection) contentSignature() *signature {
	f := &signature{key: strconv.AppendBool(nil, c.unordered)}
	if c.entries == nil {
		f.addTerm(c.identity)
	} else {
		for _, e := range c.entries() {
			f.addTerm(e.present)
			f.add(e.key)
			f.add(e.value)
		}
	}
	digest := sha256.Sum256(f.key)
	return &signature{digest[:], f.terms, f.texts[:min(len(f.texts), maxHints)]}
}

func (f *signature) addTerm(t *smt.Term) {
	switch {
	case t == nil:
		f.key = append(f.key, '-')
	case !t.IsConstant():
		f.key, f.terms = append(f.key, '?', byte(t.Sort)), append(f.terms, t)
	case t.Sort == smt.Text:
		f.key, f.texts = strconv.AppendQuote(f.key, t.Text()), append(f.texts, t.Text())
	default:
		f.key = append(append(append(f.key, '#'), t.Number().RatString()...), ';')
	}
}

// function returns the one with a name, and gives it its meaning if it is new.
func (t *translator) function(name string, result smt.Sort, m *funcInfo) *smt.Func {
	if t.functions[name] == nil {
		t.functions[name] = t.NewFunc(result)
		t.funcInfos[t.functions[name]] = m
	}
	return t.functions[name]
}

func (l language) apply(k kind, name string, f *signature, m *funcInfo) value {
	return leaf(k, l.Call(l.function(fmt.Sprintf("%s %d %q %s", l.name, k, name, f.key), sorts[k], m), f.terms...))
}

// unknown returns a value of some kind, of which nothing is known but that its name and inputs decide it.
func (l language) unknown(k kind, name, about string, inputs ...value) value {
	return l.apply(k, name, signatureOf(inputs...), &funcInfo{about: about})
}

// someItem returns a text of the request that a name and some inputs single out. An example may make it up.
func (l language) someItem(name, about string, inputs ...value) *smt.Term {
	return l.apply(text, "item: "+name, signatureOf(inputs...), &funcInfo{about: about, isSent: true}).term
}

// mayErr is unknown for what may also be an error.
func (l language) mayErr(k kind, name, about string, inputs ...value) result {
	return result{l.unknown(k, name, about, inputs...), l.unknown(boolean, "errs: "+name, about, inputs...).term}
}

// identity returns a term that is the same for two values only if they are.
func (l language) identity(v value) *smt.Term {
	if v.kind == opaque {
		return v.term
	}
	return l.unknown(opaque, "itself", "a value whose type depends on the request", v).term
}
