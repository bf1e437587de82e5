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

// Read reads the pack in a folder, and every layer that it extends. Where it
// can't follow extends, its error is a [Problems] with that place.
func Read(path string) (Files, error) {
	var chain []Files  // from the top down
	var paths []string // where each of those really lies
	var extends Text
	for {
		layer, resolved, err := readLayer(path)
		switch first := slices.Index(paths, resolved); {
		case err != nil && len(chain) == 0:
			return nil, err
		case err != nil:
			return nil, brokenChain(chain, extends, err.Error()+DidYouMean(extends.Value, []string{DefaultName, noParent}))
		case first >= 0:
			return nil, brokenChain(chain, extends, "packs extend each other in a cycle: "+strings.Join(append(paths[first:], resolved), " → "))
		case len(chain) > 0 && len(layer.OfKind(ManifestFile)) == 0:
			return nil, brokenChain(chain, extends, resolved+" has no pack.yaml, so it is not a pack")
		case len(chain) == maxLayers:
			return nil, brokenChain(chain, extends, fmt.Sprintf("a pack may have %d layers at most", maxLayers))
		}
		chain, paths = append(chain, layer), append(paths, resolved)
		node := layer.manifestNode().Get("extends")
		extends = node.Text(node.scalar())
		if extends.Value == "" || extends.Value == noParent || extends.Value == DefaultName {
			return joinLayers(chain), nil
		}
		path = filepath.FromSlash(fileName(extends.Value))
		if !filepath.IsAbs(path) {
			path = filepath.Join(resolved, path)
		}
	}
}

// readLayer reads one folder, and says where it lies once links are followed.
func readLayer(dir string) (files Files, resolved string, err error) {
	if info, err := os.Stat(dir); err != nil {
		return nil, "", fmt.Errorf("reading the pack: %w", err)
	} else if !info.IsDir() {
		return nil, "", fmt.Errorf("%s is a file; a pack is the folder that holds pack.yaml", dir)
	}
	resolved, err = filepath.EvalSymlinks(dir)
	if err == nil {
		files, err = ReadFS(os.DirFS(resolved), ".")
	}
	if err != nil {
		return nil, "", fmt.Errorf("reading the pack in %s: %w", dir, err)
	}
	for _, f := range files {
		f.Path = filepath.Join(dir, filepath.FromSlash(f.Name))
	}
	return files, resolved, nil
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
