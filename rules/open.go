package rules

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"
)

// Demands are what a pack must meet to be opened. Each is optional.
type Demands struct {
	Trusted Keys   // it is a bundle that one of these keys signed
	Digest  string // it has this digest
	Name    string // its manifest gives this name
}

// An Opened is a pack that met the demands, with what its source says of it.
// The pack may still have Problems, which compiling it reports.
type Opened struct {
	Pack  *Pack
	Notes map[string]string // of a bundle
	// When the bundle was signed, and under which file name. Each is zero unless a signature was checked and gives it.
	SignedAt time.Time
	SignedAs string
	// Roots are the folders and bundles that were read, from the top layer down.
	Roots []string
}

// Open reads the pack that a user names: "default", a folder or a bundle.
// The signature of a bundle lies beside it.
func Open(name string, d Demands) (*Opened, error) {
	if name == "" {
		return nil, errors.New("the pack's folder is an empty string")
	}
	if IsURL(name) {
		return nil, errors.New("only serve takes a pack from a URL; download the bundle and its signature")
	}
	if info, err := os.Stat(name); name != DefaultName && err == nil && !info.IsDir() {
		o, err := openBundleFile(name, d)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		o.Roots = []string{name}
		return o, nil
	}
	files, roots, err := Default(), []string(nil), error(nil)
	if name != DefaultName {
		files, roots, err = readChain(name)
	}
	switch {
	case err != nil:
		return nil, err
	case len(d.Trusted) > 0:
		return nil, fmt.Errorf("%s is not a bundle, so it has no signature; with trusted keys, only a signed bundle is taken", name)
	}
	return d.admit(&Opened{Pack: Parse(files), Roots: roots})
}

// IsURL reports whether a pack's location is a URL.
func IsURL(location string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(location), "://")
	return found && (scheme == "http" || scheme == "https")
}

func openBundleFile(path string, d Demands) (*Opened, error) {
	bundle, err := readRegular(path)
	if err != nil {
		return nil, err
	}
	var signature []byte
	if len(d.Trusted) > 0 {
		signature, err = readRegular(path + SignatureSuffix)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("the bundle is not signed: %s is missing", path+SignatureSuffix)
		} else if err != nil {
			return nil, err
		}
	}
	return OpenBundle(bundle, signature, d)
}

// OpenBundle is Open for a bundle in memory. With trusted keys, it unpacks nothing until the signature is checked.
func OpenBundle(bundle, signature []byte, d Demands) (_ *Opened, err error) {
	var comment string
	if len(d.Trusted) > 0 {
		if comment, err = d.Trusted.verify(bundle, signature); err != nil {
			return nil, err
		}
	}
	chain, notes, err := readBundle(bundle)
	if err != nil {
		return nil, err
	}
	return d.admit(&Opened{Pack: Parse(joinLayers(chain)), Notes: notes, SignedAt: signingTime(comment), SignedAs: commentField(comment, "file")})
}

func (d Demands) admit(o *Opened) (*Opened, error) {
	if err := d.Check(o.Pack); err != nil {
		return nil, err
	}
	return o, nil
}

// Check checks a pack's digest and name. Only [Open] and [OpenBundle] can check a signature.
func (d Demands) Check(p *Pack) error {
	switch {
	case (d.Digest == "" || d.Digest == p.Digest) && (d.Name == "" || d.Name == p.Name):
		return nil
	case len(p.Problems) > 0: // the likelier cause
		return p.Problems.Err()
	case d.Name != "" && d.Name != p.Name:
		return fmt.Errorf("the pack is named %q, and %q is expected", p.Name, d.Name)
	}
	return fmt.Errorf("the pack's digest is %s, not the one that is pinned", p.Digest)
}
