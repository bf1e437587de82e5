package diff

import "signalbox/engine/prove"

// A Report sums up a comparison. Its size doesn't grow with the number of requests.
type Report struct {
	Old string `json:"old"` // digests
	New string `json:"new"`
	// Proof is nil unless the report comes from [Run].
	Proof *Proof `json:"proof,omitzero"`
	// TouchesBranch says that a difference bears on branch choice, which no proof covers.
	TouchesBranch bool         `json:"touchesBranch"`
	Differences   []Difference `json:"differences"`
	Tally
	// Apart counts the cases that were kept apart from the other requests, if any were.
	Apart *Tally `json:"testsAndPolicies,omitzero"`
	// Context is what cases were given where they had no value of their own, as NAME=VALUE.
	Context []string `json:"context,omitempty"`
}

// Unexercised returns the differences whose effect neither a proof nor a request has shown.
func (r *Report) Unexercised() (list []Difference) {
	for _, difference := range r.Differences {
		if !difference.Exercised {
			list = append(list, difference)
		}
	}
	return list
}

// NothingChanges reports whether the comparison shows that: routing is proved the same,
// no decision changes, no record was left out, and every other difference was exercised.
func (r *Report) NothingChanges() bool {
	return r.Changed+r.NotReplayable+len(r.Unexercised()) == 0 && (r.Apart == nil || r.Apart.Changed == 0) &&
		(r.Proof == nil || r.Proof.Changes == prove.No && !r.Proof.LaunchesLeftOut)
}
