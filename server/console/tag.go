package console

import (
	"signalbox/engine"
	"signalbox/server/audit"
	"signalbox/server/judge"
)

// A tag is something true of a decision, which a chart counts and a filter asks for.
type tag struct{ kind, name string }

// The kinds of tag.
const (
	outcomeTag  = "outcome"
	contractTag = "contract"
	holdTag     = "hold" // a reason to hold a request, or to deny a launch
	warningTag  = "warning"
	ruleTag     = "rule"
	shadowTag   = "shadow" // the transition of a disagreement
	packTag     = "pack"
	digestTag   = "digest"
	contextTag  = "context" // NAME=VALUE
	judgeTag    = "judge"   // what came of asking
	askedTag    = "asked"   // the contract, if the request was valid and so reached the rules
)

var tagKinds = []string{outcomeTag, contractTag, holdTag, warningTag, ruleTag, shadowTag, packTag, digestTag, contextTag, judgeTag}

var (
	capturedTurn = tag{kind: "captured"} // a conversation whose text the log holds
	referredTurn = tag{kind: "referred"} // one that was decided while there was a judge
)

// tagsOf returns a decision's tags, with its outcome first.
func tagsOf(r *audit.Record) []tag {
	tags := make([]tag, 0, 12)
	add := func(kind string, names ...string) {
		for _, name := range names {
			tags = append(tags, tag{kind, name})
		}
	}
	add(outcomeTag, r.Outcome)
	add(contractTag, string(r.Contract))
	add(packTag, r.Pack)
	add(digestTag, r.Digest)
	add(ruleTag, r.Fired...)
	add(warningTag, r.Warnings...)
	add(holdTag, r.Reasons()...)
	for name, value := range r.Labels() {
		if value != audit.NotGiven {
			add(contextTag, name+"="+value)
		}
	}
	switch {
	case r.Judge == nil:
	case r.Judge.Disagreed():
		add(judgeTag, "disagreed")
	case r.Judge.Result == judge.Answered:
		add(judgeTag, "agreed")
	default:
		add(judgeTag, r.Judge.Result)
	}
	if r.Valid() {
		add(askedTag, string(r.Contract))
	}
	if r.Referral != "" {
		tags = append(tags, referredTurn)
	}
	if r.Capture != nil && r.Contract == engine.Branch {
		tags = append(tags, capturedTurn)
	}
	return tags
}
