package source

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"signalbox/rules"
)

// A root is one folder or bundle of a chain.
type root struct {
	path    string
	files   []fileState
	realDir realDir // the last that was seen
	// edited is set when the files were changed where they lie, and so may be half written.
	edited bool
}

// A fileState is what the file system says of a file. It is zero, but for the name, if the file is missing.
type fileState struct {
	name              string
	folder            bool
	inode             uint64
	size              int64
	modified, changed int64 // Unix nanoseconds; changed can't be set by a copy that keeps times
	// racy is set while a file system that counts in seconds could hide a further write.
	racy bool
}

// A realDir is the folder that really holds a manifest.
type realDir struct {
	path  string // with links followed
	inode uint64
}

// rescan reports whether any of the root's files has changed. A data file
// that is not among tables counts only by being added or removed.
func (r *root) rescan(tables map[string]bool) bool {
	top := stat(r.path)
	files := []fileState{top, {}}
	if top.folder {
		files = r.scan(make([]fileState, 0, len(r.files)), "", 0)
	} else {
		files[1] = stat(r.path + rules.SignatureSuffix)
	}
	first, before := r.files == nil, r.realDir
	same := slices.EqualFunc(files, r.files, func(a, b fileState) bool {
		return a == b || a.name == b.name && kindOf(a.name) == rules.TableFile && !tables[a.name]
	})
	r.files = files
	if same && !first {
		return false
	}
	r.findRealDir()
	r.edited = top.folder && !first && !r.replacedAtomically(before) // a bundle that is cut short doesn't unpack
	return true
}

func kindOf(name string) rules.Kind { return (&rules.File{Name: name}).Kind() }

const maxDepth = 17 // past what a pack may have, and it ends a loop of links

func (r *root) scan(files []fileState, dir string, depth int) []fileState {
	entries, _ := os.ReadDir(filepath.Join(r.path, dir)) // reading the pack reports what is wrong
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		kind := kindOf(name)
		if strings.HasPrefix(entry.Name(), ".") || kind == rules.IgnoredFile && entry.Type().IsRegular() {
			continue
		}
		s := stat(filepath.Join(r.path, name))
		switch {
		case s.folder && depth < maxDepth:
			files = r.scan(files, name, depth+1)
		case kind != rules.IgnoredFile:
			s.name, s.racy = name, s.changed%int64(time.Second) == 0 && time.Since(time.Unix(0, s.changed)) < 2*time.Second
			files = append(files, s)
		}
	}
	return files
}

func (r *root) findRealDir() {
	for _, f := range r.files {
		if kindOf(f.name) != rules.ManifestFile {
			continue
		}
		manifest, err := filepath.EvalSymlinks(filepath.Join(r.path, f.name))
		if err == nil {
			manifest, err = filepath.Abs(manifest)
		}
		if err == nil {
			r.realDir = realDir{filepath.Dir(manifest), stat(filepath.Dir(manifest)).inode}
		}
	}
}

// replacedAtomically reports whether the folder took the place of another in one step:
// a link was pointed at it, as Kubernetes does, or it or a folder above it was
// renamed after its files were written. One that is made anew and then filled
// is as unsafe as one that is edited.
func (r *root) replacedAtomically(before realDir) bool {
	switch {
	case r.realDir == before:
		return false
	case r.realDir.path != before.path && before.path != "":
		return true
	}
	var written int64
	for _, f := range r.files {
		written = max(written, f.changed)
	}
	for dir := r.realDir.path; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		// Adding an entry to a folder sets both of its times, and renaming it only one.
		if s := stat(dir); s.changed > max(s.modified, written) {
			return true
		}
	}
	return false
}
