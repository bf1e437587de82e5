package source

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/renameio/v2/maybe"

	"signalbox/rules"
)

// A cache is the folder where one Source remembers, across restarts, the last
// pack that it served. The empty cache remembers nothing.
type cache string

// openCache finds out at the start, and not in an outage, that the cache can't be written.
func openCache(parent, label, place string) (cache, error) {
	dir := filepath.Join(parent, shortHash(label+" "+place))
	err := os.MkdirAll(dir, 0o700)
	if err == nil {
		err = maybe.WriteFile(filepath.Join(dir, "source"), []byte(label+" "+place+"\n"), 0o600) // also tells an operator whose it is
	}
	if err != nil {
		return "", fmt.Errorf("the cache, which keeps older bundles out, can't be written; name another folder in --cache: %w", err)
	}
	return cache(dir), nil
}

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:16])
}

// fileKeys are the keys of a query by which file servers choose a file. Any other may be a token, which changes.
var fileKeys = []string{"at", "file", "id", "name", "path", "ref"}

// withoutToken returns the part of a URL that says which file it is.
func withoutToken(u *url.URL) string {
	query := u.Query()
	for key := range query {
		if !slices.Contains(fileKeys, key) {
			query.Del(key)
		}
	}
	return redacted(u) + "?" + query.Encode()
}

// A watermark describes the last bundle that was served, so that an older one or another team's can be refused.
// It is kept in the name of an empty file, so that damage to the cache's content can't lose it.
type watermark struct {
	signedAt     time.Time
	nameHash     string // of the pack's name; empty if no bundle has been served
	signedForURL bool   // the file name in its signature is part of its URL
}

const watermarkFormat = "signed-%d.%d-%t-%s"

func (m watermark) file() string {
	return fmt.Sprintf(watermarkFormat, m.signedAt.Unix(), m.signedAt.Nanosecond(), m.signedForURL, m.nameHash)
}

func (c cache) watermarks() (watermarks []watermark) {
	entries, _ := os.ReadDir(string(c)) // the empty cache has none, and any other has just been written
	for _, entry := range entries {
		var seconds, nanoseconds int64
		var m watermark
		if _, err := fmt.Sscanf(entry.Name(), watermarkFormat, &seconds, &nanoseconds, &m.signedForURL, &m.nameHash); err == nil {
			m.signedAt = time.Unix(seconds, nanoseconds).UTC()
			watermarks = append(watermarks, m)
		}
	}
	return watermarks
}

// lastWatermark returns the newest watermark. One from the future was made while the clock was wrong.
func (c cache) lastWatermark() (last watermark) {
	for _, m := range c.watermarks() {
		if !m.signedAt.Before(last.signedAt) && time.Until(m.signedAt) <= rules.MaxClockSkew {
			last = m
		}
	}
	return last
}

func (c cache) saveWatermark(m watermark) error {
	if c == "" {
		return nil
	}
	err := os.WriteFile(filepath.Join(string(c), m.file()), nil, 0o600)
	for _, old := range c.watermarks() {
		if err == nil && old != m && !old.signedAt.After(m.signedAt) {
			_ = os.Remove(filepath.Join(string(c), old.file())) // a replica that shares the folder may have been first
		}
	}
	return err
}

// The cache's other files.
const (
	downloadFile = "bundle.json" // a bundle with its signature, so that one rename replaces both
	digestsFile  = "digests"
)

func (c cache) read(name string) ([]byte, error) {
	if c == "" {
		return nil, fs.ErrNotExist
	}
	return os.ReadFile(filepath.Join(string(c), name))
}

func (c cache) save(name string, data []byte) error {
	if old, _ := c.read(name); c == "" || bytes.Equal(old, data) {
		return nil
	}
	return maybe.WriteFile(filepath.Join(string(c), name), data, 0o600)
}

func (c cache) download() (*download, error) {
	data, err := c.read(downloadFile)
	if err != nil {
		return nil, err
	}
	d := new(download)
	return d, json.Unmarshal(data, d)
}

func (c cache) saveDownload(d *download) error {
	data, err := json.Marshal(d)
	if err != nil {
		return err
	}
	return c.save(downloadFile, data)
}
