package rules

import "time"

const day = 24 * time.Hour

// readTime reads an RFC 3339 time, or a date, which stands for that long after its start in UTC.
func (p *Pack) readTime(t Text, intoDay time.Duration) time.Time {
	if t.Value == "" {
		return time.Time{}
	}
	when, err := time.Parse(time.RFC3339, t.Value)
	if err != nil {
		when, err = time.Parse(time.DateOnly, t.Value)
		when = when.Add(intoDay)
	}
	if err != nil || when.Unix() < 0 {
		p.failf(t.At, "%q must be a date, such as 2027-02-01, or a time with its zone, such as 2027-02-01T09:00:00Z, from 1970 on", t.Value)
		return time.Time{}
	}
	return when.UTC()
}

func (p *Pack) checkDates(r *Rule, n Node) {
	switch {
	case r.EnforceFrom.IsZero():
	case r.Point != holdsPoint:
		p.failf(n.Get("enforceFrom").Pos(), "only a rule at %s can warn, so only one there takes enforceFrom", holdsPoint)
	case !r.Until.IsZero() && !r.Until.After(r.EnforceFrom):
		p.failf(n.Get("until").Pos(), "the rule %q ends before it is enforced, so it would never hold", r.ID)
	}
}
