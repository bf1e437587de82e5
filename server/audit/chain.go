package audit

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strconv"
)

type hash [sha256.Size]byte

func (h hash) String() string { return hex.EncodeToString(h[:]) }

// then returns the hash of h followed by next.
func (h hash) then(next hash) hash { return sha256.Sum256(append(h[:], next[:]...)) }

// A link is the fields that end a line, and tie it to the line before.
type link struct {
	chain string // random, and the same for all lines of one log
	seq   int64  // from 1
	first bool   // the line began its file, so that cutting off a file's start shows
	prev  hash
	hash  hash // of the line's bytes before hashKey
}

const (
	chainKey = `,"chain":"`
	seqKey   = `","seq":`
	firstKey = `,"first":true`
	prevKey  = `,"prev":"`
	hashKey  = `","hash":"`
	linkEnd  = `"}`

	hexSize     = 2 * sha256.Size
	unhashed    = len(hashKey) + hexSize + len(linkEnd) // the bytes at a line's end that its hash leaves out
	maxLinkSize = 256
)

// appendStart appends the part of the link that its hash covers.
func (l *link) appendStart(b []byte) []byte {
	b = append(append(append(b, chainKey...), l.chain...), seqKey...)
	b = strconv.AppendInt(b, l.seq, 10)
	if l.first {
		b = append(b, firstKey...)
	}
	return hex.AppendEncode(append(b, prevKey...), l.prev[:])
}

func (l *link) appendEnd(b []byte) []byte {
	return append(hex.AppendEncode(append(b, hashKey...), l.hash[:]), linkEnd+"\n"...)
}

// parseLink reads the link that ends a trimmed line, and says where it starts.
func parseLink(line []byte) (l link, at int, ok bool) {
	from := max(len(line)-maxLinkSize, 0)
	at = from + bytes.LastIndex(line[from:], []byte(chainKey))
	if at < from {
		return link{}, 0, false
	}
	chain, rest, _ := bytes.Cut(line[at+len(chainKey):], []byte(seqKey))
	seq, rest, _ := bytes.Cut(rest, []byte(prevKey))
	prev, rest, _ := bytes.Cut(rest, []byte(hashKey))
	own, closed := bytes.CutSuffix(rest, []byte(linkEnd))
	seq, l.first = bytes.CutSuffix(seq, []byte(firstKey))
	var err error
	l.chain = string(chain)
	l.seq, err = strconv.ParseInt(string(seq), 10, 64)
	ok = closed && err == nil && l.prev.parse(prev) && l.hash.parse(own)
	return l, at, ok
}

// parse reads a hash in lower-case hex, which is its only spelling.
func (h *hash) parse(text []byte) bool {
	if len(text) != hexSize {
		return false
	}
	var again [hexSize]byte
	_, err := hex.Decode(h[:], text)
	hex.Encode(again[:], h[:])
	return err == nil && bytes.Equal(again[:], text)
}

// A tip is where a chain has got to.
type tip struct {
	last link
	// loose covers the lines since then that have no link: torn ones, and those
	// of format 1. The next link takes them in, so that they can be told from
	// lines that were put there later.
	loose hash
	torn  bool // the last line has no end
}

// prev returns what the next link must hold.
func (t *tip) prev() hash {
	if t.loose == (hash{}) {
		return t.last.hash
	}
	return t.last.hash.then(t.loose)
}

// pass moves the tip past a line that was written.
func (t *tip) pass(line []byte) {
	line = trim(line)
	if l, _, ok := parseLink(line); ok {
		t.last, t.loose = l, hash{}
	} else if len(line) > 0 {
		t.loose = t.loose.then(sha256.Sum256(line))
	}
}

// seal appends a line's fields and then its link, and moves the tip past it.
func (t *tip) seal(b, fields []byte, first bool) []byte {
	if t.torn {
		b = append(b, '\n')
	}
	l := link{chain: t.last.chain, seq: t.last.seq + 1, first: first, prev: t.prev()}
	if l.chain == "" {
		l.chain = rand.Text()[:12]
	}
	start := len(b)
	b = l.appendStart(append(b, fields...))
	l.hash = sha256.Sum256(b[start:])
	*t = tip{last: l}
	return l.appendEnd(b)
}

// trim takes off what an editor or a transfer may have put round a line.
func trim(line []byte) []byte { return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))) }
