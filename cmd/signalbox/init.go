package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"

	"github.com/spf13/cobra"

	"signalbox/engine/inspect"
	"signalbox/engine/packtest"
	"signalbox/policies"
	"signalbox/rules"
)

const schemaFile = "signalbox.schema.json"

func newInit() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init DIR",
		Short: "Start a pack",
		Long: `Writes a small pack that extends the default one: a CEL rule, a Rego rule, their
tests, and a JSON Schema for editors. It never overwrites a file.

With --extends, the pack is named after DIR, and its tests give the context that the
pack under it needs. --digest, --trust and --baseline apply to the pack under it.`,
		Example: "  signalbox init my-rules\n  signalbox init --extends org teams/payments\n  signalbox init --full my-copy",
		Args:    arguments(1, 1),
	}
	full := cmd.Flags().Bool("full", false, "write a copy of the whole default pack instead")
	parent := cmd.Flags().String("extends", "", "start a team's pack on top of this `PACK`, such as a baseline")
	cmd.MarkFlagsMutuallyExclusive("full", "extends")
	guardFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		g, err := loadGuard(cmd)
		if err != nil {
			return err
		}
		from := cmp.Or(*parent, rules.DefaultName)
		e, err := g.open(from)
		if err != nil {
			return fmt.Errorf("starting from %s: %w", from, err)
		}
		dir, files := args[0], rules.Default()
		if *parent != "" {
			files, err = teamPack(dir, *parent, e.Pack())
		} else if !*full {
			files, err = rules.ReadFS(policies.FS, "examples/starter")
		}
		if err != nil {
			return err
		}
		files = files.With(rules.NewFile(schemaFile, rules.EditorSchema(inspect.PointNames(e), reflect.TypeFor[packtest.File]())))
		if err := writeNew(dir, files); err != nil {
			return err
		}
		cmd.Printf("Wrote %d files to %s. Next: signalbox test %[2]s\n", len(files), dir)
		return nil
	}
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
