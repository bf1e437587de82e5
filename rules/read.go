package rules

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const maxLayers = 16

// Read reads the pack in a folder or a bundle, and every layer that it extends.
// Where it can't follow extends, its error is a [Problems] with that place.
func Read(path string) (Files, error) {
	files, _, err := readChain(path)
	return files, err
}

// readChain is Read that also returns the folders and bundles that it read.
func readChain(path string) (files Files, roots []string, err error) {
	var chain []Files // from the top down
	var seen []string // the roots, once links are followed
	var extends Text
	for {
		more, resolved, err := readRoot(path)
		switch first := slices.Index(seen, resolved); {
		case err != nil && len(chain) == 0:
			return nil, nil, err
		case err != nil:
			return nil, nil, brokenChain(chain, extends, err.Error()+DidYouMean(extends.Value, []string{DefaultName, noParent}))
		case first >= 0:
			return nil, nil, brokenChain(chain, extends, "packs extend each other in a cycle: "+strings.Join(append(roots[first:], path), " → "))
		case len(chain) > 0 && len(more[0].OfKind(ManifestFile)) == 0:
			return nil, nil, brokenChain(chain, extends, path+" has no pack.yaml, so it is not a pack")
		}
		node := more[len(more)-1].manifestNode().Get("extends")
		depth := len(chain) + len(more)
		if node.scalar() == DefaultName {
			depth++
		}
		if depth > maxLayers {
			return nil, nil, brokenChain(chain, extends, fmt.Sprintf("a pack may have %d layers at most, with the default", maxLayers))
		}
		chain, roots, seen = append(chain, more...), append(roots, path), append(seen, resolved)
		extends = node.Text(node.scalar())
		if extends.Value == "" || extends.Value == noParent || extends.Value == DefaultName {
			return joinLayers(chain), roots, nil
		}
		path = filepath.FromSlash(fileName(extends.Value))
		if !filepath.IsAbs(path) {
			path = filepath.Join(resolved, path)
		}
	}
}

// readRoot reads a folder's one layer or a bundle's several, and says where it lies once links are followed.
func readRoot(path string) (chain []Files, resolved string, err error) {
	info, err := os.Stat(path)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return nil, "", fmt.Errorf("reading the pack: %w", err)
	}
	if info.IsDir() {
		chain, err = readFolder(path, resolved)
	} else {
		chain, err = readBundleFile(resolved)
	}
	if err != nil {
		return nil, "", fmt.Errorf("reading the pack in %s: %w", path, err)
	}
	return chain, resolved, nil
}

func readFolder(dir, resolved string) ([]Files, error) {
	files, err := ReadFS(os.DirFS(resolved), ".")
	if err != nil {
		return nil, err
	}
	root, err := filepath.Abs(resolved)
	if err == nil {
		root, err = filepath.EvalSymlinks(root) // the working folder may be behind a link too
	}
	if err != nil {
		return nil, err
	}
	for _, f := range files {
		f.Path = filepath.Join(dir, filepath.FromSlash(f.Name))
		target, err := filepath.EvalSymlinks(filepath.Join(root, filepath.FromSlash(f.Name)))
		if err != nil {
			return nil, err
		}
		within, err := filepath.Rel(root, target)
		f.outside = err != nil || !filepath.IsLocal(within)
		if f.outside && kindOf(target) == IgnoredFile { // such as a secret, which rules could then read out
			return nil, fmt.Errorf("%s is a link to a file outside the pack, and that file's name must end as a pack's files do, such as in %s", f.Name, filepath.Ext(f.Name))
		}
	}
	return []Files{files}, nil
}

func readBundleFile(path string) ([]Files, error) {
	data, err := readRegular(path)
	if err != nil {
		return nil, err
	}
	chain, _, err := readBundle(data)
	return chain, err
}

// readRegular reads a file that is no larger than a bundle may be.
func readRegular(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > MaxBundleBytes:
		return nil, errBundleTooLarge
	}
	return os.ReadFile(path)
}

// Under returns the files of a pack whose own are top, and which extends the
// pack in files: what Read would return once top was written out.
func (files Files) Under(top Files) Files {
	chain := []Files{slices.Clone(top).sorted()}
	for len(files) > 0 {
		var layer Files
		layer, files = files.cutLayer()
		chain = append(chain, layer)
	}
	return joinLayers(chain)
}

// brokenChain returns a problem at the extends of the last layer that was read.
func brokenChain(chain []Files, extends Text, message string) error {
	if len(chain) > 1 {
		last := chain[len(chain)-1]
		extends.At.File = Files{extends.At.File}.inLayer(last.manifestNode().Get("name").scalar())[0]
	}
	return Problems{extends.At.Problem(message)}
}

// joinLayers names the inherited layers of a chain, given from the top down. A
// name depends only on the layers under it, so it is the same in every child.
func joinLayers(chain []Files) Files {
	chain = slices.Clone(chain)
	var taken []string
	for i := len(chain) - 1; i > 0; i-- {
		manifest := chain[i].manifestNode()
		if taken == nil && manifest.Get("extends").scalar() == DefaultName {
			taken = append(taken, DefaultName)
		}
		written := cmp.Or(manifest.Get("name").scalar(), "unnamed")
		name := written
		for n := 2; slices.Contains(taken, name); n++ {
			name = fmt.Sprintf("%s~%d", written, n)
		}
		taken = append(taken, name)
		chain[i] = chain[i].inLayer(name)
	}
	return slices.Concat(chain...)
}
