package packtest

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/lines"
)

// BaseLaunch is the launch that tests start from, at BaseNow. Users' tests depend on it, so it never changes.
const BaseLaunch = `{
	"launch": {"harness": "codex", "agent": "explorer", "model": "heron-4.0", "parentModel": "heron-4.0", "effort": null, "depth": 1},
	"quota": {"short": 80, "weekly": 80, "observedAt": 1800000000}}`

func (t *Test) isLaunch() bool { return t.Launch != nil || t.Quota != nil }

// launch lays the test's launch and quota over the built-in ones. If the test
// patches a policy, the launch carries that of the routing request.
func (t *Test) launch(c clock, routingRequest []byte) ([]byte, error) {
	var request, routed map[string]jsontext.Value
	_ = json.Unmarshal(moveTimes([]byte(BaseLaunch), c.builtIn-BaseNow), &request) // both are ours
	_ = json.Unmarshal(routingRequest, &routed)
	inPolicy := func(path string) bool { return path == "policy" || strings.HasPrefix(path, "policy.") }
	if slices.ContainsFunc(slices.AppendSeq(slices.Clone(t.Without), maps.Keys(t.With)), inPolicy) && routed["policy"] != nil {
		request["policy"] = routed["policy"]
	}
	given := Test{With: map[string]any{}}
	for part, fields := range map[string]map[string]any{"launch": t.Launch, "quota": t.Quota} {
		for name, value := range fields {
			given.With[part+"."+name] = value
		}
	}
	return given.patch(lines.Encode(request))
}
