package source

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"signalbox/rules"
)

// Trust is the keys that may sign bundles. Their files are read for each bundle, so a key
// stops counting as soon as its file is emptied or removed. A nil Trust demands no signature.
type Trust struct {
	files []string
	piped rules.Keys // a pipe can be read only once
}

// ReadTrust checks the files of some public keys. It returns nil if there are none.
func ReadTrust(files []string) (*Trust, error) {
	if len(files) == 0 {
		return nil, nil
	}
	t := new(Trust)
	var pipes []string
	for _, file := range files {
		if info, err := os.Stat(file); err == nil && info.Mode()&os.ModeNamedPipe != 0 {
			pipes = append(pipes, file)
		} else {
			t.files = append(t.files, file)
		}
	}
	var err error
	if t.piped, err = rules.ReadKeys(pipes); err == nil {
		_, err = rules.ReadKeys(t.files)
	}
	return t, err
}

// keys returns the keys that can be read now, and fails if none can.
func (t *Trust) keys() (rules.Keys, error) {
	if t == nil {
		return nil, nil
	}
	keys := slices.Clone(t.piped)
	var failures error
	for _, file := range t.files {
		key, err := rules.ReadKeys([]string{file})
		keys, failures = append(keys, key...), errors.Join(failures, err)
	}
	if len(keys) == 0 {
		return nil, fmt.Errorf("no key is trusted any more: %w", failures)
	}
	return keys, nil
}
