// Package contract is what the engine needs to know of a question that
// Signalbox answers: its decision points, how a request is decided, and what a
// log keeps of it. A [Codec] is one form in which its requests are sent.
//
// Callers use package engine. This one names the types that it shares with the
// contracts, such as the [Result] of a point.
package contract

import (
	"errors"
	"reflect"

	"signalbox/rules"
)

// Name is a contract's name in logs and metrics.
type Name string

// A Contract is one question, and all that Go promises about it.
type Contract interface {
	Outline() *Outline
	// Restore validates what a log kept of a request.
	Restore(Record) (Request, error)
	// Refusal is the answer to a request that is not valid, or nil if there is
	// none. If problems is not nil, the answer lists them.
	Refusal(problems Problems) Answer
	// Prepare reads what the contract takes from one layer of a pack, besides
	// its rules. The parent is that of the layer below, or nil.
	Prepare(pack *rules.Pack, parent Decider) (Decider, rules.Problems)
}

// An Outline is what holds of a contract under every pack.
type Outline struct {
	Name   Name
	Points []*Point // in the order of evaluation
	// Files are the kinds of file that Prepare reads.
	Files []rules.Kind
}

// A ContextValue is a fact that the caller adds beside a request. The pack declares its type.
type ContextValue struct {
	Name, Value string
	// JSON says that Value is JSON, and must be of that type. Otherwise it is
	// text, as on a command line, and is read as that type.
	JSON bool
}

// A Request is valid. Only its contract can make one, or look into it.
type Request interface{ Contract() Name }

// A Decider is a contract under one layer of a pack. It is safe for concurrent use.
type Decider interface {
	// Facts describes what the Facts of its cases point to.
	Facts() Facts
	// Open derives the facts of a request. It fails only for one from a log.
	Open(Request) (Case, error)
	// Under returns the Decider to use beside that of a baseline in service.
	Under(baseline Decider) Decider
}

// Facts describes a struct of facts, together with what a pack adds to its tags.
type Facts struct {
	Type reflect.Type
	// Names holds the sets that the tags `names` and `among` refer to.
	Names map[string][]string
}

// A Case is one request while it is decided.
type Case interface {
	// Facts returns a pointer to the struct that rules read.
	Facts() any
	// Unknowns returns the facts that are unknown, or nil if there are none.
	Unknowns() *Unknowns
	// Decide gives the answer, or nil if a rule erred and the contract has none for that.
	Decide(Rules) Answer
	// Following returns this case, which is that of a layer with final rules, on
	// the class or the category that a later layer's case has ended up with.
	Following(later Case) Case
	// Record returns what a log keeps, with the facts appended to b.
	Record(b []byte) Record
}

// Unknowns are the facts that a request lacks. One from a log lacks its private text too.
type Unknowns struct {
	// Absent facts, by dotted path, are those that the request never had. Reading one is a rule error.
	Absent  []string
	Missing []string        // by dotted path
	Stale   map[string]bool // word lists and signals that would now count differently
	// Fatal is set once the answer itself turns out to need what the log lacks.
	Fatal error
}

// Rules evaluates a pack's rules for one request.
type Rules interface {
	// Eval evaluates a point. At a filtered one, a match counts only if offered
	// accepts its outcome. Once a rule has erred, every Result has that error.
	Eval(p *Point, c Case, offered func(outcome string) bool) *Result
	// Rulings decides the request under each inherited layer that has final rules, from the lowest up.
	Rulings() []Ruling
}

// A Ruling is a request as a layer with final rules decides it, as its own pack.
type Ruling struct {
	Case    Case
	Answer  Answer // nil if there is none
	Results []Result
}

// An Answer is a contract's reply.
type Answer interface {
	// Outcome is one of a few words, such as HOLD or primary.
	Outcome() string
	// Choice is the Outcome, with whatever else was chosen among several.
	Choice() string
	// Summary gives the answer in a few words.
	Summary() string
}

// A Record is what a log keeps of a request: all that rules can read, less
// private text, and less what the rules themselves work out.
type Record struct {
	Facts  []byte // JSON
	Policy string // the reviewed policy that was asked for
	Words  string // the fingerprint of the vocabulary that counted the words
}

// Why a record can't answer for a pack.
var (
	ErrNoFacts      = errors.New("its facts are torn, or are not those that this build needs")
	ErrNotLogged    = errors.New("a rule reads a fact that the record lacks")
	ErrWordsChanged = errors.New("its words were counted with other word lists")
	ErrNeedsText    = errors.New("a rule reads private text, which the log doesn't hold")
)
