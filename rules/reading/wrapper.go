// Package reading holds what a pack's word files say of how text is read: the wrappers
// that harnesses put around a person's words, and the roles of word lists.
package reading

import "strings"

// A Wrapper is text that an agent's harness puts around the person's words.
type Wrapper struct {
	Open      string `koanf:"open" need:"yes" doc:"The text that opens the wrapper. A tag may carry attributes, and <*> is any tag."`
	Close     string `koanf:"close" doc:"The text that closes it, in the same part or a later one. Without one, it runs to the end of its part."`
	Keep      bool   `koanf:"keep" doc:"What is inside is the person's own words."`
	At        string `koanf:"at" oneof:"anywhere line start part around" doc:"Where it counts: anywhere, at the start of a line, at the start of a part, as a whole part beside the person's words, or around all of any part. By default, anywhere if it has a close, and else at the start."`
	With      string `koanf:"with" doc:"It counts only in a message that has the wrapper which opens with this."`
	Next      bool   `koanf:"next" doc:"The part after it is the harness's too."`
	Paragraph bool   `koanf:"paragraph" doc:"With no close, it ends at the first empty line."`
}

// The places where a wrapper may count.
const (
	Anywhere  = "anywhere"
	LineStart = "line"
	PartStart = "start" // other wrappers may come before it
	WholePart = "part"
	Around    = "around" // all of a part, in which any other close has a backslash before it
)

// AnyTag is the name in <*>.
const AnyTag = "*"

// Place returns where the wrapper counts.
func (w *Wrapper) Place() string {
	switch {
	case w.At != "":
		return w.At
	case w.Close == "":
		return PartStart
	}
	return Anywhere
}

// Tag returns the name of a wrapper that opens with <name> and closes with </name>, and otherwise "".
func (w *Wrapper) Tag() string {
	if len(w.Open) < len("<a>") || !strings.HasPrefix(w.Close, "</") || w.Open[0] != '<' || w.Open[1:] != w.Close[2:] {
		return ""
	}
	name, tag := strings.CutSuffix(w.Open[1:], ">")
	if !tag || name != AnyTag && strings.ContainsFunc(name, func(c rune) bool { return !InTagName(c) }) {
		return ""
	}
	return name
}

// InTagName reports whether a tag's name may hold a character.
func InTagName(c rune) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '_' || c == '-' || c == ':' || c == '.'
}
