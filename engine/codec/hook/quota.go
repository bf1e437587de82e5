package hook

import (
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"signalbox/engine/launch"
)

// A reading is what a harness saw of an account's quota at one time. The zero value is no reading.
type reading struct {
	Short      window    `json:"short"`
	Weekly     window    `json:"weekly"`
	ObservedAt time.Time `json:"observedAt"`
}

// A window is a span of time with a quota of its own.
type window struct {
	Used     *float64 `json:"used_percentage"`
	ResetsAt *float64 `json:"resets_at"` // in Unix seconds
}

// at returns what the reading says at a time.
func (r reading) at(now int64) launch.Quota {
	if r.ObservedAt.IsZero() {
		return launch.Quota{}
	}
	return launch.Quota{Short: r.Short.remaining(now), Weekly: r.Weekly.remaining(now), ObservedAt: new(r.ObservedAt.Unix())}
}

// orNewer returns the reading that was taken later.
func (r reading) orNewer(other reading) reading {
	if other.ObservedAt.After(r.ObservedAt) {
		return other
	}
	return r
}

// remaining is unknown once the window has reset, since the reading was of the one before.
func (w window) remaining(now int64) *float64 {
	if w.Used == nil || *w.Used < 0 || w.ResetsAt != nil && *w.ResetsAt <= float64(now) {
		return nil
	}
	const places = 1e9 // so that 89.9 used leaves 10.1, and not 10.099999999999994
	return new(math.Round(max(100-*w.Used, 0)*places) / places)
}

// otherConversations is how many of those that were written last are searched for a reading.
const otherConversations = 8

// A savedFile is a file that may hold a reading.
type savedFile struct {
	path string
	fs.FileInfo
}

// newestFirst returns the files in some folders that match a pattern, by when they were last written.
func newestFirst(pattern string, folders ...string) (files []savedFile) {
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // a folder that can't be read holds no reading
		for _, entry := range entries {
			if matches, _ := filepath.Match(pattern, entry.Name()); !matches {
				continue
			}
			if info, err := entry.Info(); err == nil {
				files = append(files, savedFile{filepath.Join(folder, entry.Name()), info})
			}
		}
	}
	slices.SortFunc(files, func(a, b savedFile) int { return b.ModTime().Compare(a.ModTime()) })
	return files
}
