package estimate

import (
	"cmp"
	"hash/crc32"
	"slices"
	"strings"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/codec/history"
	"signalbox/engine/inspect"
	"signalbox/rules"
)

// maxQuoted is how many characters of a message a Sample quotes.
const maxQuoted = 160

// A Sample is one turn, and where it would have gone.
type Sample struct {
	Group      string  `json:"group"`
	Difficulty float64 `json:"difficulty"`
	Text       string  `json:"text"` // the start of the message, on one line, with no control characters
	Reason     string  `json:"reason"`

	rank uint32 // a hash of the text, so that the same history gives the same samples
}

func newSample(e *engine.Engine, turn *history.Turn, a *branch.Answer) Sample {
	said := inspect.Vocabulary(e).Unwrap(turn.Texts)
	text := []rune(strings.Join(strings.Fields(string(said[:min(len(said), 16*maxQuoted)])), " "))
	if len(text) > maxQuoted {
		text = append(text[:maxQuoted-1], '…')
	}
	return Sample{Group: a.Group, Difficulty: a.Difficulty, Text: rules.Printable(string(text)), Reason: a.Reason, rank: crc32.ChecksumIEEE(said)}
}

// samples holds each group's turns of the lowest rank, in order. A message that was sent many times is there once.
type samples [groups][]Sample

func (s *samples) add(g group, sample Sample, most int) {
	switch i, found := slices.BinarySearchFunc(s[g], sample, func(a, b Sample) int { return cmp.Compare(a.rank, b.rank) }); {
	case !found && i < most && sample.Text != "":
		s[g] = slices.Insert(s[g], i, sample)[:min(len(s[g])+1, most)]
	case found && cmp.Or(cmp.Compare(sample.Difficulty, s[g][i].Difficulty), cmp.Compare(sample.Reason, s[g][i].Reason)) < 0:
		s[g][i] = sample // so the order in which conversations end doesn't matter
	}
}

// pick returns up to n, half of them from each group where there are enough.
func (s *samples) pick(n int) []Sample {
	cheap := min(len(s[regular]), max(n-n/2, n-len(s[primary])))
	return slices.Concat(s[regular][:cheap], s[primary][:min(len(s[primary]), n-cheap)])
}
