package rules

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"strconv"
)

// Digest names the content of the files. Line ends and byte-order marks don't
// count, so a checkout on Windows has the digest of the one that was reviewed.
// Nor does the path by which one layer extends the next, whose content is covered.
func (files Files) Digest() string {
	h := sha256.New()
	w := bufio.NewWriter(h) // which takes a string without copying the whole
	for depth := 0; len(files) > 0; depth++ {
		var layer Files
		layer, files = files.cutLayer()
		mark := strconv.Itoa(depth)
		if depth < 2 { // as in digests that were pinned when a pack had one parent at most
			mark = strconv.FormatBool(depth == 1)
		}
		for _, f := range layer {
			text := f.Text
			if f.Kind() == ManifestFile && len(files) > 0 {
				text = withoutParentPath(f)
			}
			_, _ = fmt.Fprintf(w, "%s %q %d\n", mark, f.Name, len(text))
			_, _ = w.WriteString(text)
		}
	}
	_ = w.Flush() // a hash takes any write
	return fmt.Sprintf("sha256:%x", h.Sum(nil))
}

// withoutParentPath returns a manifest's text with the path under extends cut out.
func withoutParentPath(f *File) string {
	extends := Files{f}.manifestNode().Get("extends")
	parent := extends.scalar()
	if parent == "" || parent == DefaultName {
		return f.Text
	}
	return f.textWith(extends, "\x00") // no YAML file holds that character
}
