package branch

import (
	"reflect"
	"slices"

	"signalbox/engine/contract"
	"signalbox/engine/internal/schema"
	"signalbox/engine/text"
	"signalbox/rules"
)

// Name is this contract's name.
const Name contract.Name = "branch"

// Contract is branch choice.
type Contract struct{}

var (
	said       = []string{"latest", "stage", "history", "offer"}
	competence = &contract.Point{
		Name: "branch.competence", Combine: contract.Sum, Optional: true, Reads: said,
		Doc: "Gives the preceding stage's score. If no rule fires, the stage holds no evidence and is not assessed.",
	}
	difficulty = &contract.Point{
		Name: "branch.difficulty", Combine: contract.Sum, Reads: said,
		Doc: "Gives how likely the task is to need the primary group.",
	}
	category = &contract.Point{
		Name: "branch.category", Combine: contract.First, Filtered: true, Reads: slices.Concat(said, []string{"competence", "difficulty"}),
		Doc: "Gives a category. A rule that names one not on offer is passed over; if none fires, it is offer.default.",
	}
	group = &contract.Point{
		Name: "branch.group", Combine: contract.First, Check: contract.OneOf(Regular, Primary), Reads: slices.Concat(category.Reads, []string{"category"}),
		Doc: "Gives regular or primary; primary if no rule fires. A category with one group takes regular, and no rule is asked.",
	}
	outline = &contract.Outline{
		Name: Name, Points: []*contract.Point{competence, difficulty, category, group},
		Keys: requestFields, Knows: KnownField, Files: []rules.Kind{rules.WordsFile, rules.SignalFile},
	}
)

// Contract makes a Conversation a contract.Request.
func (*Conversation) Contract() contract.Name { return Name }

// Validate refuses a Conversation that Decode didn't give.
func (c *Conversation) Validate() contract.Problems {
	if c == nil || len(c.choices) == 0 {
		return contract.Problems{{Message: "expected a conversation that offers a branch"}}
	}
	return nil
}

// Outline implements contract.Contract.
func (Contract) Outline() *contract.Outline { return outline }

// Decode implements contract.Contract.
func (Contract) Decode(body []byte, _ contract.Options) (contract.Request, contract.Problems) {
	c, problems := Decode(body)
	if problems != nil {
		return nil, problems
	}
	return c, nil
}

// Refusal implements contract.Contract. HiRoute takes no answer but a choice.
func (Contract) Refusal(contract.Problems) contract.Answer { return nil }

// A Decider chooses branches under the words of a pack.
type Decider struct {
	Vocabulary *text.Vocabulary
	record     *schema.Type // the facts that a log holds
	names      string       // of the lists and signals, which give those facts their places
}

// Prepare compiles a layer's words, unless they are those that it inherits.
func (Contract) Prepare(pack *rules.Pack, parent contract.Decider) (contract.Decider, rules.Problems) {
	if parent != nil && !slices.ContainsFunc(pack.Files, func(f *rules.File) bool { return slices.Contains(outline.Files, f.Kind()) }) {
		return parent, nil
	}
	vocabulary, problems := text.Compile(pack.ReadWords())
	return newDecider(vocabulary), problems
}

// Facts implements contract.Decider.
func (d *Decider) Facts() contract.Facts {
	return contract.Facts{Type: reflect.TypeFor[Facts](), Names: map[string][]string{"lists": d.Vocabulary.Names(), "signals": d.Vocabulary.SignalNames()}}
}
