package server

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

// BenchmarkRequest sends requests over loopback from clients that allocate
// nothing, so the allocations are the service's, net/http's among them. So are
// the reads and writes, but for one of each a request.
func BenchmarkRequest(b *testing.B) {
	for _, c := range []struct{ name, path, body string }{
		{"routing", "/v1/routing/evaluate", string(must(jsontext.AppendFormat(nil, []byte(request))))},
		{"first-turn", decidePath, conversation},
		{"health", "/healthz", ""},
	} {
		b.Run(c.name, func(b *testing.B) {
			s, _ := newServer(Config{})
			addr, method := listen(b, s), "POST"
			if c.body == "" {
				method = "GET"
			}
			message := fmt.Appendf(nil, "%s %s HTTP/1.1\r\nHost: 127.0.0.1:8080\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", method, c.path, len(c.body), c.body)
			var sent atomic.Int64
			var clients sync.WaitGroup
			before := readsAndWrites()
			b.ReportAllocs()
			b.ResetTimer()
			for range 16 {
				clients.Go(func() {
					conn, answer := must(net.Dial("tcp", addr)), make([]byte, 4096)
					defer func() { _ = conn.Close() }()
					for sent.Add(1) <= int64(b.N) {
						must(conn.Write(message))
						if n := must(conn.Read(answer)); !bytes.HasPrefix(answer, []byte("HTTP/1.1 200")) || answer[n-1] != '\n' {
							b.Errorf("%s", answer[:n])
							return
						}
					}
				})
			}
			clients.Wait()
			if before > 0 {
				b.ReportMetric(float64(readsAndWrites()-before)/float64(b.N), "reads+writes/op")
			}
		})
	}
}

// readsAndWrites counts the process's system calls of those kinds, or gives 0 where Linux's /proc is not.
func readsAndWrites() (calls int) {
	text, _ := os.ReadFile("/proc/self/io")
	for line := range strings.Lines(string(text)) {
		var name string
		var n int
		if _, err := fmt.Sscan(line, &name, &n); err == nil && strings.HasPrefix(name, "sysc") {
			calls += n
		}
	}
	return calls
}
