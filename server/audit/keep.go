package audit

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2/maybe"

	"signalbox/rules"
)

// PacksFolder lies beside a log, and holds each pack that was served, as a bundle named for its digest.
const PacksFolder = "signalbox-packs"

func packsBeside(log string) string { return filepath.Join(filepath.Dir(resolve(log)), PacksFolder) }

func bundleName(digest string) string { return strings.TrimPrefix(digest, "sha256:") + ".tar.gz" }

// A keptPack is a pack that must lie beside the log.
type keptPack struct {
	*rules.Pack
	notes map[string]string
}

// appendPacks adds the packs that the entry's record names, unless they are listed already.
func (e *Entry) appendPacks(packs []keptPack) []keptPack {
	add := func(pack *rules.Pack, notes map[string]string) {
		if !slices.ContainsFunc(packs, func(p keptPack) bool { return p.Pack == pack }) {
			packs = append(packs, keptPack{pack, notes})
		}
	}
	add(e.Decision.Pack(), e.Notes)
	if baseline := e.Decision.Engine().Baseline(); baseline != nil {
		add(baseline.Pack(), nil)
	}
	return packs
}

// keep writes those packs that are not beside the log. It looks each time, since
// the folder may be archived while a service runs. Under best effort a failure is only reported.
func (f *file) keep(packs []keptPack) error {
	if f.packs == "" {
		return nil
	}
	for _, pack := range packs {
		err := pack.saveIn(f.packs)
		if err != nil && !f.BestEffort {
			return fmt.Errorf("keeping the pack beside the decision log: %w", err)
		} else if err != nil {
			f.warnings.Do(func() {
				f.Logger.Error("the pack could not be kept beside the decision log", "digest", pack.Digest, "error", err)
			})
		}
	}
	return nil
}

func (p keptPack) saveIn(folder string) error {
	path := filepath.Join(folder, bundleName(p.Digest))
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	bundle, err := p.Bundle(p.notes)
	if err != nil {
		return err
	}
	return maybe.WriteFile(path, bundle, 0o600)
}
