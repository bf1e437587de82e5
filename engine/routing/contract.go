package routing

import (
	"fmt"
	"slices"
	"strings"

	"signalbox/engine/contract"
	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// Name is this contract's name.
const Name contract.Name = "routing"

// Contract is inference routing.
type Contract struct{}

var (
	escalation = &contract.Point{
		Name: "routing.escalation", Combine: contract.First, Check: contract.OneOf(Classes...),
		Doc:   "Gives the task's class; the stated one if no rule fires.",
		Reads: []string{"policy", "task", "snapshot", "now", "reviewed"},
	}
	holds = &contract.Point{
		Name: "routing.holds", Combine: contract.Collect, Check: CheckReason,
		Doc:   "Gives the reasons to hold; with none, the route is recommended.",
		Reads: slices.Concat(escalation.Reads, []string{"class", "route", "runtime"}),
	}
	outline = &contract.Outline{Name: Name, Points: []*contract.Point{escalation, holds}, Files: []rules.Kind{rules.PolicyFile}}
)

// Codec is the contract's own JSON.
var Codec = &contract.Codec{
	Name: string(Name), Contract: Name, Keys: wholeRequest.Names(), Knows: knows, Decode: decodeRequest,
	Encode: func(b []byte, answer contract.Answer) []byte { return answer.(*Result).AppendJSON(b) },
}

func knows(field string) (found bool) {
	allFacts.Walk(func(t *schema.Type) { found = found || t.Field(field) != nil })
	return found
}

// CheckReason refuses what a rule may not give as a reason.
func CheckReason(code string) error {
	if slices.Contains([]string{InvalidInput, RuleError, PolicyUnresolved}, code) {
		return fmt.Errorf("%s is Signalbox's own reason, and no rule may give it", code)
	}
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if code == "" || !strings.Contains(letters, code[:1]) || strings.Trim(code, letters+"0123456789_") != "" {
		return fmt.Errorf("this point gives a reason code in capitals, such as CHANGE_FREEZE, not %q", code)
	}
	return nil
}

// A request is valid facts, and the reviewed policy to use with them, if any.
type request struct {
	facts    Facts
	policy   string
	unknowns *contract.Unknowns
}

func (*request) Contract() contract.Name { return Name }

// Outline implements contract.Contract.
func (Contract) Outline() *contract.Outline { return outline }

func decodeRequest(body []byte, options contract.Options) (contract.Request, contract.Problems) {
	r, shape := &request{facts: Facts{Now: options.Now}, policy: options.Policy}, wholeRequest
	if r.policy != "" {
		shape = withoutPolicy
	}
	if problems := r.facts.decode(body, shape); problems != nil {
		return nil, problems
	}
	if now := allFacts.Field("now").Type; float64(options.Now) < now.Min || float64(options.Now) > now.Max {
		return nil, contract.Problems{{Path: "now", Message: "expected " + now.Expected()}}
	}
	return r, nil
}

// The facts that a log holds. The policy's name is the pack's to give.
var (
	wholeRecord = allFacts.Logged().Without(func(f *schema.Field) bool { return f.Name == "name" }).Pick("now", "task", "snapshot", "policy")
	taskRecord  = wholeRecord.Pick("now", "task", "snapshot")
)

func (r *request) record() *schema.Type {
	if r.policy != "" {
		return taskRecord
	}
	return wholeRecord
}

// Restore implements contract.Contract. The contract has fixed facts, so a record lacks only private text.
func (Contract) Restore(record contract.Record) (contract.Request, error) {
	r := &request{policy: record.Policy, unknowns: &contract.Unknowns{}}
	if r.facts.decode(record.Facts, r.record()) != nil {
		return nil, contract.ErrNoFacts
	}
	return r, nil
}

// Refusal implements contract.Contract.
func (Contract) Refusal(problems contract.Problems) contract.Answer {
	result := Refusal()
	result.problems = problems
	return &result
}
