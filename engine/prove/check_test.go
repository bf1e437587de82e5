package prove

import (
	"fmt"
	"path/filepath"
	"testing"
)

func TestFindings(t *testing.T) {
	needZ3(t)
	const errs = "{id: a, when: snapshot.model.contains('x'), then: A}"
	for want, packs := range map[string][]source{
		"[never]": {
			holding(`context.repository.startsWith("a") && context.repository.startsWith("b")`),
			holding(`context.repository == "abc" && !context.repository.endsWith("c")`),
			holding(`size(context.repository) > 256 || context.repository == ""`),
			holding(`context.repository.contains("abc") && size(context.repository) < 3`),
			holding(`timestamp(now).getHours("Europe/Berlin") == 24`),
			holding(`timestamp(now).getDayOfWeek("+01:00") > 6`),
			holding(`policy.runtimes.exists(id, policy.runtimes[id].expiresAt < 0)`),
			holding(`!runtime.enabled && policy.runtimes.all(id, policy.runtimes[id].enabled)`),
			holding(`snapshot.evidenceRef == null && snapshot.evidenceVisible`),
			holding(`!(route.runtime in policy.runtimes) || policy.paidFallback || policy.limits.reservePercent.short == 0.0`),
			holding(`class == "deepRefactor" && task.class != "deepRefactor"`),
			holding(`route.model in policy.deniedModelTerms || "beta" in policy.deniedModelTerms && route.model.contains("beta")`),
			holding(`reviewed || size(policy.runtimes) == 0`),
			holding(`hold if { some r in input.policy.runtimes; r.expiresAt < 0 }`),
			holding(`hold if { input.task.depth > 1; not deep }` + "\ndeep if input.task.depth > 0"),
			onlyRules("escalation", "{id: a, when: task.depth > 1, then: support}", "{id: b, when: task.depth > 2, then: diagnosis}"),
			onlyRules("launch", "{id: a, when: launch.depth == 0, then: A}"),
		},
		"[errs]": {
			holding(`task.depth * task.children > 5`),
			holding(`policy.runtimes[snapshot.runtime].enabled`),
			holding(`[1, 2][task.depth] == 2`),
			holding(`int(snapshot.runtimeVersion) > 3`),
			holding(`timestamp(runtime.expiresAt).getHours() == 3`),
			holding(`hold if input.context.spend > 3`),
			holding(`hold if { every r in input.policy.runtimes { 9 / r.expiresAt < 1 } }`),
			holding(`policy.runtimes.map(id, 9 / policy.runtimes[id].expiresAt).size() > 0`),
			holding(`hold if count([r | some r in input.policy.runtimes; 9 / r.expiresAt < 1]) > 0`),
			holding("hold if level > 1\nlevel := 1 if input.task.depth > 0\nlevel := 2 if input.task.children > 0"),
			onlyRules("holds", "{id: a, enforceFrom: 2090-01-01, until: 2091-01-01, when: snapshot.model.contains('x'), then: A}"),
			onlyRules("holds", errs, "{id: b, when: snapshot.model == null, then: B}"),
			onlyRules("launch", "{id: a, when: policy.enabled, then: A}"),
		},
		"[]": {
			holding(`timestamp(now).getDayOfWeek("Europe/Berlin") == 0`),
			holding(`context.repository.startsWith("ab") && context.repository.endsWith("bc") && size(context.repository) > 20`),
			holding(`context.repository.lowerAscii().contains("secret")`),
			holding(`snapshot.evidenceRef != null && !snapshot.evidenceVisible`),
			holding(`route.model.contains("preview") && route.model.contains("unreviewed")`),
			holding(`task.depth > 0 && task.children / task.depth == 7`),
			holding(`hold if regex.match("^(alpha|beta)-[0-9]{3}$", input.context.repository)`),
			holding(`policy.runtimes.exists(id, id.startsWith("gpu-") && policy.runtimes[id].role == "observer")`),
			holding(`policy.runtimes.filter(id, policy.runtimes[id].enabled).size() >= 2`),
			holding(`hold if count([r | some r in input.policy.runtimes; r.enabled]) >= 2`),
			holding(`hold if { some id, r in input.policy.runtimes; startswith(id, "gpu-"); r.role == "observer" }`),
			holding(`hold if { some term in input.policy.deniedModelTerms; term == "beta" }`),
			holding(`hold if { every r in input.policy.runtimes { r.enabled } }`),
			holding(`hold if not input.policy.runtimes.desk.enabled`),
			onlyRules("holds", "{id: policy-disabled, replaces: true, until: 2027-02-01, when: 'false', then: POLICY_DISABLED}"),
			onlyRules("holds", "{id: a, until: 2020-01-01, when: task.depth == 1, then: A}"),
		},
		"[unknown]": {holding(`size(policy.runtimes) > 7`)},
	} {
		for _, pack := range sample(packs) {
			t.Run(pack.Files["a.rego"]+pack.Files["a.yaml"], func(t *testing.T) {
				t.Parallel()
				if r := Check(t.Context(), pack.compile(t), Solver{}); fmt.Sprint(kindsOf(r)) != want || r.Failure != "" {
					t.Errorf("want %s: %v", want, r)
				}
			})
		}
	}
}

func TestTheShippedPacksHaveNoFault(t *testing.T) {
	needZ3(t)
	examples, _ := filepath.Glob("../../policies/examples/*")
	for _, path := range append(examples, "default", "../../conformance/testdata/rego") {
		for _, f := range Check(t.Context(), load(t, path), Solver{}).Findings {
			t.Error(path, f.Problem.Message)
		}
	}
}
