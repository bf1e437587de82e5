package diff

// A Report sums up a comparison. Its size doesn't grow with the number of requests.
type Report struct {
	Old         string       `json:"old"` // digests
	New         string       `json:"new"`
	Differences []Difference `json:"differences"`
	Tally
	// Apart counts the cases that were kept apart from the other requests, if any were.
	Apart *Tally `json:"testsAndPolicies,omitzero"`
	// Context is what cases were given where they had no value of their own, as NAME=VALUE.
	Context []string `json:"context,omitempty"`
}

// Unexercised returns the differences whose effect no request has shown.
func (r *Report) Unexercised() (list []Difference) {
	for _, difference := range r.Differences {
		if !difference.Exercised {
			list = append(list, difference)
		}
	}
	return list
}

// NothingChanges reports whether the comparison shows that: no decision
// changes, no record was left out, and every difference was exercised.
func (r *Report) NothingChanges() bool {
	return r.Changed+r.NotReplayable+len(r.Unexercised()) == 0 && (r.Apart == nil || r.Apart.Changed == 0)
}
