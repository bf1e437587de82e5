//go:build unix

package server

import (
	"fmt"
	"os"
	"testing"
)

func TestASecretFromAPipeLasts(t *testing.T) {
	r, w, err := os.Pipe() // as a shell's <(…) gives
	must(must(w, err).WriteString("a secret\n"))
	must(0, w.Close())
	a := must(NewAuth("Authorization", fmt.Sprint("/dev/fd/", r.Fd()), ""))
	for range 3 {
		if err := a.reload(); err != nil || a.missing() {
			t.Fatal("it was withdrawn:", err)
		}
	}
	must(0, r.Close())
}
