package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"signalbox/rules"
)

// annotate prints a workflow command, which GitHub shows at that place in a pull
// request. It escapes the message, so that users' text can't start another command.
func annotate(cmd *cobra.Command, level string, p rules.Problem) {
	place, message := "", p.Message
	switch {
	case p.Path != "":
		place = " file=" + strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C").Replace(printable(p.Path))
		if p.Line > 0 {
			place += fmt.Sprintf(",line=%d", p.Line)
		}
		if p.Column > 0 {
			place += fmt.Sprintf(",col=%d", p.Column)
		}
	case p.File != "": // in a bundle, or in the binary
		message = fmt.Sprintf("%s:%d: %s", p.File, p.Line, message)
	}
	message = strings.NewReplacer("%", "%25", "\n", "%0A").Replace(message)
	cmd.Printf("::%s%s::%s\n", level, place, printable(message))
}

func annotateProblems(cmd *cobra.Command, problems rules.Problems) {
	for _, p := range problems {
		annotate(cmd, "error", p)
	}
}

// fromHere returns a file's path from the working folder, with forward slashes.
func fromHere(path string) string {
	if dir, err := os.Getwd(); err == nil && filepath.IsAbs(path) {
		if relative, err := filepath.Rel(dir, path); err == nil {
			path = relative
		}
	}
	return filepath.ToSlash(path)
}

func problemsFromHere(problems rules.Problems) rules.Problems {
	problems = slices.Clone(problems)
	for i := range problems {
		problems[i].Path = fromHere(problems[i].Path)
	}
	return problems
}
