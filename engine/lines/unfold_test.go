package lines_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"signalbox/engine/lines"
)

func TestUnfold(t *testing.T) {
	for name, c := range map[string]struct{ in, want string }{
		"nothing":              {"", ""},
		"lines":                {"{\"a\":1}\n{\"a\":2}\n", ""},
		"a torn first line":    {"{\"a\":[1,\n{\"a\":2}\n", ""},
		"a stray second line":  {"{\"a\":1}\nnot JSON {\n{\"a\":2}\n", ""},
		"text":                 {"a {\nb\n", ""},
		"one object":           {"{\n \"a\": 1\n}", "{\r \"a\": 1\r}\n\n"},
		"two, with CRLF":       {"\r\n{\"a\":\r\n1}\r\n{\r\n}\r\n", "\r\n{\"a\": \r1}\n\r\n{ \r}\n\r\n"},
		"brackets in a string": {"{\n\"a\":\"}\\\"}\\\\\"\n}\n{}", "{\r\"a\":\"}\\\"}\\\\\"\r}\n\n\n{}"},
		"an array":             {"[\n{},\n{}]", "[\r{},\r{}]\n\n"},
	} {
		if c.want == "" {
			c.want = c.in
		}
		unfolded, err := lines.Unfold(strings.NewReader(c.in))
		if err != nil {
			t.Fatal(err)
		}
		got, err := io.ReadAll(iotest.OneByteReader(unfolded))
		if err != nil || string(got) != c.want {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	if _, err := lines.Unfold(iotest.TimeoutReader(strings.NewReader("{}\n"))); err == nil {
		t.Error("a read that failed once went unseen")
	}
}
