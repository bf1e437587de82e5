package audit

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"signalbox/engine"
	"signalbox/rules"
	"signalbox/rules/compare"
)

// ErrNotKept is a digest whose pack is not beside the log.
var ErrNotKept = errors.New("the pack is not in " + PacksFolder)

// A Kept is a pack that gave some of a log's answers.
type Kept struct {
	Engine *engine.Engine
	Notes  map[string]string // of the first bundle that had this content
}

// A PackStore finds and compiles the packs that are kept beside some logs. It
// remembers what it found, and what it didn't. It is safe for concurrent use.
type PackStore struct {
	Logs  []string        // the paths of their files
	Extra []*rules.Opened // packs from elsewhere, such as for a log that went to standard output

	mu       sync.Mutex
	compiled *simplelru.LRU[string, func() (*Kept, error)]
	seen     map[string]bool
}

// firstCapacity is how many compiled packs a PackStore holds at first. It grows by
// one whenever a pack is wanted again after it was dropped. So a long history of
// revisions takes little memory, and many packs that take turns are not compiled for each line.
const firstCapacity = 128

// Under returns the pack that has a digest, as it decided under the baseline that has another, if that is not empty.
func (s *PackStore) Under(digest, baseline string) (*Kept, error) {
	if baseline == "" {
		return s.Find(digest)
	}
	return s.cached(digest+" "+baseline, func() (*Kept, error) {
		pack, err := s.Find(digest)
		if err != nil {
			return nil, err
		}
		base, err := s.Find(baseline)
		if err != nil {
			return nil, fmt.Errorf("its baseline %s: %w", baseline, err)
		}
		e, err := pack.Engine.Under(base.Engine)
		if err != nil {
			return nil, err
		}
		return &Kept{e, pack.Notes}, nil
	})
}

// Differences returns what a decision can depend on, of all that differs between the packs of two digests.
func (s *PackStore) Differences(digest, other string) ([]compare.Difference, error) {
	before, err := s.Find(digest)
	if err != nil {
		return nil, err
	}
	after, err := s.Find(other)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(compare.Packs(before.Engine.Pack(), after.Engine.Pack()), func(d compare.Difference) bool { return d.Cosmetic }), nil
}

// Find returns the pack that has a digest. Its error is ErrNotKept if there is none.
func (s *PackStore) Find(digest string) (*Kept, error) {
	return s.cached(digest, func() (*Kept, error) { return s.open(digest) })
}

func (s *PackStore) cached(key string, open func() (*Kept, error)) (*Kept, error) {
	s.mu.Lock()
	if s.compiled == nil {
		s.compiled, _ = simplelru.NewLRU[string, func() (*Kept, error)](firstCapacity, nil) // the size is valid
		s.seen = map[string]bool{}
	}
	find, held := s.compiled.Get(key)
	if !held {
		if s.seen[key] {
			s.compiled.Resize(s.compiled.Len() + 1)
		}
		find, s.seen[key] = sync.OnceValues(open), true
		s.compiled.Add(key, find)
	}
	s.mu.Unlock()
	return find()
}

func (s *PackStore) open(digest string) (*Kept, error) {
	if !isHex(strings.TrimPrefix(digest, "sha256:"), hashDigits) { // it comes from the log, and is about to be a path
		return nil, ErrNotKept
	}
	for _, log := range s.Logs {
		path := filepath.Join(packsBeside(log), bundleName(digest))
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		opened, err := rules.Open(path, rules.Demands{Digest: digest})
		if err != nil {
			return nil, err
		}
		return compile(opened)
	}
	for _, opened := range s.Extra {
		if opened.Pack.Digest == digest {
			return compile(opened)
		}
	}
	return nil, ErrNotKept
}

func compile(opened *rules.Opened) (*Kept, error) {
	e, err := engine.Compile(opened.Pack)
	if err != nil {
		return nil, fmt.Errorf("the pack doesn't load in this build: %w", err)
	}
	return &Kept{e, opened.Notes}, nil
}
