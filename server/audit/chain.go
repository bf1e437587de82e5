package audit

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/go-json-experiment/json"
)

// A Link is the fields that end a line, and tie it to the line before.
type Link struct {
	Chain string `json:"chain,omitzero"` // random, and the same for all lines of one log
	Seq   int64  `json:"seq,omitzero"`   // from 1
	First bool   `json:"first,omitzero"` // the line began its file, so that cutting off a file's start shows
	Prev  string `json:"prev,omitzero"`
	Hash  string `json:"hash,omitzero"` // of the line, less its last unhashed bytes
}

const (
	hashDigits  = 2 * sha256.Size
	unhashed    = len(`","hash":"`) + hashDigits + len(`"}`)
	maxLinkSize = 256
)

var noHash = strings.Repeat("0", hashDigits)

func (l *Link) linked() bool { return l.Chain != "" && l.Seq > 0 && l.Hash != "" }

// matchesHash reports whether a line has the hash that its link states.
func (l *Link) matchesHash(line []byte) bool {
	line = trim(line)
	return len(line) > unhashed && hashOf(line[:len(line)-unhashed]) == l.Hash
}

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// hashPair returns the hash of two hashes, of which an empty one stands for zeros.
func hashPair(a, b string) string {
	raw, _ := hex.DecodeString(cmp.Or(a, noHash) + b) // a damaged hash gives a wrong result, which is then reported
	return hashOf(raw)
}

// A tip is the end of a chain, to which the next line is linked.
type tip struct {
	last Link
	// loose is a hash of the lines since then that have no link: torn ones, and
	// those of format 1. The next link takes it in, so that they can be told from
	// lines that were put there later.
	loose string
	torn  bool // the last line has no line end
}

// prev returns what the next link must hold.
func (t *tip) prev() string {
	if t.loose == "" {
		return cmp.Or(t.last.Hash, noHash)
	}
	return hashPair(t.last.Hash, t.loose)
}

// advance moves the tip past a line that is in the log.
func (t *tip) advance(line []byte) {
	if r, _ := Parse(line); r.linked() { // one that can't be read has no link
		t.last, t.loose = r.Link, ""
	} else if text := trim(line); len(text) > 0 {
		t.loose = hashPair(t.loose, hashOf(text))
	}
	t.torn = !bytes.HasSuffix(line, []byte("\n"))
}

// seal writes the line of an encoded record, with the next link, and moves the
// tip past it. Records are encoded beforehand, on many cores, since only one
// writer at a time can hold the tip.
func (t *tip) seal(out *bytes.Buffer, record []byte, first bool) {
	if t.torn {
		out.WriteByte('\n')
	}
	link := Link{Chain: t.last.Chain, Seq: t.last.Seq + 1, First: first, Prev: t.prev(), Hash: noHash}
	if link.Chain == "" {
		link.Chain = rand.Text()[:12]
	}
	start := out.Len()
	out.Write(record[:len(record)-1])
	_ = json.MarshalWrite(out, &link, lenient) // a buffer takes all
	line := out.Bytes()[start:]
	line[len(record)-1] = ',' // joins the two objects
	link.Hash = hashOf(line[:len(line)-unhashed])
	copy(line[len(line)-hashDigits-len(`"}`):], link.Hash)
	out.WriteByte('\n')
	*t = tip{last: link}
}
