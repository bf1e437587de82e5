package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"signalbox/engine"
	"signalbox/engine/lines"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

const schemaFile = "signalbox.schema.json"

func newInit() *cobra.Command {
	var full bool
	cmd := &cobra.Command{
		Use:   "init DIR",
		Short: "Start a pack",
		Long: `Writes a small pack that extends the default one: a CEL rule, a Rego rule, their
tests, and a JSON Schema for editors. It never overwrites a file.`,
		Example: "  signalbox init my-rules\n  signalbox init --full my-copy",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			files := rules.Starter()
			if full {
				files = rules.Default()
			}
			schema := lines.Encode(rules.EditorSchema(engine.PointNames(), reflect.TypeFor[packtest.File]()), jsontext.WithIndent("  "))
			files = files.With(rules.NewFile(schemaFile, append(schema, '\n')))
			if err := writeNew(args[0], files); err != nil {
				return err
			}
			cmd.Printf("Wrote %d files to %s. Next: signalbox test %[2]s\n", len(files), args[0])
			return nil
		},
	}
	cmd.Flags().BoolVar(&full, "full", false, "write a copy of the whole default pack instead")
	return cmd
}

// writeNew writes all of the files or, if any exists, none.
func writeNew(dir string, files rules.Files) error {
	for _, f := range files {
		if _, err := os.Lstat(filepath.Join(dir, f.Name)); err == nil {
			return fmt.Errorf("%s exists already, so nothing was written", filepath.Join(dir, f.Name))
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, f := range files {
		name := filepath.Join(dir, f.Name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if err != nil {
			return err
		}
		_, err = file.WriteString(f.Text)
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
	}
	return nil
}
