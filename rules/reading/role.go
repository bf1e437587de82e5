package reading

// A Role gives a list a meaning in Go, besides its count. Most lists have none.
type Role string

// The roles.
const (
	Negation      Role = "negation"      // negates the matches that follow it
	NegationAfter Role = "negationAfter" // negates the matches before it, as in Japanese and Korean
	Break         Role = "break"         // ends a clause
	Filler        Role = "filler"        // says nothing of the subject
	Topic         Role = "topic"         // one kind of work, in any language
	Regular       Role = "regular"       // marks a branch as the cheap one
	Primary       Role = "primary"       // marks a branch as the strong one
)
