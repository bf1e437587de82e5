package conformance_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"signalbox/engine/lines"
)

// This file makes varied requests from a seed, for property tests and benchmarks.

type generator struct {
	*rand.Rand
	remarks []string // that its prose is made of
}

func newGenerator(seed uint64) generator { return generator{rand.New(rand.NewPCG(seed, 0)), remarks} }

// mixed makes prose that mixes Chinese, inline code and what JSON must escape.
func (g generator) mixed() generator { return generator{g.Rand, mixedRemarks} }

func (g generator) pick(options ...string) string { return options[g.IntN(len(options))] }

// mostly returns the usual value, and now and then one of the others.
func (g generator) mostly(usual string, others ...string) string {
	if g.IntN(12) > 0 {
		return usual
	}
	return g.pick(others...)
}

// routing makes a valid request that lies near the thresholds at a time.
func (g generator) routing(now int64) []byte {
	class := g.pick("support", "workhorse", "workhorse", "diagnosis", "deepRefactor")
	route := func(class string) string {
		return fmt.Sprintf(`%q:{"model":"%s-4.0","runtime":%q,"effort":%q}`, class, class, g.mostly("desk", "lab.eu/1"), g.pick("low", "medium", "high", "xhigh"))
	}
	runtime := func() string {
		return fmt.Sprintf(`{"enabled":%s,"role":%q,"expiresAt":%s}`, g.mostly("true", "false"), g.mostly("owner", "builder", "observer"),
			g.mostly(fmt.Sprint(now+86400), fmt.Sprint(now), fmt.Sprint(now+1)))
	}
	bucket := func(reserve int) string {
		a, b, c := g.IntN(100), g.IntN(100), g.IntN(30)
		percent := func(tenths int) string {
			return g.mostly(fmt.Sprint(float64(tenths)/10), fmt.Sprint(tenths/10), "0", "0", "0", "null")
		}
		exact := a + b + c + 10*reserve
		left := []int{exact, exact - 1, 600 + g.IntN(400), 600 + g.IntN(400), 600 + g.IntN(400), 600 + g.IntN(400)}[g.IntN(6)]
		return g.mostly(fmt.Sprintf(`{"remainingPercent":%s,"estimatedChainPercent":%s,"reservedPercent":%s,"unsettledPercent":%s}`,
			percent(left), percent(a), percent(b), percent(c)), "null")
	}
	return fmt.Appendf(nil, `{"policy":{"version":1,"revision":"2027-01.r%d","enabled":%s,"billingMode":"subscription-only","paidFallback":false,`+
		`"deniedModelTerms":["preview","unreviewed"],"routes":{%s,%s,%s,%s},"runtimes":{"desk":%s,"lab.eu/1":%s},`+
		`"limits":{"maxDepth":1,"maxChildren":1,"repairHypotheses":3,"activeMinutes":30,"snapshotMaxAgeSeconds":300,"reservePercent":{"short":10,"weekly":25}}},`+
		`"task":{"class":%q,"depth":%s,"children":%s,"distinctFailedHypotheses":%s,"activeMinutes":%s,"failureKind":%q,`+
		`"contractClear":%s,"checksDefined":%s,"reversible":%s,"sensitiveInvariants":%s,"writeRequired":%s},`+
		`"snapshot":{"observedAt":%s,"runtime":%q,"runtimeVersion":"3.%d.1","model":%s,"billing":%q,"controls":%q,"evidenceRef":%s,"buckets":{"short":%s,"weekly":%s}}}`,
		g.IntN(100), g.mostly("true", "false"), route("support"), route("workhorse"), route("diagnosis"), route("deepRefactor"), runtime(), runtime(),
		class, g.mostly("0", "1", "2"), g.mostly("0", "1", "2"), g.mostly("0", "2", "3"), g.mostly(fmt.Sprint(g.IntN(29)), "29", "30"),
		g.mostly("none", "reasoning", "environment", "quota", "authority"),
		g.mostly("true", "false"), g.mostly("true", "false"), g.mostly("true", "false"), g.mostly("false", "true"), g.pick("true", "false"),
		g.mostly(fmt.Sprint(now-10), fmt.Sprint(now), fmt.Sprint(now+1), fmt.Sprint(now-300), fmt.Sprint(now-301)), g.mostly("desk", "lab.eu/1"), g.IntN(20),
		g.mostly(`"`+class+`-4.0"`, `"diagnosis-4.0"`, "null"), g.mostly("included", "unknown", "paygo"), g.mostly("verified", "unverified"),
		g.mostly(fmt.Sprintf(`"records/desk-%d"`, g.IntN(1000)), "null", `" "`), bucket(10), bucket(25))
}

var (
	requests = []string{
		"Add a --verbose flag to the sync command in cmd/sync.go.", "The worker hangs now and then under load; find out why.",
		"Rename the helper and update its callers.", "That still fails with the same error, please look again.", "Thanks, that works. Now update the changelog.",
		"Design a retry policy that survives a restart without duplicates.", "把登录页的按钮文案改成中文", "排查一下订单服务偶尔超时的原因", "yes, go ahead",
	}
	remarks = []string{
		"I will read the handler first, and then the tests that cover it.", "The value is set in `loadConfig`, which runs before the flags are parsed.",
		"Two callers pass \"default\" here, so both have to change.\n", "The tests pass now, and the linter has nothing to say.",
		"- Moved the check into internal/store/cache.go\n- Added a test for the empty case\n", "```go\nif err != nil {\n\treturn fmt.Errorf(\"open %s: %w\", name, err)\n}\n```\n",
		"One case still fails, and I have not found out why.", "The lock is taken in a different order on the second path, which explains the stall.",
	}
	mixedRemarks = []string{
		"我先看一下 `handleOrder` 的实现，再检查相关的测试。\n", "问题出在 `cfg[\"timeout\"]`：它在解析参数之前就被读取了。", "已修改 `internal/store/cache.go`，并补充了空值的用例。\n\n",
		"The path is `C:\\work\\app\\main.go`, 所以正则要写成 `\\\\(\\w+)\\.go$`。\n", "测试全部通过（`go test ./...` → ok），lint 也没有报错。", "还有一个用例失败：expected \"ready\", got \"pending\"。\n",
		"```go\nif err != nil {\n\treturn fmt.Errorf(\"打开 %s: %w\", name, err)\n}\n```\n", "- `retry()` now waits 200 ms\n- 第二条路径的加锁顺序不同，这就是卡住的原因\n",
	}
)

func (g generator) prose(size int) string {
	var b strings.Builder
	for b.Len() < size {
		b.WriteString(g.pick(g.remarks...) + " ")
	}
	return b.String()
}

// conversation makes a request in the branches shape. A round is about 9 KB:
// a message within a harness's reminder, and sixteen steps of text and tools.
// The stage starts anywhere in the history.
func (g generator) conversation(rounds int) []byte {
	text := func(s string) string { return fmt.Sprintf(`{"kind":"text","text":%s}`, lines.Encode(s)) }
	history, from := make([]string, rounds), "null"
	for i := range history {
		steps := make([]string, 16)
		for j := range steps {
			steps[j] = fmt.Sprintf(`[%s,{"kind":"tool_activity","tool":%q,"status":%q}]`,
				text(g.prose(100+g.IntN(400))), g.pick("Read", "Edit", "Bash", "Grep"), g.mostly("completed", "failed", "unknown"))
		}
		history[i] = fmt.Sprintf(`{"branch_id":%q,"user":[%s,%s],"status":"completed","steps":[%s]}`, g.pick("smart_saving_simple", "smart_saving_complex"),
			text("<system-reminder>\n"+g.prose(1500)+"\n</system-reminder>"), text(g.pick(requests...)), strings.Join(steps, ","))
		from = fmt.Sprint(g.IntN(rounds))
	}
	return fmt.Appendf(nil, `{"branches":{"smart_saving_simple":"Economy models: a small task whose scope is clear.",`+
		`"smart_saving_complex":"Primary models: a task that is unclear, spans modules, or needs diagnosis."},`+
		`"latest_user":[%s],"visible_conversation":[%s],"history_partial":false,"assessment_from":%s}`,
		text(g.pick(requests...)+" "+g.pick(requests...)), strings.Join(history, ","), from)
}

// spoil removes, adds or replaces one value somewhere in decoded JSON.
func (g generator) spoil(v any) any {
	other := []any{nil, true, 0, 1, -1, 0.5, "", "text", "failed", "interrupted", "regular", []any{}, map[string]any{}}[g.IntN(13)]
	switch v := v.(type) {
	case map[string]any:
		keys := append(slices.Sorted(maps.Keys(v)), g.pick("extra", "text", "status", "executed_branch_id", "Kind"))
		if key := g.pick(keys...); g.IntN(8) == 0 {
			delete(v, key)
		} else {
			v[key] = g.spoil(v[key])
		}
		return v
	case []any:
		if len(v) > 0 && g.IntN(6) > 0 {
			i := g.IntN(len(v))
			v[i] = g.spoil(v[i])
			return v
		}
	}
	return other
}
