package audit

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"

	"signalbox/engine/lines"
)

// A Verdict is what Verify found.
type Verdict struct {
	Faults     []Fault `json:"faults"` // the first few, in the order of the lines
	FaultCount int     `json:"faultCount"`
	Chains     []Chain `json:"chains"`

	Chained   int `json:"chained"`   // lines
	Unchained int `json:"unchained"` // lines of format 1
	Torn      int `json:"torn"`      // lines that a crash or a full disk cut short
	Gap           // what the service counted itself

	Replayed    int            `json:"replayed"`    // decisions that their pack answers alike
	NotReplayed map[string]int `json:"notReplayed"` // by why
}

// A Fault is a sign that a log is not as it was written.
type Fault struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitzero"`
	Kind string `json:"kind"`
	Says string `json:"says"`
}

// The kinds of Fault.
const (
	Edited    = "edited"
	Removed   = "removed"
	Added     = "added"
	Moved     = "moved"
	Answer    = "answer"    // the pack gives another
	PackFault = "pack"      // a kept pack is missing or damaged
	HeadFault = "head"      // a head is not in the log, or a chain has none
	Unchecked = "unchecked" // there is no chain at all
)

// A Chain is the lines of one log that were read.
type Chain struct {
	ID    string `json:"id"`
	First int64  `json:"first"` // more than 1 if older files were not given
	Last  int64  `json:"last"`
	Head  string `json:"head"`
	// Vouched is the last line that one of the given heads vouches for, or 0.
	Vouched int64 `json:"vouched"`
}

const maxFaults = 20

// Verify checks the chains in the files of logs, holds them to heads that were
// kept elsewhere, and replays each decision under its pack from the shelf.
func Verify(names, heads []string, shelf *Shelf) (*Verdict, error) {
	v := &verifier{chains: map[string]*chainState{}, heads: map[hash]bool{}, badPacks: map[string]bool{}}
	v.NotReplayed = map[string]int{}
	for _, text := range heads {
		var h hash
		if !h.parse(bytes.ToLower([]byte(text))) {
			return nil, fmt.Errorf("the head %q is not %d hex digits", text, hexSize)
		}
		v.heads[h] = false
	}
	err := Map(names, func(batch *[]checked, line lines.Line) {
		*batch = append(*batch, checkLine(line, shelf))
	}, func(name string, batch *[]checked) error {
		if name != v.file {
			v.endFile()
			v.file = name
		}
		for i := range *batch {
			if c := &(*batch)[i]; errors.Is(c.unreadable, ErrNewer) && c.sound {
				return c.unreadable
			}
			v.follow(&(*batch)[i])
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	v.endFile()
	v.holdToHeads()
	return &v.Verdict, nil
}

// checked is all that can be told of a line by itself.
type checked struct {
	link
	number     int
	linked     bool
	sound      bool // its hash is its own
	sum        hash // of a line that has no link
	unended    bool
	unreadable error
	format     int
	gap        *Gap
	replay     replayCheck
}

func checkLine(line lines.Line, shelf *Shelf) checked {
	text := trim(line.Data)
	c := checked{number: line.Number, unended: !bytes.HasSuffix(line.Data, []byte("\n"))}
	c.link, _, c.linked = parseLink(text)
	if c.linked {
		c.sound = sha256.Sum256(text[:len(text)-unhashed]) == c.hash
	} else {
		c.sum = sha256.Sum256(text)
	}
	r, err := Parse(text)
	c.unreadable, c.format, c.gap = err, r.Format, r.Gap
	if err == nil && r.Kind() == DecisionLine && (c.sound || r.Format == 1 && !c.linked) {
		c.replay = r.checkAnswer(shelf)
	}
	return c
}
