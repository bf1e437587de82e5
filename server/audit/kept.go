package audit

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"signalbox/rules"
)

// PacksFolder lies beside a log, and holds each pack that was served, as a bundle named for its digest.
const PacksFolder = "signalbox-packs"

func keptPath(log, digest string) string {
	if target, err := filepath.EvalSymlinks(log); err == nil {
		log = target
	}
	return filepath.Join(filepath.Dir(log), PacksFolder, strings.TrimPrefix(digest, "sha256:")+".tar.gz")
}

// KeepPack keeps a pack beside the log, with the notes of the bundle that it
// came in, unless it is there already. Call it before the pack gives an answer.
// A log that is not a file keeps none, and under best effort a failure is only reported.
func (l *Log) KeepPack(pack *rules.Pack, notes map[string]string) error {
	if l.path == "" {
		return nil
	}
	err := keep(keptPath(l.path, pack.Digest), pack, notes)
	if err == nil {
		return nil
	}
	if l.BestEffort {
		l.Logger.Error("the pack could not be kept beside the decision log", "digest", pack.Digest, "error", err)
		return nil
	}
	return fmt.Errorf("keeping the pack beside the decision log: %w", err)
}

func keep(path string, pack *rules.Pack, notes map[string]string) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	bundle, err := pack.Bundle(notes)
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	return rules.ReplaceFile(path, bundle, 0o600)
}
