package rules

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// MaxBundleBytes is the most that a bundle may be, packed or unpacked.
const MaxBundleBytes = 80 << 20

// A bundle is a tar.gz of an index, and of each layer's files under layers/N/,
// where N is 0 for the top layer.
const (
	bundleFormat = 1
	indexName    = "bundle.json"
	layersFolder = "layers/"
)

type bundleIndex struct {
	Format int               `json:"format"`
	Digest string            `json:"digest"`
	Notes  map[string]string `json:"notes"`
}

var errBundleTooLarge = fmt.Errorf("a bundle may be %d MiB at most, packed or unpacked", MaxBundleBytes>>20)

// Bundle returns the pack and every layer under it, the default too, as one
// file. The same content and notes give the same bytes. Notes say such things
// as who made it from which commit; they are no part of the digest.
func (p *Pack) Bundle(notes map[string]string) ([]byte, error) {
	index, err := json.Marshal(bundleIndex{bundleFormat, p.Digest, notes}, json.Deterministic(true), jsontext.WithIndent("  "))
	if err != nil {
		return nil, fmt.Errorf("writing the notes: %w", err)
	}
	var unpacked bytes.Buffer
	archive := tar.NewWriter(&unpacked)
	add := func(name, text string) {
		if strings.HasPrefix(text, "\ufeff") { // reading takes one byte-order mark off
			text = "\ufeff" + text
		}
		err = errors.Join(err, archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(text)), Mode: 0o644, Format: tar.FormatPAX}))
		_, _ = io.WriteString(archive, text) // Close reports a failure
	}
	add(indexName, string(index)+"\n")
	for depth, layer := range p.Layers() {
		for _, f := range layer.Files {
			add(layersFolder+strconv.Itoa(depth)+"/"+f.Name, f.Text)
		}
	}
	if err := errors.Join(err, archive.Close()); err != nil {
		return nil, err
	}
	if unpacked.Len() > MaxBundleBytes {
		return nil, errBundleTooLarge
	}
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	_, _ = unpacked.WriteTo(zip) // Close reports a failure
	if err := zip.Close(); err != nil {
		return nil, err
	}
	return packed.Bytes(), nil
}

// readBundle returns the layers from the top down.
func readBundle(data []byte) (chain []Files, notes map[string]string, err error) {
	entries, err := unpack(data)
	if err != nil {
		return nil, nil, err
	}
	var index bundleIndex
	if entries[indexName] == nil {
		return nil, nil, fmt.Errorf("the archive has no %s; make a bundle with `signalbox bundle`", indexName)
	} else if err := json.Unmarshal(entries[indexName], &index); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", indexName, err)
	} else if index.Format != bundleFormat {
		return nil, nil, fmt.Errorf("this build reads bundles of format %d, not %d", bundleFormat, index.Format)
	}
	delete(entries, indexName)
	chain, err = layersOf(entries)
	if err != nil {
		return nil, nil, err
	}
	if joinLayers(chain).Digest() != index.Digest {
		return nil, nil, errors.New("the bundle's files are not those that it was made of; change the folder, and bundle it again")
	}
	return chain, index.Notes, nil
}

// unpack returns the content of an archive's files by name. It writes nothing.
func unpack(data []byte) (map[string][]byte, error) {
	if len(data) > MaxBundleBytes {
		return nil, errBundleTooLarge
	}
	zip, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, errors.New("this is no bundle, which is a tar.gz; a pack is that, or the folder that holds pack.yaml")
	}
	stream := &io.LimitedReader{R: zip, N: MaxBundleBytes + 1}
	damaged := func(err error) error {
		if stream.N == 0 {
			return errBundleTooLarge
		}
		return fmt.Errorf("the bundle is damaged or cut short: %w", err)
	}
	entries, room := map[string][]byte{}, int64(MaxBundleBytes)
	for archive := tar.NewReader(stream); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, damaged(err)
		}
		name := strings.TrimPrefix(strings.TrimSuffix(header.Name, "/"), "./") // as `tar -C DIR .` spells it
		room -= header.Size                                                    // a sparse file is larger than its part of the stream
		switch {
		case !fs.ValidPath(name) || strings.Contains(name, `\`):
			return nil, fmt.Errorf("the bundle holds the path %q, which may lead out of it", name)
		case header.Typeflag == tar.TypeDir:
			continue
		case header.Typeflag != tar.TypeReg:
			return nil, fmt.Errorf("%q is a link or a special file; a bundle holds only regular files", name)
		case entries[name] != nil:
			return nil, fmt.Errorf("the bundle holds %q twice", name)
		case header.Size > MaxBundleBytes || room < 0:
			return nil, errBundleTooLarge
		}
		entries[name] = make([]byte, header.Size)
		if _, err := io.ReadFull(archive, entries[name]); err != nil {
			return nil, damaged(err)
		}
	}
	if _, err := io.Copy(io.Discard, stream); err != nil || stream.N == 0 { // gzip's checksum comes last
		return nil, damaged(err)
	}
	return entries, nil
}

// layersOf sorts a bundle's entries into layers, and applies the limits of a folder to each.
func layersOf(entries map[string][]byte) ([]Files, error) {
	chain, sizes := make([]Files, maxLayers), make([]int, maxLayers)
	for entry, data := range entries {
		rest, inLayers := strings.CutPrefix(entry, layersFolder)
		number, name, _ := strings.Cut(rest, "/")
		depth, _ := strconv.Atoi(number)
		if !inLayers || strconv.Itoa(depth) != number || depth < 0 || depth >= len(chain) ||
			kindOf(name) == IgnoredFile || isHidden(name) || strings.Count(name, "/") > maxFolderDepth {
			return nil, fmt.Errorf("the bundle holds %q, which is no file of a pack", entry)
		}
		sizes[depth] += len(data)
		if sizes[depth] > maxPackBytes {
			return nil, fmt.Errorf("a layer of the bundle is larger than %d MiB", maxPackBytes>>20)
		}
		chain[depth] = append(chain[depth], NewFile(name, data))
	}
	for depth, layer := range chain {
		extends := layer.sorted().manifestNode().Get("extends").scalar()
		if extends == "" {
			break
		}
		if extends == noParent && len(slices.Concat(chain[depth+1:]...)) == 0 {
			return chain[:depth+1], nil
		}
	}
	return nil, errors.New("the bundle's layers don't form a chain that ends in `extends: none`")
}
