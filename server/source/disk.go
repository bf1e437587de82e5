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
// reads the files only when a survey of their stamps shows a change.
type disk struct {
	location string
	own      func(roots []string) []string // picks those to watch

	// roots keeps those that a broken manifest no longer leads to, so that an edit made there meanwhile is known for one.
	roots  []*root
	tables map[string]bool // the names of the data files that the last reading took
	unread bool            // the files may differ from the last reading
}

func newDisk(location string, own func([]string) []string) *disk {
	d := &disk{location: location, own: own, unread: true}
	if location != rules.DefaultName {
		d.roots = []*root{{path: location}}
	}
	return d
}

func (*disk) pause() time.Duration { return pollEvery }

func (d *disk) look(_ context.Context, trusted rules.Keys, anew bool) (r *reading, busy bool) {
	d.unread = d.unread || anew
	if d.resurvey() {
		return nil, true
	}
	if !d.unread {
		return nil, false
	}
	r = d.read(trusted)
	if r.err == nil && d.unread {
		return nil, true
	}
	return r, false
}

// resurvey reports whether any file has changed since the last survey.
func (d *disk) resurvey() (changed bool) {
	for _, root := range d.roots {
		changed = root.resurvey(d.tables) || changed
	}
	d.unread = d.unread || changed
	return changed
}

// read reads the pack. It stays unread if it changed meanwhile, if it turns out
// to have files that were not being watched, or if it failed, since the cure
// could then be anywhere.
func (d *disk) read(trusted rules.Keys) *reading {
	done := takeTurn()
	opened, err := rules.Open(d.location, rules.Demands{Trusted: trusted})
	done()
	if err != nil {
		d.unread = true
		return &reading{err: err}
	}
	d.watch(opened)
	d.unread = d.resurvey()
	return &reading{Opened: opened, whole: !slices.ContainsFunc(d.roots, func(r *root) bool { return r.edited })}
}

// watch takes on the roots and the tables of a pack.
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

func (d *disk) served(r *reading) error {
	d.roots = slices.DeleteFunc(d.roots, func(old *root) bool { return old.path != d.location && !slices.Contains(r.Roots, old.path) })
	for _, root := range d.roots {
		root.edited = false
	}
	return nil
}
