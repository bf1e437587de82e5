package source

import (
	"errors"
	"sync"

	"signalbox/rules"
)

// A Baseline is the pack that others must inherit, as it now lies on disk. Many
// Sources may share one. A nil Baseline demands nothing.
type Baseline struct {
	mu   sync.Mutex
	disk *disk
	pack *rules.Pack
	err  error
}

// NewBaseline follows "default", a folder or a bundle.
func NewBaseline(location string) *Baseline { return &Baseline{disk: newDisk(location, nil)} }

// Pack returns the baseline's name, revision and digest; its tables would be
// one more copy in memory. It doesn't wait for the files to be still: those who inherit it do.
func (b *Baseline) Pack() (*rules.Pack, error) {
	if b == nil {
		return nil, nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.disk.resurvey() || b.disk.unread {
		b.pack, b.err = identify(b.disk.read())
	}
	return b.pack, b.err
}

func identify(r *reading) (*rules.Pack, error) {
	err := r.err
	if err == nil {
		err = r.Pack.Problems.Err()
	}
	if err != nil {
		return nil, errors.New("the baseline doesn't load: " + err.Error()) // not wrapped, or it would pass for a fault of the pack
	}
	return &rules.Pack{Name: r.Pack.Name, Revision: r.Pack.Revision, Digest: r.Pack.Digest}, nil
}

// digest changes whenever a pack might be judged differently.
func (b *Baseline) digest() string {
	if pack, _ := b.Pack(); pack != nil {
		return pack.Digest
	}
	return ""
}
