//go:build unix

package source

import (
	"fmt"
	"os"
	"testing"
)

func TestAKeyFromAPipeLasts(t *testing.T) {
	p := newPublisher(t)
	r, w, err := os.Pipe() // as a shell's <(…) gives
	check(t, err)
	_, err = w.Write(must(os.ReadFile(p.options.Trust.files[0])))
	check(t, err, w.Close())
	p.publish(bundleOf(t, "OLD"), 1)
	s := load(t, p.location(), Options{Trust: must(ReadTrust([]string{fmt.Sprint("/dev/fd/", r.Fd())}))})
	p.publish(bundleOf(t, "NEW"), 2)
	serves(t, s, "NEW")
	check(t, r.Close())
}
