package text

import (
	"bytes"
	"iter"
)

// pieces splits a part into the person's own text and, marked true, the
// wrappers around it. A wrapper that is never closed is only something that the
// person typed.
func (v *Vocabulary) pieces(part []byte) iter.Seq2[[]byte, bool] {
	afterSpace := func(i int) int { return len(part) - len(bytes.TrimLeft(part[i:], " \t\r\n")) }
	return func(yield func([]byte, bool) bool) {
		var unclosed []bool // by wrapper; looking once for each close keeps the pass linear
		own, first := 0, afterSpace(0)
		for i := first; i < len(part); i++ {
			if !v.anywhere[part[i]] && i != first {
				continue
			}
			n := starting(&v.wrappers, part[i:])
			if n < 0 || unclosed != nil && unclosed[n] || v.closers[n].Close == "" && i != first {
				continue
			}
			w := v.closers[n]
			inside := part[i+len(w.Open):]
			if w.Close != "" {
				var closed bool
				if inside, _, closed = bytes.Cut(inside, []byte(w.Close)); !closed {
					unclosed = append(unclosed, make([]bool, len(v.closers)-len(unclosed))...)
					unclosed[n] = true
					continue
				}
			}
			end := i + len(w.Open) + len(inside) + len(w.Close)
			if !w.Keep {
				inside = part[i:end]
			}
			if !yield(part[own:i], false) || !yield(inside, !w.Keep) {
				return
			}
			if i == first {
				first = afterSpace(end)
			}
			own, i = end, end-1
		}
		yield(part[own:], false)
	}
}
