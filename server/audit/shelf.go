package audit

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"sync"

	"signalbox/engine"
	"signalbox/rules"
)

// ErrNotKept is a digest whose pack is not beside the log.
var ErrNotKept = errors.New("the pack is not in " + PacksFolder)

var digestForm = regexp.MustCompile(`^sha256:[0-9a-f]{64}$`)

// A Kept is a pack that gave some of a log's answers.
type Kept struct {
	Engine *engine.Engine
	Notes  map[string]string
}

// maxCompiled is how many packs a Shelf holds in memory.
const maxCompiled = 128

// A Shelf finds the packs that are kept beside some logs. It is safe for concurrent use.
type Shelf struct {
	Logs  []string        // the paths of their files
	Extra []*rules.Opened // packs from elsewhere, such as for a log that went to standard output

	mu       sync.Mutex
	compiled map[string]func() (*Kept, error)
}

// Find returns the pack that has a digest. Its error is ErrNotKept if there is none.
func (s *Shelf) Find(digest string) (*Kept, error) {
	s.mu.Lock()
	find := s.compiled[digest]
	if find == nil {
		if s.compiled == nil || len(s.compiled) >= maxCompiled {
			s.compiled = map[string]func() (*Kept, error){}
		}
		find = sync.OnceValues(func() (*Kept, error) { return s.open(digest) })
		s.compiled[digest] = find
	}
	s.mu.Unlock()
	return find()
}

func (s *Shelf) open(digest string) (*Kept, error) {
	if !digestForm.MatchString(digest) { // it comes from the log, and is about to be a path
		return nil, ErrNotKept
	}
	for _, log := range s.Logs {
		path := keptPath(log, digest)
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
