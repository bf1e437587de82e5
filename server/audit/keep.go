package audit

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2/maybe"

	"signalbox/rules"
)

// PacksFolder lies beside a log, and holds each pack that was served, as a bundle named for its digest.
const PacksFolder = "signalbox-packs"

func packsBeside(log string) string { return filepath.Join(filepath.Dir(resolve(log)), PacksFolder) }

func bundleName(digest string) string { return strings.TrimPrefix(digest, "sha256:") + ".tar.gz" }

// packs returns those that the entry's record names.
func (e *Entry) packs() []rules.Opened {
	packs := []rules.Opened{{Pack: e.Decision.Pack(), Notes: e.Notes}}
	if baseline := e.Decision.Engine().Baseline(); baseline != nil {
		packs = append(packs, rules.Opened{Pack: baseline.Pack()})
	}
	return packs
}

// keep writes those packs that are not beside the log. It looks each time, since
// the folder may be archived while a service runs. Under best effort a failure is only reported.
func (f *file) keep(packs []rules.Opened) error {
	if f.packs == "" {
		return nil
	}
	for _, pack := range packs {
		err := savePack(f.packs, pack)
		if err != nil && !f.BestEffort {
			return fmt.Errorf("keeping the pack beside the decision log: %w", err)
		} else if err != nil {
			f.warnings.Do(func() {
				f.Logger.Error("the pack could not be kept beside the decision log", "digest", pack.Pack.Digest, "error", err)
			})
		}
	}
	return nil
}

func savePack(folder string, p rules.Opened) error {
	path := filepath.Join(folder, bundleName(p.Pack.Digest))
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	bundle, err := p.Pack.Bundle(p.Notes)
	if err != nil {
		return err
	}
	return maybe.WriteFile(path, bundle, 0o600)
}
