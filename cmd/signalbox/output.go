package main

import (
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"signalbox/engine/lines"
	"signalbox/rules"
)

// A checkedFile remembers a write that failed. Every command prints through
// one, so none can succeed with its output lost.
type checkedFile struct {
	file   *os.File
	failed atomic.Pointer[error]
}

func (c *checkedFile) Write(data []byte) (int, error) {
	n, err := c.file.Write(data)
	if err != nil {
		failure := fmt.Errorf("the output could not be written: %w", err)
		c.failed.CompareAndSwap(nil, &failure)
	}
	return n, err
}

// err returns the first failure.
func (c *checkedFile) err() error {
	if failure := c.failed.Load(); failure != nil {
		return *failure
	}
	return nil
}

func isTerminal(w io.Writer) bool {
	if checked, ok := w.(*checkedFile); ok {
		w = checked.file
	}
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

var printable = rules.Printable

// printLine prints one line, in which users' text stays text.
func printLine(cmd *cobra.Command, format string, args ...any) {
	cmd.Println(printable(fmt.Sprintf(format, args...)))
}

func printJSON(cmd *cobra.Command, v any) { cmd.Printf("%s\n", lines.Encode(v)) }

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
