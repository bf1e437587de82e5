package source

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"
)

// checkCache finds out at the start, and not in an outage, that the cache can't be written.
func (o Options) checkCache() error {
	if o.Cache == "" {
		return nil
	}
	err := os.MkdirAll(o.Cache, 0o700)
	if err == nil {
		var probe *os.File
		probe, err = os.CreateTemp(o.Cache, ".new-*")
		if err == nil {
			err = errors.Join(probe.Close(), os.Remove(probe.Name()))
		}
	}
	if err != nil {
		return fmt.Errorf("the cache can't be written: %w", err)
	}
	return nil
}

// cacheFile holds a URL's bundle with its signature, so that one rename replaces both.
func (r *remote) cacheFile() string {
	sum := sha256.Sum256([]byte(r.bundleURL.String()))
	return filepath.Join(r.options.Cache, fmt.Sprintf("%x.json", sum[:16]))
}

// cached returns the last good bundle, checked as a download is, or nil.
func (r *remote) cached() *reading {
	if r.options.Cache == "" {
		return nil
	}
	var d download
	data, err := os.ReadFile(r.cacheFile())
	if err != nil || json.Unmarshal(data, &d) != nil {
		return nil
	}
	if cached := r.open(&d); cached.err == nil {
		return cached
	}
	return nil
}

func (r *remote) store(d *download) error {
	if r.options.Cache == "" {
		return nil
	}
	data, err := json.Marshal(d)
	if old, _ := os.ReadFile(r.cacheFile()); err != nil || bytes.Equal(old, data) {
		return err
	}
	file, err := os.CreateTemp(r.options.Cache, ".new-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }() // it is gone if all went well
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), r.cacheFile())
}
