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
type headFile struct{ *os.File }

// headFileSize never changes, so the file can be written on a full disk.
const headFileSize = 2 * maxLinkSize

type headState struct {
	Format int `json:"format"`
	Gap    Gap `json:"gap,omitzero"`
	Link
}

func openHeadFile(log string) (*headFile, error) {
	file, err := os.OpenFile(filepath.Join(filepath.Dir(log), "."+filepath.Base(log)+".head"), os.O_RDWR|os.O_CREATE, 0o600)
	return &headFile{file}, err
}

// load returns what the file holds. One that is new or damaged holds nothing.
func (h *headFile) load() (state headState) {
	content := make([]byte, headFileSize)
	n, _ := h.ReadAt(content, 0)
	line, _, _ := bytes.Cut(content[:n], []byte("\n"))
	if json.Unmarshal(upgradeHeadFile(line), &state) != nil {
		return headState{}
	}
	return state
}

func (h *headFile) save(last Link, gap Gap) error {
	content := bytes.Repeat([]byte("\n"), headFileSize)
	copy(content, lines.Encode(headState{Format, gap, last}))
	_, err := h.WriteAt(content, 0)
	return err
}
