package console

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestGuards(t *testing.T) {
	b := newBench(t)
	for _, c := range []struct {
		name, method, url, header, value, body string
		status                                 int
	}{
		{"the page", "GET", "http://localhost/", "Sec-Fetch-Site", "none", "", 200},
		{"a foreign host", "GET", "http://other.test/api/pack", "", "", "", 403},
		{"another site", "GET", "http://localhost/api/pack", "Sec-Fetch-Site", "cross-site", "", 403},
		{"another origin", "POST", "http://localhost/api/try", "Origin", "http://localhost:1", "{}", 403},
		{"a huge body", "POST", "http://localhost/api/try", "", "", strings.Repeat(" ", maxBody+1), 413},
		{"a file outside the pack", "POST", "http://localhost/api/draft", "", "", `{"edits":{"../x.yaml":""}}`, 400},
		{"a bad filter", "GET", "http://localhost/api/log?from=x", "", "", "", 400},
		{"no such decision", "POST", "http://localhost/api/log/decision", "", "", `{"id":"d9"}`, 404},
	} {
		r := httptest.NewRequest(c.method, c.url, strings.NewReader(c.body))
		r.Header.Set(c.header, c.value)
		if w := b.serve(r); w.Code != c.status || w.Header().Get("Content-Security-Policy") != contentPolicy {
			t.Errorf("%s: want %d under the policy, got %d", c.name, c.status, w.Code)
		}
	}
	for _, addr := range []string{":0", "0.0.0.0:0", "localhost"} {
		if _, err := Listen(t.Context(), addr); err == nil {
			t.Errorf("it listens on %q", addr)
		}
	}
}

func TestBrokenPack(t *testing.T) {
	b := newBench(t)
	good, broken := b.read("holds.yaml"), b.edited("holds.yaml", "task.depth", "task.dept")
	b.write("holds.yaml", broken)
	if o := ask[outline](b, "pack", nil); o.Loads || len(o.Problems) != 1 || o.Problems[0].Line != 8 {
		t.Errorf("broken from the start: %+v", o.Problems)
	}
	if w := b.serve(httptest.NewRequest(http.MethodPost, "http://localhost/api/try", strings.NewReader("{}"))); w.Code != http.StatusConflict {
		t.Errorf("a trial with no pack gave %d", w.Code)
	}
	if r := ask[review](b, "draft", draft{edits{"holds.yaml": good}}); !r.Loads || r.Patch == "" {
		t.Errorf("a draft can't mend it: %+v", r)
	}
	b.write("holds.yaml", good)
	if o := ask[outline](b, "pack", nil); !o.Loads || o.Points[1].Rules[0].Tests != 1 || o.Points[1].Rules[1].Tests != 0 {
		t.Errorf("mended: %+v", o.Points)
	}
	b.write("holds.yaml", broken)
	if o := ask[outline](b, "pack", nil); o.Loads || o.Name != "bench" {
		t.Error("the last version that loaded was not kept")
	}
}
