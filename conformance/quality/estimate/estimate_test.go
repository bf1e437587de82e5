package estimate_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"signalbox/conformance/quality/estimate"
	"signalbox/engine"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// obedient returns a pack that sends a turn to the group that its message names.
func obedient(t *testing.T) *engine.Engine {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"pack.yaml": "{format: 1, name: obedient, revision: r, extends: none, files: [group.yaml]}",
		"group.yaml": `{point: branch.group, rules: [
			{id: errs, when: "latest.text == 'err' && 1 / (latest.length - latest.length) > 0", then: regular},
			{id: cheap, when: "latest.text.startsWith('regular')", then: regular}]}`,
	} {
		must(0, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return must(engine.Load(dir))
}

// A call is a turn of one model call, or one more call of the turn before if nothing is said.
type call struct {
	said               string
	minute             int
	input, read, write int
}

var start = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

// transcript writes calls as Claude Code does. Each has 10 tokens of output, which cost 50.
func transcript(hour bool, calls ...call) string {
	var b strings.Builder
	for i, c := range calls {
		at, long := start.Add(time.Duration(c.minute)*time.Minute).Format(time.RFC3339), 0
		if hour {
			long = c.write
		}
		if c.said != "" {
			fmt.Fprintf(&b, `{"type":"user","uuid":"u%d","timestamp":%q,"message":{"content":%q}}`+"\n", i, at, c.said)
		}
		fmt.Fprintf(&b, `{"type":"assistant","timestamp":%q,"message":{"id":"m%d","content":"Done.","usage":{"input_tokens":%d,"cache_read_input_tokens":%d,`+
			`"cache_creation_input_tokens":%d,"cache_creation":{"ephemeral_1h_input_tokens":%d},"output_tokens":10}}}`+"\n", at, i, c.input, c.read, c.write, long)
	}
	return b.String()
}

func run(e *engine.Engine, file string, options estimate.Options) (*estimate.Report, error) {
	options.RegularPrices, options.Rates, options.Input = []float64{0.5}, estimate.UsualRates, strings.NewReader(file)
	return estimate.Run(e, []string{"-"}, options)
}

func near(got, want, within float64) bool { return math.Abs(got-want) <= within }

func TestArithmetic(t *testing.T) {
	e := obedient(t)
	thereAndBack := func(backAt int) []call {
		return []call{{"primary", 0, 0, 0, 1000}, {"regular", 1, 0, 1000, 200}, {"", 2, 0, 1200, 0}, {"primary", backAt, 0, 1200, 0}}
	}
	// Each cost is a sum over the calls, in input tokens of the primary model. Regular costs half.
	for name, c := range map[string]struct {
		file                   string
		since                  time.Time
		unrouted, free, cached float64
	}{
		"back within the cache's life": {
			file: transcript(false, thereAndBack(4)...), unrouted: 1300 + 400 + 170 + 170, free: 1300 + 200 + 85 + 170,
			cached: 1300 + (1.25*1200+50)/2 + 85 + (100 + 1.25*200 + 50),
		},
		"back after it": {
			file: transcript(false, thereAndBack(6)...), unrouted: 1300 + 400 + 170 + 170, free: 1300 + 200 + 85 + 170,
			cached: 1300 + (1.25*1200+50)/2 + 85 + (1.25*1200 + 50),
		},
		"the one-hour cache": {
			file: transcript(true, thereAndBack(50)...), unrouted: 2050 + 550 + 170 + 170, free: 2050 + 275 + 85 + 170,
			cached: 2050 + (2*1200+50)/2 + 85 + (100 + 2*200 + 50),
		},
		"a provider that doesn't charge for writes": {
			file: transcript(false, call{"primary", 0, 1000, 0, 0}, call{"regular", 1, 100, 1000, 0}), unrouted: 1050 + 250, free: 1050 + 125, cached: 1050 + 1150/2,
		},
		"no change of group": {
			file: transcript(false, call{"regular", 0, 0, 1000, 0}, call{"regular", 1, 0, 1000, 0}), unrouted: 300, free: 150, cached: 150,
		},
		"calls before the first turn": {
			file: transcript(false, call{"", 0, 0, 0, 1000}, call{"regular", 1, 0, 1000, 0}), unrouted: 1300 + 150, free: 1300 + 75, cached: 1300 + 1300/2,
		},
		"a period that starts with a change of group": {
			file: transcript(false, thereAndBack(4)...), since: start.Add(3 * time.Minute), unrouted: 170, free: 170, cached: 100 + 1.25*200 + 50,
		},
	} {
		p := must(run(e, c.file, estimate.Options{Since: c.since})).Prices[0]
		if !near(p.Saving, 1-c.cached/c.unrouted, 1e-9) || !near(p.SavingIfFree, 1-c.free/c.unrouted, 1e-9) || (p.Dearer == 1) != (c.cached > c.unrouted) {
			t.Errorf("%s: got %+v, want savings of %v and %v", name, p, 1-c.cached/c.unrouted, 1-c.free/c.unrouted)
		}
	}
}

func TestSaysWhenRoutingWouldNotPay(t *testing.T) {
	for said, want := range map[string]string{
		"regular": "would not pay: at a price of 0.5 it would have cost 34% more. It loses money at any price over 0.12",
		"primary": "would not pay: every turn would have gone to primary.",
	} {
		r := must(run(obedient(t), transcript(false, call{"primary", 0, 0, 0, 1000}, call{said, 1, 0, 1000, 0}), estimate.Options{}))
		if text := strings.Join(strings.Fields(r.Text()), " "); !strings.Contains(text, want) || !strings.Contains(text, "no param primaryFrom") {
			t.Errorf("got %s", text)
		}
	}
}

func TestARuleThatErrsSavesNothing(t *testing.T) {
	e, erring := obedient(t), call{"err", 0, 100, 0, 0}
	r := must(run(e, transcript(false, erring, call{"regular", 1, 100, 0, 0}), estimate.Options{}))
	if r.RuleErrors != 1 || r.RegularShare != 0.5 || !strings.Contains(r.Text(), "A rule erred on 1 turn") {
		t.Errorf("got %+v", r)
	}
	if _, err := run(e, transcript(false, erring), estimate.Options{}); err == nil || !strings.Contains(err.Error(), "every turn") {
		t.Errorf("got %v", err)
	}
}

func TestTextIsQuotedOnlyWhenAskedForAndStaysText(t *testing.T) {
	e := obedient(t)
	file := strings.ReplaceAll(transcript(false, call{"regular secret <script>ESC[2J", 0, 1, 0, 0}, call{"secret two", 1, 1, 0, 0}, call{"secret three", 2, 1, 0, 0}), "ESC", `\u001b`)
	if r := must(run(e, file, estimate.Options{})); strings.Contains(r.Text()+r.HTML()+fmt.Sprint(r), "secret") {
		t.Error("text was quoted")
	}
	r := must(run(e, file, estimate.Options{Samples: 2}))
	if text := r.Text(); strings.Count(text, "secret") != 2 || !strings.Contains(text, "regular secret") || strings.Contains(text+r.HTML()+fmt.Sprint(r.Samples), "\x1b") {
		t.Errorf("got %q", text)
	}
	if page := r.HTML(); !strings.Contains(page, "&lt;script&gt;") || strings.Contains(page, "<script") {
		t.Errorf("got %s", page)
	}
}

func TestAMessageIsQuotedOnce(t *testing.T) {
	file := transcript(false, call{"Fix the typo.", 0, 1, 0, 0}, call{"Rename the file.", 1, 1, 0, 0}, call{"Fix the typo.", 2, 1, 0, 0})
	r := must(run(must(engine.Default()), file, estimate.Options{Samples: 9}))
	if got := fmt.Sprint(r.Samples); r.Turns != 3 || strings.Count(got, "typo") != 1 {
		t.Errorf("%d turns gave %s", r.Turns, got)
	}
}

func TestSaysWhenAMessageWasTooLongToJudgeWhole(t *testing.T) {
	r := must(run(obedient(t), transcript(false, call{"regular" + strings.Repeat(" word", 1<<18), 0, 1, 0, 0}), estimate.Options{}))
	if r.RegularShare != 1 || !strings.Contains(r.Text(), "Judged by the start and the end: 1 message of over 128 KiB.") {
		t.Errorf("got %s", r.Text())
	}
}

// The figures were worked out apart from this package, under the default pack of 4dbb7a1.
func TestRealHistory(t *testing.T) {
	const folder = "../../../../shared/history"
	if _, err := os.Stat(folder); errors.Is(err, os.ErrNotExist) {
		t.Skip("the saved conversations are not in ../shared")
	}
	e := must(engine.Load("../../testdata/released/4dbb7a1/logs/signalbox-packs/02aa27f9949593c4956ffd3eb316127ecfe5d8b386f48478aa0141dd48927aed.tar.gz"))
	r := must(estimate.Run(e, []string{folder}, estimate.Options{RegularPrices: []float64{0.6, 0.2}, Rates: estimate.UsualRates}))
	if got, want := fmt.Sprint(r.Conversations, r.Turns, r.Calls, r.Tokens.Input, r.Tokens.CacheRead, r.Tokens.CacheWrite, r.Tokens.Output),
		"113 965 9401 241597 983972674 31479860 3498153"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for i, want := range []estimate.Price{{Saving: 0.04, SavingIfFree: 0.11, Dearer: 44}, {Saving: 0.18, SavingIfFree: 0.22, Dearer: 8}} {
		if got := r.Prices[i]; !near(got.Saving, want.Saving, 0.01) || !near(got.SavingIfFree, want.SavingIfFree, 0.01) || !near(float64(got.Dearer), float64(want.Dearer), 3) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if len(r.Thresholds) != 5 {
		t.Fatalf("got %d thresholds", len(r.Thresholds))
	}
	for i, higher := range r.Thresholds[1:] {
		if lower := r.Thresholds[i]; higher.RegularShare <= lower.RegularShare {
			t.Errorf("primaryFrom %v sends no more to regular than %v does", *higher.PrimaryFrom, *lower.PrimaryFrom)
		}
	}
}
