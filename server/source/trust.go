package source

import (
	"errors"
	"fmt"

	"signalbox/rules"
)

// Trust lists the files of the keys that may sign bundles. They are read for each
// bundle, so a key stops counting as soon as its file is emptied or removed.
type Trust []string

// keys returns the keys that can be read. It fails if none can, since having no keys would demand no signature.
func (t Trust) keys() (rules.Keys, error) {
	var keys rules.Keys
	var failures error
	for _, file := range t {
		key, err := rules.ReadKeys([]string{file})
		keys, failures = append(keys, key...), errors.Join(failures, err)
	}
	if len(t) > 0 && len(keys) == 0 {
		return nil, fmt.Errorf("no key is trusted any more: %w", failures)
	}
	return keys, nil
}
