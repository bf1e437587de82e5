package packtest

import (
	"fmt"
	"maps"

	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/inspect"
	"signalbox/engine/routing"
)

// PolicyCases returns requests that put a reviewed policy to use: a task of each
// class on its route, now and as its runtime expires, and one at the very edge
// of every limit, which any tighter policy would treat otherwise. They expect nothing.
func PolicyCases(e *engine.Engine, name string, now int64) (cases []Case) {
	whole, _ := (&Test{With: map[string]any{"policy": jsontext.Value(inspect.Policies(e).File(name).Text)}}).patch(BaseRequest)
	facts, _ := routing.Decode(whole) // the pack has loaded, so its policy is valid
	selected := func(class string) *routing.Facts {
		facts.Select(class)
		return facts
	}
	add := func(what, class string, now int64, more map[string]any) {
		route := selected(class).Route
		test := Test{Policy: name, With: map[string]any{
			"task.class": class, "task.activeMinutes": 0,
			"snapshot.observedAt": now, "snapshot.runtime": route.Runtime, "snapshot.model": route.Model,
			"snapshot.buckets.short": bucket(100), "snapshot.buckets.weekly": bucket(100),
		}}
		maps.Copy(test.With, more)
		body, _ := test.patch(BaseRequest) // it removes nothing, so it can't fail
		cases = append(cases, Case{Name: fmt.Sprintf("policy %s, %s%s", name, class, what), Contract: engine.Routing, Body: body, Now: now, Policy: name})
	}
	for _, class := range routing.Classes {
		add("", class, now, nil)
		add(" as its runtime expires", class, selected(class).Runtime.ExpiresAt, nil)
	}
	limits := facts.Policy.Limits
	add(" at the limits", "workhorse", now, map[string]any{
		"task.depth": limits.MaxDepth, "task.children": limits.MaxChildren,
		"task.distinctFailedHypotheses": limits.RepairHypotheses - 1, "task.activeMinutes": limits.ActiveMinutes - 1,
		"snapshot.observedAt":     max(now-limits.SnapshotMaxAgeSeconds, 0),
		"snapshot.buckets.short":  bucket(limits.ReservePercent.Short),
		"snapshot.buckets.weekly": bucket(limits.ReservePercent.Weekly),
	})
	return cases
}

func bucket(remaining float64) map[string]any {
	return map[string]any{"remainingPercent": remaining, "estimatedChainPercent": 0, "reservedPercent": 0, "unsettledPercent": 0}
}
