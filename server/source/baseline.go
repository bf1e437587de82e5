package source

import (
	"fmt"
	"sync"

	"signalbox/rules"
)

// A Baseline is the pack that others must inherit, as it now lies on disk. Many
// Sources may share one. A nil Baseline demands nothing.
type Baseline struct {
	mu     sync.Mutex
	disk   *disk
	latest *reading
}

// NewBaseline follows "default", a folder or a bundle.
func NewBaseline(location string) *Baseline { return &Baseline{disk: newDisk(location, nil)} }

// Pack returns the baseline. It doesn't wait for its files to be still: those who inherit it do.
func (b *Baseline) Pack() (*rules.Pack, error) {
	if b == nil {
		return nil, nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.disk.resurvey() || b.latest == nil || b.latest.err != nil || b.disk.unread {
		b.latest = b.disk.read()
	}
	err := b.latest.err
	if err == nil {
		err = b.latest.Pack.Problems.Err()
	}
	if err != nil {
		return nil, fmt.Errorf("the baseline doesn't load: %s", err.Error()) // not wrapped, or it would pass for a fault of the pack
	}
	return b.latest.Pack, nil
}

// digest changes whenever a pack might be judged differently.
func (b *Baseline) digest() string {
	if pack, _ := b.Pack(); pack != nil {
		return pack.Digest
	}
	return ""
}
