package audit

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"

	"signalbox/engine/lines"
)

// A headFile is a hidden file beside a log, which writers lock to take turns.
// It holds the last link, so that the chain outlives any one file, and the gap
// that no line counts yet, so that the count outlives a restart.
type headFile struct {
	*os.File
	content [headFileSize]byte // as it was last read or written
	state   headState
}

// headFileSize never changes, so the file can be written on a full disk.
const headFileSize = 2 * maxLinkSize

type headState struct {
	Format int `json:"format"`
	Gap    Gap `json:"gap,omitzero"`
	Link
}

func openHeadFile(log string) (*headFile, error) {
	file, err := os.OpenFile(filepath.Join(filepath.Dir(log), "."+filepath.Base(log)+".head"), os.O_RDWR|os.O_CREATE, 0o600)
	return &headFile{File: file}, err
}

// load returns what the file holds. One that is new or damaged holds nothing.
func (h *headFile) load() headState {
	known := h.content
	n, _ := h.ReadAt(h.content[:], 0)
	clear(h.content[n:])
	if h.content != known {
		line, _, _ := bytes.Cut(h.content[:n], []byte("\n"))
		if h.state = (headState{}); json.Unmarshal(upgradeHeadFile(line), &h.state) != nil {
			h.state = headState{}
		}
	}
	return h.state
}

func (h *headFile) save(last Link, gap Gap) error {
	state := headState{Format, gap, last}
	if state == h.state {
		return nil
	}
	h.state = state
	for i := copy(h.content[:], lines.Encode(&h.state)); i < headFileSize; i++ {
		h.content[i] = '\n'
	}
	_, err := h.WriteAt(h.content[:], 0)
	return err
}
