package conformance

import (
	"context"
	"slices"

	"signalbox/engine/packtest"
	"signalbox/rules"
	"signalbox/server"
)

// Run runs some suites on a service. With none named it runs them all, but
// skips the default pack's on a remote service that says it has other rules.
// The error is for a service that can't be asked at all.
func Run(ctx context.Context, s *Service, suites ...string) (packtest.Results, error) {
	fixtures, err := Fixtures()
	if err != nil {
		return nil, err
	}
	wanted := func(suite string) bool { return len(suites) == 0 || slices.Contains(suites, suite) }
	results := map[string]packtest.Results{}
	record := func(suite string, f Fixture, diffs packtest.Differences, skipped string) {
		if wanted(suite) {
			results[suite] = append(results[suite], packtest.Result{Suite: suite, Name: f.Name, At: f.At.String(), Differences: diffs, Skipped: skipped})
		}
	}
	var clock clock
	if wanted(RoutingSuite) {
		clock, err = s.findClock(ctx)
		if err != nil {
			return nil, err
		}
	}
	defaultDigest := rules.Default().Digest()
	for _, f := range fixtures {
		switch {
		case f.Suite == RoutingSuite && wanted(RoutingSuite):
			diffs, skipped, err := s.checkRouting(ctx, f, clock)
			if err != nil {
				return nil, err
			}
			record(RoutingSuite, f, diffs, skipped)
		case f.Suite != RoutingSuite && (wanted(f.Suite) || wanted(APISuite)):
			r, err := s.post(ctx, decisionsPath, f.Body)
			if err != nil {
				return nil, err
			}
			breaches, diffs := checkDecision(f, r)
			if f.Suite == APISuite {
				record(APISuite, f, append(breaches, diffs...), "")
				continue
			}
			record(APISuite, f, breaches, "")
			if s.own || len(suites) > 0 || r.header.Get(server.DigestHeader) == defaultDigest {
				record(DefaultPackSuite, f, diffs, "")
			} else {
				record(DefaultPackSuite, f, nil, "the service doesn't run this build's default pack; name the suite to run it all the same")
			}
		}
	}
	return slices.Concat(results[RoutingSuite], results[APISuite], results[DefaultPackSuite]), nil
}
