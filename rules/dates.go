package rules

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

const day = 24 * time.Hour

// ParseTime reads an RFC 3339 time, or a date, which stands for its start in UTC.
func ParseTime(s string) (time.Time, error) {
	t, err := time.Parse(time.RFC3339, s)
	if err != nil {
		t, err = time.Parse(time.DateOnly, s)
	}
	if err != nil || t.Unix() < 0 {
		return time.Time{}, fmt.Errorf("%q must be a date, such as 2027-02-01, or a time with its zone, such as 2027-02-01T09:00:00Z, from 1970 on", s)
	}
	return t.UTC(), nil
}

// readTime reads a rule's time. A date stands for intoDay after its start.
func (p *Pack) readTime(text Text, intoDay time.Duration) time.Time {
	t, err := ParseTime(text.Value)
	switch {
	case text.Value == "": // already reported
	case err != nil:
		p.failf(text.At, "%v", err)
	case len(text.Value) == len(time.DateOnly):
		return t.Add(intoDay)
	}
	return t
}

func (p *Pack) checkDates(r *Rule, n yamlNode) {
	switch {
	case r.EnforceFrom.IsZero():
	case !slices.Contains(holdPoints, r.Point):
		p.failf(n.Get("enforceFrom").Pos(), "only a rule at %s can warn, so only one there takes enforceFrom", strings.Join(holdPoints, " or "))
	case !r.Until.IsZero() && !r.Until.After(r.EnforceFrom):
		p.failf(n.Get("until").Pos(), "the rule %q ends before it is enforced, so it would never hold", r.ID)
	}
}
