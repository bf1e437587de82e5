// Package text finds what a person wrote in a message, and counts it. It
// removes the wrappers of an agent's harness, sets code, logs, paths and quoted
// strings apart, and matches a pack's word lists in one pass over the rest.
//
// It knows no words of its own: they all come from the pack.
package text

import "slices"

// Counts holds the matches of each word list, in the order of
// [Vocabulary.Lists]. It is nil when nothing matched.
type Counts []int32

// Of returns the count of one list.
func (c Counts) Of(list int) int {
	if list < len(c) {
		return int(c[list])
	}
	return 0
}

// A Message is the facts about something that was said.
type Message struct {
	Text string `json:"text" doc:"The words as written, less wrappers. A pack that reads this can't be replayed from a log without full capture."`

	Language string `json:"language" is:"public" doc:"Which of the pack's languages it is in; empty if it has no text, or the pack declares none."`

	Length    int `json:"length" doc:"Words of prose, scaled by the language's wordPercent. Two Chinese characters count as one word."`
	Foreign   int `json:"foreign" doc:"Words of prose in a script that the pack has no words in."`
	Unknown   int `json:"unknown" doc:"Words of prose that the pack doesn't know, in any script. The assistant's are not counted."`
	Subjects  int `json:"subjects" doc:"Distinct words and names that are neither filler nor negated, up to 256."`
	Clauses   int `json:"clauses" doc:"Stretches of prose between punctuation marks."`
	Questions int `json:"questions" doc:"Clauses that end in a question mark."`
	Items     int `json:"items" doc:"Lines that start with a bullet or a list number."`
	Numbers   int `json:"numbers" doc:"Numbers in the prose, such as 30s and 1.2.3."`

	Paths       int `json:"paths" doc:"File paths, file names, dotted names and URLs."`
	Names       int `json:"names" doc:"Identifiers, flags and inline code."`
	Quotes      int `json:"quotes" doc:"Quoted strings."`
	PastedLines int `json:"pastedLines" doc:"Lines of fenced code, indented code and logs."`
	Wrappers    int `json:"wrappers" doc:"Harness wrappers that were removed."`
	Attachments int `json:"attachments" doc:"Parts that HiRoute could not pass on, such as images."`

	Words   Counts `json:"words" names:"lists" doc:"Matches of each word list in the prose, unless negated."`
	Negated Counts `json:"negated" names:"lists" doc:"Matches in the prose that a negation governs."`
	Quoted  Counts `json:"quoted" names:"lists" doc:"Matches within paths, names and quoted strings."`
	Pasted  Counts `json:"pasted" names:"lists" doc:"Matches within pasted code and logs."`

	Signals Sums `json:"signals" names:"signals" doc:"What its terms add up to in each signal; 0 if it has no text, or is the assistant's."`

	about, values Set
}

// About returns its subjects.
func (m *Message) About() Set { return m.about }

// Values returns the numbers in its prose, less their units.
func (m *Message) Values() Set { return m.values }

// A Set holds hashes in order: of word stems and pairs of Chinese characters, or of numbers.
type Set []uint32

// maxSet is how many of them are kept: the first ones.
const maxSet = 256

// Has reports whether a hash is in the set.
func (t Set) Has(hash uint32) bool {
	_, found := slices.BinarySearch(t, hash)
	return found
}

func (t Set) with(hash uint32) Set {
	if len(t) == maxSet {
		return t
	}
	i, found := slices.BinarySearch(t, hash)
	if found {
		return t
	}
	if t == nil {
		t = make(Set, 0, 16)
	}
	return slices.Insert(t, i, hash)
}
