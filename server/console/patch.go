package console

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"signalbox/rules"
)

const byteOrderMark = "\uFEFF"

// patchOf returns a unified diff from the folder's files to a draft's. It has no
// "diff --git" lines, since with them git would take its paths from the top of
// the repository rather than from the pack's folder.
func patchOf(files, drafted rules.Files) (string, error) {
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
			saved, err := asSaved(old)
			if err != nil {
				return "", err
			}
			patch.WriteString(udiff.Unified("a/"+name, "b/"+name, saved, resave(saved, old.Text, next.Text)))
		}
	}
	return patch.String(), nil
}

// asSaved returns a file as it is on disk, with its own line ends.
func asSaved(file *rules.File) (string, error) {
	if file.Path == "" {
		return file.Text, nil
	}
	data, err := os.ReadFile(file.Path)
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

// savedLine matches a line as [rules.NewFile] sees it, with its end.
var savedLine = regexp.MustCompile(`[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+`)

// resave makes the change from old to next in saved, which is old as it was
// saved. Lines that don't change keep their bytes, and new ones follow suit.
func resave(saved, old, next string) string {
	body := strings.TrimPrefix(saved, byteOrderMark)
	mark, lines, lineEnd := strings.TrimSuffix(saved, body), savedLine.FindAllString(body, -1), lineEndOf(body)
	lineAt := func(offset int) int {
		if offset == len(old) {
			return len(lines)
		}
		return strings.Count(old[:offset], "\n")
	}
	var resaved []string
	done := 0
	for _, edit := range udiff.Lines(old, next) {
		resaved = append(resaved, lines[done:lineAt(edit.Start)]...)
		resaved = append(resaved, strings.ReplaceAll(edit.New, "\n", lineEnd))
		done = lineAt(edit.End)
	}
	text := mark + strings.Join(append(resaved, lines[done:]...), "")
	if rules.NewFile("", []byte(text)).Text != next {
		// Among mixed ends, the edit has put a CR before an LF, and so made two ends into one.
		return mark + strings.ReplaceAll(next, "\n", lineEnd)
	}
	return text
}

// lineEndOf returns the end that a file's new lines should have.
func lineEndOf(saved string) string {
	for _, end := range []string{"\r\n", "\n", "\r"} {
		if strings.Contains(saved, end) {
			return end
		}
	}
	return "\n"
}
