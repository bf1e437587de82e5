package conformance

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/lines"
	"signalbox/engine/packtest"
	"signalbox/engine/routing"
)

// A clock says how a service tells the time.
type clock struct {
	own   bool          // it doesn't take ?now=, so the fixtures are moved to its present
	ahead time.Duration // of this machine
}

// findClock sends a fresh snapshot with a time long past. A service that takes
// that time finds it fresh.
func (s *Service) findClock(ctx context.Context) (clock, error) {
	if s.own {
		return clock{}, nil
	}
	probe := packtest.Case{Contract: engine.Routing, Body: packtest.BaseRequest, Now: packtest.BaseNow}.MovedTo(1_000_000_000)
	r, err := s.post(ctx, fmt.Sprint(routingPath, "?now=", probe.Now), probe.Body)
	c := clock{own: r.status != http.StatusOK || bytes.Contains(r.body, []byte("SNAPSHOT_STALE"))}
	if date, err := http.ParseTime(r.header.Get("Date")); err == nil && time.Until(date).Abs() > 2*time.Second {
		c.ahead = time.Until(date)
	}
	return c, err
}

// toTheSecond reports whether a request's answer could change on its way to the
// service, or through a small difference between the two clocks.
func toTheSecond(f *routing.Facts) bool {
	near := func(seconds int64) bool { return max(seconds, -seconds) <= 2 }
	age := f.Now - f.Snapshot.ObservedAt
	return near(age) || near(age-f.Policy.Limits.SnapshotMaxAgeSeconds) || near(f.Runtime.ExpiresAt-f.Now)
}

func (s *Service) checkRouting(ctx context.Context, f Fixture, c clock) (diffs packtest.Differences, skipped string, err error) {
	want, status := routing.Refusal(), http.StatusUnprocessableEntity
	path, body := routingPath, f.Body
	if f.Expect.Decision != routing.Invalid {
		facts, _ := routing.Decode(f.Body) // the fixture is valid
		facts.Now = f.Now
		facts.Select(f.Expect.TaskClass)
		if c.own && toTheSecond(facts) {
			return nil, "it depends on the time to the second, which needs a service with --test-clock", nil
		} else if c.own {
			body = f.MovedTo(time.Now().Add(c.ahead).Unix()).Body
		}
		status, want = http.StatusOK, routing.Result{
			Decision: f.Expect.Decision, PolicyRevision: facts.Policy.Revision, TaskClass: facts.Class,
			Route: &facts.Route, ReportedControls: facts.Snapshot.Controls, Reasons: f.Expect.Reasons,
		}
	}
	if !c.own {
		path = fmt.Sprint(path, "?now=", f.Now)
	}
	r, err := s.post(ctx, path, body)
	diffs.Compare("status", strconv.Itoa(status), strconv.Itoa(r.status))
	return append(diffs, compareRouting(&want, r.body)...), "", err
}

// compareRouting compares each field. The boundary may be any sentence, INVALID may
// add its problems, and any other answer its warnings, which leave the decision alone.
func compareRouting(result *routing.Result, body []byte) (diffs packtest.Differences) {
	var want, got map[string]jsontext.Value
	if json.Unmarshal(result.AppendJSON(nil), &want) != nil || json.Unmarshal(body, &got) != nil {
		return packtest.Differences{"the answer is not a JSON object"}
	}
	if result.Decision == routing.Invalid {
		delete(got, "problems")
	} else if boundary := got["boundary"]; boundary.Kind() == '"' && len(boundary) > len(`""`) {
		got["boundary"] = lines.Encode(routing.Boundary)
	}
	if warnings := []string(nil); result.Decision != routing.Invalid && json.Unmarshal(got["warnings"], &warnings) == nil && len(warnings) > 0 {
		delete(got, "warnings")
	}
	canonical := func(v jsontext.Value) string {
		if v == nil || v.Canonicalize() != nil {
			return "nothing"
		}
		return string(v)
	}
	names := slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(want)), maps.Keys(got))))
	for _, name := range slices.Compact(names) {
		diffs.Compare(name, canonical(want[name]), canonical(got[name]))
	}
	return diffs
}
