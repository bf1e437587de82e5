package source

import (
	"context"
	"slices"
	"time"

	"signalbox/rules"
)

// pollEvery is also how long files must stay the same before they are read.
// Polling survives every way of saving a file, where watching for events does not.
const pollEvery = 500 * time.Millisecond

// A disk is a pack in a folder or a bundle, with those that it extends. It
// reads the files only when their sizes, times or inodes have changed.
type disk struct {
	location string
	own      func(roots []string) []string // picks those to watch

	// roots keeps those that a broken manifest no longer leads to, so that an edit made there meanwhile is still seen as an edit.
	roots  []*root
	tables map[string]bool // the names of the data files that the last snapshot took
	stale  bool            // the files may differ from the last snapshot
}

func newDisk(location string, own func([]string) []string) *disk {
	d := &disk{location: location, own: own, stale: true}
	if location != rules.DefaultName {
		d.roots = []*root{{path: location}}
	}
	return d
}

func (*disk) interval() time.Duration { return pollEvery }

func (d *disk) snapshot(_ context.Context, trusted rules.Keys, force bool) (r *snapshot, busy bool) {
	d.stale = d.stale || force
	if d.rescan() {
		return nil, true
	}
	if !d.stale {
		return nil, false
	}
	r = d.read(trusted)
	if r.err == nil && d.stale {
		return nil, true
	}
	return r, false
}

// rescan reports whether any file has changed since the last scan.
func (d *disk) rescan() (changed bool) {
	for _, root := range d.roots {
		changed = root.rescan(d.tables) || changed
	}
	d.stale = d.stale || changed
	return changed
}

// read reads the pack. It stays stale if it changed meanwhile, if it turns out
// to have files that were not being watched, or if it failed, since the fix
// could then be in any file.
func (d *disk) read(trusted rules.Keys) *snapshot {
	release := acquireLoadSlot()
	opened, err := rules.Open(d.location, rules.Demands{Trusted: trusted})
	release()
	if err != nil {
		d.stale = true
		return &snapshot{err: err}
	}
	d.watch(opened)
	d.stale = d.rescan()
	return &snapshot{Opened: opened, complete: !slices.ContainsFunc(d.roots, func(r *root) bool { return r.edited })}
}

// watch starts to watch the roots and the tables of a pack.
func (d *disk) watch(opened *rules.Opened) {
	for _, path := range d.own(opened.Roots) {
		if !slices.ContainsFunc(d.roots, func(r *root) bool { return r.path == path }) {
			d.roots = append(d.roots, &root{path: path})
		}
	}
	d.tables = map[string]bool{}
	for _, f := range opened.Pack.AllFiles().OfKind(rules.TableFile) {
		d.tables[f.Name] = true
	}
}

func (d *disk) served(r *snapshot) error {
	d.roots = slices.DeleteFunc(d.roots, func(old *root) bool { return old.path != d.location && !slices.Contains(r.Roots, old.path) })
	for _, root := range d.roots {
		root.edited = false
	}
	return nil
}
