package rules

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"signalbox/policies"
)

const (
	maxPackBytes   = 64 << 20
	maxFolderDepth = 16 // also ends a loop of symbolic links
)

// Default returns the files of the embedded pack.
var Default = sync.OnceValue(readEmbedded)

func readEmbedded() Files {
	files, err := ReadFS(policies.FS, DefaultName)
	if err != nil {
		panic(err) // the folder is part of the binary
	}
	return files
}

// ReadFS reads the one layer in a folder of fsys. It follows symbolic links,
// which is how Kubernetes mounts a ConfigMap.
func ReadFS(fsys fs.FS, dir string) (Files, error) {
	r := folderReader{fsys: fsys, root: dir}
	if err := r.walk(".", 0); err != nil {
		return nil, err
	}
	if len(r.data) > 0 {
		named := r.files.tableNames()
		for _, name := range r.data {
			if !slices.Contains(named, name) {
				continue
			}
			if err := r.read(name); err != nil {
				return nil, err
			}
		}
	}
	return r.files.sorted(), nil
}

// tableNames returns the names of the files that the manifest takes as tables.
func (files Files) tableNames() (names []string) {
	for _, e := range files.manifestNode().Get("tables").Entries() {
		names = append(names, fileName(e.Value.scalar()))
	}
	return names
}

// isHidden reports whether a path has a part that starts with a dot. Such a file is in no pack.
func isHidden(name string) bool { return strings.Contains("/"+name, "/.") }

type folderReader struct {
	fsys  fs.FS
	root  string
	files Files
	data  []string // files that are part of the pack only if the manifest names them
	bytes int64
}

func (r *folderReader) walk(dir string, depth int) error {
	if depth > maxFolderDepth {
		return fmt.Errorf("%s: folders are nested more than %d deep", dir, maxFolderDepth)
	}
	entries, err := fs.ReadDir(r.fsys, path.Join(r.root, dir))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if isHidden(entry.Name()) {
			continue
		}
		name := path.Join(dir, entry.Name())
		info, err := fs.Stat(r.fsys, path.Join(r.root, name))
		switch kind := kindOf(name); {
		case err == nil && info.IsDir():
			err = r.walk(name, depth+1)
		case kind == TableFile:
			r.data = append(r.data, name)
			continue
		case kind == IgnoredFile && (err == nil || errors.Is(err, fs.ErrNotExist)):
			continue
		case err == nil:
			err = r.read(name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *folderReader) read(name string) error {
	info, err := fs.Stat(r.fsys, path.Join(r.root, name))
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", name)
	}
	r.bytes += info.Size()
	if r.bytes > maxPackBytes {
		return fmt.Errorf("%s takes the pack past %d MiB", name, maxPackBytes>>20)
	}
	data, err := fs.ReadFile(r.fsys, path.Join(r.root, name))
	if err == nil {
		r.files = append(r.files, NewFile(name, data))
	}
	return err
}
