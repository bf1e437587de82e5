package engine_test

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestShippedPacksAreSoundAndFullyTested(t *testing.T) {
	for _, dir := range append(must(filepath.Glob("../policies/examples/*")), "../policies/default") {
		e := must(engine.Load(dir))
		if _, review := packtest.Check(e.Pack()); !review.OK {
			t.Errorf("%s: %v", dir, review.Problems)
		}
		if report := must(packtest.Run(e)); report.Results.Failures() != "" || report.Coverage() < 100 || len(report.Results) == 0 {
			t.Errorf("%s: coverage %.0f%%\n%s", dir, report.Coverage(), report.Results.Failures())
		}
	}
}

func TestCompileRoutingOfTheDefaultIsTheDefaultPack(t *testing.T) {
	whole, part := must(engine.Default()), must(engine.CompileRouting(rules.Default()))
	for i, p := range part.Points() {
		if len(p.Rules) != len(whole.Points()[i].Rules) || part.Digest() != whole.Digest() {
			t.Errorf("%s differs", p.Name)
		}
	}
}

func TestParseLine(t *testing.T) {
	request := strings.Join(strings.Fields(string(packtest.BaseRequest)), "")
	for line, want := range map[string]string{
		request:                                           "routing 7",
		`{"now":9,"request":` + request + "}":             "routing 9",
		`{"request":` + request + `,"name":"n"}`:          "routing 7",
		`{"now":9,"nwo":9,"request":` + request + "}":     "nwo: unknown or repeated field",
		`{"now":9,"now":8,"request":` + request + "}":     "now: unknown or repeated field",
		`{"now":"9","request":` + request + "}":           "now: expected Unix seconds of 1 to 12 digits",
		`{"route":7}`:                                     "route: expected an object",
		`{"now":9}`:                                       "request: missing",
		`{"name":"n","request":{"history_partial":true}}`: "latest_user: missing",
	} {
		r := engine.ParseLine("", []byte(line), 7, "")
		got := r.Problems.Error()
		if r.Problems == nil {
			got = fmt.Sprint(r.Contract, " ", r.Routing.Now)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%.40s: got %s, want %s", line, got, want)
		}
	}
}

func TestMaskLeavesOutTheCallersNames(t *testing.T) {
	for body, want := range map[string]string{
		`{"task":{"SECRET":1}}`:                          "task.*: unknown field",
		`{"policy":{"runtimes":{"SECRET":{"role":1}}}}`:  "policy.runtimes.*.role: expected one of",
		`{"policy":{"runtimes":{"SECRET.x":{"role":1}}}`: "policy.runtimes.*: expected one of",
		`{"SECRET[0]\"":1}`:                              "*: unknown field",
	} {
		if got := engine.Mask(engine.Parse(engine.Routing, []byte(body), 0, "").Problems); !strings.HasPrefix(got, want) || strings.Contains(got, "SECRET") {
			t.Errorf("%s: %s", body, got)
		}
	}
}

func TestMapLines(t *testing.T) {
	var input strings.Builder
	var want []string
	for i := 1; i <= 30_000; i++ {
		switch line := fmt.Sprint(i, strings.Repeat("x", i%50)); {
		case i%7 == 0:
			input.WriteString(" \r\n")
		case i%10_000 == 0:
			want = append(want, fmt.Sprint(i, " ", input.Len(), " true "))
			input.WriteString(strings.Repeat("y", 300_000) + "\n")
		default:
			want = append(want, fmt.Sprint(i, " ", input.Len(), " false ", line))
			input.WriteString(line + "\n")
		}
	}
	var got []string
	work := func(out *[]string, l engine.Line) {
		*out = append(*out, fmt.Sprint(l.Number, " ", l.Offset, " ", l.TooLong, " ", strings.TrimSpace(string(l.Data))))
	}
	emit := func(out *[]string) error { got = append(got, *out...); return nil }
	if err := engine.MapLines(strings.NewReader(strings.TrimSpace(input.String())), 200_000, work, emit); err != nil || !slices.Equal(got, want) {
		t.Errorf("%d lines of %d: %v", len(got), len(want), err)
	}
	if err := engine.MapLines(iotest.ErrReader(io.ErrClosedPipe), 10, work, emit); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a failed read gave %v", err)
	}
}

func TestMapLinesAnswersBeforeTheNextLine(t *testing.T) {
	reader, writer := io.Pipe()
	answered := make(chan int)
	go func() {
		for i := 1; i <= 3; i++ {
			must(io.WriteString(writer, "line\n"))
			if n := <-answered; n != i {
				t.Errorf("line %d was answered as %d", i, n)
			}
		}
		_ = writer.Close()
	}()
	err := engine.MapLines(reader, 10, func(n *int, l engine.Line) { *n = l.Number }, func(n *int) error {
		if *n > 0 {
			answered <- *n
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}
