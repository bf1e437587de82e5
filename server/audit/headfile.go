package audit

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"

	"signalbox/engine/lines"
)

// A headFile is a hidden file beside a log, which a writer locks while it writes.
// It holds the last link, so that the chain outlives any one file, and the gap
// that no line counts yet, so that the count outlives a restart.
type headFile struct {
	*os.File
	// What this process saved last, which it need not decode if no other has written since.
	saved      headState
	savedBytes []byte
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
func (h *headFile) load() (state headState) {
	content := make([]byte, headFileSize)
	n, _ := h.ReadAt(content, 0)
	if n > 0 && bytes.Equal(content[:n], h.savedBytes) {
		return h.saved
	}
	line, _, _ := bytes.Cut(content[:n], []byte("\n"))
	if json.Unmarshal(upgradeHeadFile(line), &state) != nil {
		return headState{}
	}
	return state
}

func (h *headFile) save(last Link, gap Gap) error {
	h.saved, h.savedBytes = headState{Format, gap, last}, bytes.Repeat([]byte("\n"), headFileSize)
	copy(h.savedBytes, lines.Encode(h.saved))
	_, err := h.WriteAt(h.savedBytes, 0)
	return err
}
