package lines_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"signalbox/engine/lines"
)

func TestMap(t *testing.T) {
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
	work := func(out *[]string, l lines.Line) {
		*out = append(*out, fmt.Sprint(l.Number, " ", l.Offset, " ", l.TooLong, " ", strings.TrimSpace(string(l.Data))))
	}
	emit := func(out *[]string) error { got = append(got, *out...); return nil }
	if err := lines.Map(strings.NewReader(strings.TrimSpace(input.String())), 200_000, work, emit); err != nil || !slices.Equal(got, want) {
		t.Errorf("%d lines of %d: %v", len(got), len(want), err)
	}
	if err := lines.Map(iotest.ErrReader(io.ErrClosedPipe), 10, work, emit); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a failed read gave %v", err)
	}
}

// Each write ends within the next line.
func TestMapAnswersBeforeTheNextLine(t *testing.T) {
	reader, writer := io.Pipe()
	answered := make(chan int)
	go func() {
		for i := 1; i <= 3; i++ {
			_, _ = io.WriteString(writer, "ne\nli")
			if n := <-answered; n != i {
				t.Errorf("line %d was answered as %d", i, n)
			}
		}
		_ = writer.Close()
	}()
	err := lines.Map(reader, 10, func(n *int, l lines.Line) { *n = l.Number }, func(n *int) error {
		if *n > 0 && *n <= 3 {
			answered <- *n
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}
