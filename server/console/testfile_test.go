package console

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/engine/packtest"
)

func TestCopiedTestsPass(t *testing.T) {
	b := newBench(t)
	base := string(packtest.BaseRequest)
	with := func(old, next string) string { return strings.Replace(base, old, next, 1) }
	chat := &packtest.Chat{RanOn: "primary", Conversation: []packtest.Message{{User: "no: 1"}, {Tools: []string{"failed"}, Assistant: "a\n b"}, {User: "deadlock"}}}
	for _, c := range []struct {
		trial    trial
		want     string
		maxLines int
	}{
		{trial{Text: with(`"activeMinutes": 4`, `"activeMinutes": 90`)}, "task.activeMinutes: 90", 5},
		{trial{Text: `{"now": 1800000000, "request": ` + base + `}`, On: "2030-01-02"}, "now: 2030-01-02T00:00:00Z", 4},
		{trial{Text: with(`"builder"`, `"observer"`)}, "observer", 16},
		{trial{Text: with(`"depth": 0,`, ``)}, "without: [task.depth]", 4},
		{trial{Text: `{"task": `}, "raw:", 4},
		{trial{Text: with(`"observedAt": 1799999990`, `"observedAt": 1799990000`), On: "2030-01-02"}, "snapshot.observedAt", 6},
		{trial{Text: `{"task": 1, "snapshot": null, "a.b": []}`}, "INVALID", 6},
		{trial{Text: `{"task": 1, "task": 1e999}`}, "raw:", 4},
		{trial{Text: `[1]`}, "raw:", 4},
		{trial{Text: strings.Replace(packtest.BaseLaunch, `"short": 80`, `"short": null`, 1)}, "quota: {short: null}", 4},
		{trial{Text: `{"messages": 1}`}, "INVALID", 4},
		{trial{Text: `{"input": [{"role": "user", "content": "a"}, {"role": "assistant", "content": "b"}, {"role": "user", "content": "c"}, {"role": "assistant", "content": "d"}, {"role": "user", "content": "deadlock"}]}`}, "group: primary", 12},
		{trial{Chat: chat, On: "2030-01-02"}, "now: 2030-01-02", 13},
		{trial{Chat: chat}, "tools: [failed]", 12},
		{trial{Text: string(must(chat.Request()))}, "conversation:", 12},
	} {
		c.trial.Now = fmt.Sprint(packtest.BaseNow)
		v := ask[verdict](b, "try", c.trial)
		if !strings.Contains(v.Test, c.want) || strings.Count(v.Test, "\n") > c.maxLines {
			t.Errorf("want %q within %d lines, got %s\n%s", c.want, c.maxLines, v.NoTest, v.Test)
			continue
		}
		b.write("bench_test.yaml", v.Test)
		if results := must(packtest.Run(must(engine.Load(b.dir)))).Results; len(results) != 1 || results.Failures() != "" {
			t.Errorf("%s\n%s", v.Test, results.Failures())
		}
	}
}

func TestExamplesFitTheForms(t *testing.T) {
	b := newBench(t)
	for _, name := range ask[form](b, "form", nil).Examples {
		if x := ask[example](b, "example?from=examples&name="+url.QueryEscape(name), nil); !x.Valid || x.Contract == engine.Branch && x.Chat == nil {
			t.Errorf("%s: %+v", name, x)
		}
	}
}

func TestExamplesShowWhatTheyAreNamedFor(t *testing.T) {
	e := must(engine.Default())
	for _, c := range must(examples()) {
		if differences := c.Expect.Check(e.Answer(c.Request())); differences != nil {
			t.Errorf("%s: %v", c.Name, differences)
		}
	}
}
