package rules

// A Part is one kind of thing that a pack holds under a name.
type Part string

// The parts of a pack.
const (
	RulePart    Part = "rule"
	LetPart     Part = "let"
	ParamPart   Part = "param"
	ListPart    Part = "list"
	SignalPart  Part = "signal"
	TablePart   Part = "table"
	ContextPart Part = "context"
)

type partName struct {
	part Part
	name string
}

// Noun returns what a message calls the part.
func (part Part) Noun() string {
	if part == ListPart {
		return "word list"
	}
	return string(part)
}

// refersTo reports whether an entry under final or retired stands for a part. A
// bare name stands for any part that has it, and "param:NAME" for one alone.
func refersTo(entry string, part Part, name string) bool {
	return entry == name || entry == string(part)+":"+name
}

// A Name is something of a pack's that a rule may read.
type Name struct {
	Part Part
	// Name is empty for all of that part, as when a rule takes a whole message.
	Name string
}
