package text

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// method changes whenever this package, or the facts that branch derives with
// it, would count the same text differently.
const method = 3

// A fingerprint is a hash of all that every number depends on, a dot, and then a
// short hash of each list and each signal. These are their lengths, in characters.
const (
	commonLength = 8
	ownLength    = 4
)

// OfferLists stands, among stale names, for all the lists by which an offer is
// read: those with the role topic, regular or primary.
const OfferLists = "(offer)"

// Fingerprint is equal for two vocabularies only if they count alike.
// [Vocabulary.Stale] tells from it where they differ.
func (v *Vocabulary) Fingerprint() string { return v.fingerprint() }

// Stale compares the vocabulary with the one that had a fingerprint. It returns
// the lists and signals whose numbers that one could have given otherwise, or
// all if that holds of any fact about text.
func (v *Vocabulary) Stale(logged string) (names map[string]bool, all bool) {
	if logged == v.Fingerprint() {
		return nil, false
	}
	common, own, apart := strings.Cut(logged, ".")
	if !apart {
		return nil, logged != v.wholeFingerprint()
	}
	ourCommon, ourOwn, _ := strings.Cut(v.Fingerprint(), ".")
	if common != ourCommon {
		return nil, true
	}
	theirs := map[string]bool{}
	for ; len(own) >= ownLength; own = own[ownLength:] {
		theirs[own[:ownLength]] = true
	}
	names = map[string]bool{}
	for i, name := range slices.Concat(v.Names(), v.SignalNames(), []string{OfferLists}) {
		if !theirs[ourOwn[i*ownLength:][:ownLength]] {
			names[name] = true
		}
	}
	return names, false
}

func (v *Vocabulary) takeFingerprint() string {
	common := fmt.Appendf(nil, "%d %d %v %q %q", method, v.words.NegationReach, v.describeWrappers(), v.words.Pasted, v.languages[0].lexicon().scriptNames())
	common = v.appendForms(common)
	for _, word := range v.words.Typos {
		common = strconv.AppendQuote(common, word.Value)
	}
	for _, l := range v.words.Languages {
		common = fmt.Appendf(common, "\n%s %q %q %q %v %t", l.Name.Value, l.Scripts, l.Letters, l.Known, l.WordPercent, l.HasPhrases())
	}
	var own string
	var described, offer []byte
	lists := map[string]string{}
	for _, list := range v.words.AllLists() {
		described = fmt.Appendln(described[:0], list.Name.Value, list.Role, len(list.Match))
		for _, phrase := range slices.Concat(list.Match, list.Except) {
			described = append(append(described, phrase.Value...), 0)
		}
		if slices.Contains(grammarRoles, list.Role) {
			common = append(common, described...)
		} else if list.Role != "" {
			offer = append(offer, described...)
		}
		lists[list.Name.Value] = shortHash(described, ownLength)
		own += lists[list.Name.Value]
	}
	for _, s := range v.Signals {
		described = append(described[:0], s.Name...)
		for _, w := range s.AllWeights() {
			described = append(append(described, w.Language...), '\n')
			described = binary.BigEndian.AppendUint64(append(described, w.Term...), math.Float64bits(w.Weight))
			if list, found := listOf(w.Term); found {
				described = append(described, lists[list]...)
			}
		}
		own += shortHash(described, ownLength)
	}
	return shortHash(common, commonLength) + "." + own + shortHash(offer, ownLength)
}

// takeWholeFingerprint gives the fingerprint that logs of format 1 hold: one
// hash of all the words. A pack with signals had none.
func (v *Vocabulary) takeWholeFingerprint() string {
	const methodThen = 2
	var wrappers []string
	for _, w := range v.words.Wrappers {
		wrappers = append(wrappers, fmt.Sprintf("rules.Wrapper{Open:%q, Close:%q, Keep:%t}", w.Open, w.Close, w.Keep))
	}
	printed := "[]rules.Wrapper{" + strings.Join(wrappers, ", ") + "}"
	if wrappers == nil {
		printed = "[]rules.Wrapper(nil)"
	}
	b := fmt.Appendf(nil, "%d %d %s %q", methodThen, v.words.NegationReach, printed, v.words.Pasted)
	for _, list := range v.Lists {
		b = fmt.Appendf(b, "\n%s %s %d", list.Name.Value, list.Role, len(list.Match))
		for _, phrase := range slices.Concat(list.Match, list.Except) {
			b = fmt.Appendf(b, " %q", phrase.Value)
		}
	}
	b = v.appendForms(b)
	for _, s := range v.Signals {
		b = append(b, s.Name...)
	}
	b = append(b, strings.Join(v.words.LanguageNames(), " ")...)
	sum := sha256.Sum256(b)
	return fmt.Sprintf("%x", sum[:12])
}

// describeWrappers spells a wrapper that uses no later key as every release has.
func (v *Vocabulary) describeWrappers() (all []string) {
	for _, w := range v.words.Wrappers {
		described := fmt.Sprintf("{%s %s %t %s %s %t}", w.Open, w.Close, w.Keep, w.At, w.With, w.Next)
		if w.Paragraph {
			described += "paragraph"
		}
		all = append(all, described)
	}
	return all
}

func (v *Vocabulary) appendForms(b []byte) []byte {
	for _, form := range v.words.Forms {
		b = fmt.Appendf(b, "\n%q %q", form.Word.Value, form.Spellings)
	}
	return b
}

func shortHash(b []byte, length int) string {
	sum := sha256.Sum256(b)
	return base64.RawURLEncoding.EncodeToString(sum[:])[:length]
}
