package quality

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"signalbox/rules"
)

// CheckFolder reports why a pack that extends base can't be written to dir, if it
// can't. The folder must be new or empty, or hold only what an earlier fit wrote.
func CheckFolder(dir, base string) error {
	opened, err := rules.Open(base, rules.Demands{})
	if err != nil {
		return err
	}
	if slices.ContainsFunc(opened.Roots, func(root string) bool { return encloses(root, dir) }) {
		return fmt.Errorf("%s is part of the pack that is to be extended; choose a folder beside it", dir)
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	manifest, _ := os.ReadFile(filepath.Join(dir, manifestName)) // if there is none, nothing here is ours
	ours := isFittedManifest(rules.NewFile(manifestName, manifest).Text)
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") && (!ours || !slices.Contains(fittedNames(), name)) {
			return fmt.Errorf("%s holds %s, which is not as fit wrote it; choose a new folder", dir, name)
		}
	}
	return nil
}

// isFittedManifest reports whether fit wrote a manifest, and nobody has added to it.
func isFittedManifest(text string) bool {
	return regexp.MustCompile(`^` + regexp.QuoteMeta(writtenByFit) +
		`((format|name|revision|extends|files): .*\n){5}(params:\n  ` + thresholdParam + `: .*\n)?$`).MatchString(text)
}

// fittedNames returns the names of the files that fit may write.
func fittedNames() []string {
	names := []string{manifestName}
	for _, t := range targets {
		names = append(names, t.name+signalSuffix)
	}
	return names
}

// encloses reports whether a path is a folder, or would lie within it.
func encloses(folder, path string) bool {
	within, err := filepath.Rel(resolve(folder), resolve(path))
	return err == nil && filepath.IsLocal(within)
}

// resolve returns where a path really lies, though its last parts may not exist yet.
func resolve(path string) string {
	path, _ = filepath.Abs(path) // it fails only with no working folder, and then so does all that follows
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	} else if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

// Write writes the fitted pack to a folder that [CheckFolder] accepts. It extends
// base, which is "default" or the path of a folder or a bundle. Only the
// user may read its files, since its terms are words that people wrote.
func (f *Fitted) Write(dir, base string) error {
	if base != rules.DefaultName {
		relative, err := filepath.Rel(resolve(dir), resolve(base))
		if err != nil {
			return err
		}
		base = filepath.ToSlash(relative)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	// An earlier fit may have had more signals, or have left its files open to others.
	for _, name := range fittedNames() {
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, file := range f.layer.files(base) {
		if err := os.WriteFile(filepath.Join(dir, file.Name), []byte(file.Text), 0o600); err != nil {
			return err
		}
	}
	return nil
}
