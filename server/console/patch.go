package console

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"signalbox/rules"
)

const byteOrderMark = "\uFEFF"

// patch returns a unified diff from the folder's files to a draft's. It has no
// "diff --git" lines, since with them git would take its paths from the top of
// the repository rather than from the pack's folder.
func (f *folder) patch(files, drafted rules.Files) (string, error) {
	var patch strings.Builder
	for _, next := range drafted {
		name := next.Name
		if strings.Contains(name, " ") {
			name += "\t" // which tells patch where the name ends
		}
		old := files.Find(next.Name)
		if old == nil {
			patch.WriteString(udiff.Unified("/dev/null", "b/"+name, "", next.Text))
		} else if old.Text != next.Text {
			saved, err := f.saved(old)
			if err != nil {
				return "", err
			}
			patch.WriteString(udiff.Unified("a/"+name, "b/"+name, saved, resave(saved, old.Text, next.Text)))
		}
	}
	return patch.String(), nil
}

// saved returns a file as it is on disk, with its own line ends.
func (f *folder) saved(file *rules.File) (string, error) {
	if f.dir == "" {
		return file.Text, nil
	}
	data, err := os.ReadFile(filepath.Join(f.dir, file.Name))
	switch {
	case err != nil:
		return "", err
	case !utf8.Valid(data):
		return "", fmt.Errorf("%s is not saved as UTF-8, so a patch can't change it", file.Name)
	case rules.NewFile(file.Name, data).Text != file.Text:
		return "", fmt.Errorf("%s has just changed on disk", file.Name)
	}
	return string(data), nil
}

// resave makes the change from old to next in saved, which is old as it was
// saved. Lines that don't change keep their bytes, and new ones follow suit.
func resave(saved, old, next string) string {
	body, marked := strings.CutPrefix(saved, byteOrderMark)
	lines := strings.SplitAfter(body, "\n")
	lineAt := func(offset int) int {
		if offset == len(old) {
			return len(lines)
		}
		return strings.Count(old[:offset], "\n")
	}
	lineEnd := "\n"
	if strings.Contains(body, "\r\n") {
		lineEnd = "\r\n"
	}
	var b strings.Builder
	if marked {
		b.WriteString(byteOrderMark)
	}
	done := 0
	for _, edit := range udiff.Lines(old, next) {
		b.WriteString(strings.Join(lines[done:lineAt(edit.Start)], ""))
		b.WriteString(strings.ReplaceAll(edit.New, "\n", lineEnd))
		done = lineAt(edit.End)
	}
	return b.String() + strings.Join(lines[done:], "")
}
