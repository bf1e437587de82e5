package audit

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"strings"
)

// A Verdict is what Verify found.
type Verdict struct {
	Faults     []Fault  `json:"faults"` // the first few, in the order of the lines
	FaultCount int      `json:"faultCount"`
	Chains     []Chain  `json:"chains"`
	Copies     []string `json:"copies"` // files that hold only what another does

	Chained   int `json:"chained"`   // lines
	Unchained int `json:"unchained"` // lines of format 1
	Torn      int `json:"torn"`      // lines that a crash or a full disk cut short
	Gap           // what the service counted itself
	Coverage

	Replayed    int            `json:"replayed"`    // decisions that their pack answers alike
	NotReplayed map[string]int `json:"notReplayed"` // by why
	// Mended is the first few decisions of an earlier release that a fix since then answers otherwise.
	Mended      []Fault `json:"mended"`
	MendedCount int     `json:"mendedCount"`
}

// Coverage divides the lines of the chains by how far they could be checked.
type Coverage struct {
	Vouched   int64 `json:"vouched"`   // they were read, and a given head vouches for them
	Unvouched int64 `json:"unvouched"` // they were read, and come after any given head
	NotGiven  int64 `json:"notGiven"`  // they are in older files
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
	Damaged   = "damaged"   // a file can't be read to its end
	Answer    = "answer"    // the pack gives another
	PackFault = "pack"      // a kept pack is missing or damaged
	HeadFault = "head"      // a head is not in the log, or a chain has none
	Unchecked = "unchecked" // there is no chain at all
	Mended    = "mended"    // no fault, but listed as one is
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

type verifier struct {
	Verdict
	file     string
	chains   map[string]*chainState
	latest   *chainState     // of the last line with a link
	heads    map[string]bool // whether each was met
	loose    unlinkedLines
	badPacks map[string]bool
}

// Verify checks the chains in the files of logs, compares them with heads that were
// kept elsewhere, and replays each decision under its pack from the store.
func Verify(names, heads []string, store *PackStore) (*Verdict, error) {
	v := &verifier{chains: map[string]*chainState{}, heads: map[string]bool{}, badPacks: map[string]bool{}}
	v.NotReplayed = map[string]int{}
	for _, head := range heads {
		if !isHex(strings.ToLower(head), hashDigits) {
			return nil, fmt.Errorf("the head %q is not %d hex digits", head, hashDigits)
		}
		v.heads[strings.ToLower(head)] = false
	}
	reader := NewReader(names...)
	err := Read(reader, func(line *Line) *checked { return checkLine(line, store) }, v.add)
	if err != nil {
		return nil, err
	}
	v.startFile("")
	if err := v.checkFiles(reader); err != nil {
		return nil, err
	}
	v.checkHeads()
	return &v.Verdict, nil
}

// checked is the result of the checks that need no other line, and so run in parallel.
type checked struct {
	Link
	number  int
	err     error  // from Parse
	intact  bool   // it has the hash that it states
	sum     string // the hash of a line that has no link
	unended bool
	gap     Gap
	replay  *replayCheck // nil unless it was tried
}

func checkLine(line *Line, store *PackStore) *checked {
	c := &checked{Link: line.Link, number: line.Number, err: line.Err, unended: !bytes.HasSuffix(line.Data, []byte("\n")), gap: line.Gap}
	if c.linked() {
		c.intact = c.matchesHash(line.Data)
	} else {
		c.sum = hashOf(trim(line.Data))
	}
	if c.err == nil && line.IsDecision() && (c.intact || !c.linked()) {
		c.replay = checkAnswer(&line.Record, store)
	}
	return c
}

func (v *verifier) add(file string, c *checked) error {
	if file != v.file {
		v.startFile(file)
	}
	if c.intact && errors.Is(c.err, ErrNewer) {
		return c.err
	}
	v.follow(c)
	if c.intact {
		v.Gap = v.Plus(c.gap)
	}
	if c.replay != nil {
		v.noteReplay(c)
	}
	return nil
}

func (v *verifier) fault(line int, kind, format string, args ...any) {
	v.FaultCount++
	if len(v.Faults) < maxFaults {
		v.Faults = append(v.Faults, Fault{v.file, line, kind, fmt.Sprintf(format, args...)})
	}
}

// checkFiles reports the files that were not read whole. One that was passed over must really be a copy.
func (v *verifier) checkFiles(r *Reader) error {
	for _, err := range r.Damage {
		v.fault(0, Damaged, "%v", err)
	}
	for _, c := range r.Copies {
		length := c.File.length()
		ours, ourErr := c.File.hashStart(length)
		theirs, theirErr := c.Of.hashStart(length)
		switch err := errors.Join(ourErr, theirErr); {
		case err != nil:
			return err
		case ours != theirs:
			v.fault(0, Edited, "%s starts as %s does, and then differs from it", c.File.Name, c.Of.Name)
		default:
			v.Copies = append(v.Copies, c.File.Name)
		}
	}
	return nil
}

// hashStart returns a hash of the first bytes of a file's content.
func (f *File) hashStart(length int64) (string, error) {
	content, err := f.Open()
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	_, err = io.Copy(sum, io.LimitReader(content, length))
	return string(sum.Sum(nil)), errors.Join(err, content.Close())
}
