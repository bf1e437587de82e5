package engine

import (
	"errors"
	"slices"

	"signalbox/engine/branch"
	"signalbox/engine/codec/hiroute"
	"signalbox/engine/contract"
)

// A Referral is what the rules say of putting a turn to a judge.
type Referral struct {
	// Verdict is branch.Ask, branch.Keep or branch.Sure.
	Verdict string
	// Result is that of the point branch.judge, or nil if it was not asked. A
	// rule that erred there keeps the turn, and leaves the rules' answer as it is.
	Result *contract.Result
}

// Refer evaluates the point branch.judge, and keeps what it says in d.Referral.
// Call it only when there is a judge, and before d is shared. A request with no
// answer is kept. So is an Unrouted one, which a gateway sends again at each step of a tool loop.
func (d *Decision) Refer() *Referral {
	d.Referral = &Referral{Verdict: branch.Keep}
	sent := d.request.Conversation()
	if c, answered := d.branchCase(); answered && (sent == nil || !sent.Unrouted) {
		evaluation := d.evaluation.Apart()
		d.Referral.Verdict = c.Refer(d.Points, evaluation)
		if len(evaluation.Results) > 0 {
			d.Referral.Result = &evaluation.Results[0]
		}
	}
	return d.Referral
}

// Adopt returns the decision with a judge's answer in place of the rules', and
// leaves d as it is. It fails unless HiRoute would take that body as the answer
// to the same request, with an error that is fit for a log.
func (d *Decision) Adopt(body []byte) (*Decision, error) {
	c, answered := d.branchCase()
	if !answered {
		return nil, errors.New("there is no choice of branch to judge")
	}
	theirs, err := hiroute.ReadAnswer(body, d.Answer.(*branch.Answer).Form)
	if err != nil {
		return nil, err
	}
	answer, err := c.Adopt(theirs, d.evaluation.Apart())
	if err != nil {
		return nil, err
	}
	judged := *d
	judged.Answer, judged.Judged = answer, true
	return &judged, nil
}

// AppendLogged is AppendJSON less a judge's own reason, which may quote the conversation.
func (d *Decision) AppendLogged(b []byte) []byte {
	if !d.Judged {
		return d.AppendJSON(b)
	}
	answer := *d.Answer.(*branch.Answer)
	answer.Reason = branch.JudgeDecided
	return d.request.encoder().Encode(b, &answer)
}

func (d *Decision) branchCase() (c *branch.Case, answered bool) {
	c, isBranch := d.subject.(*branch.Case)
	return c, isBranch && d.Answered()
}

// results returns those of every point that was evaluated.
func (d *Decision) results() []contract.Result {
	if d.Referral == nil || d.Referral.Result == nil {
		return d.Points
	}
	return append(slices.Clip(d.Points), *d.Referral.Result)
}
