package audit

import (
	"bytes"
	"errors"
	"io"
	"os"

	"signalbox/engine/lines"
)

// catchUp takes in what other processes have done to the log since the last write.
func (f *file) catchUp() error {
	info, err := os.Stat(f.path)
	if err != nil || f.open == nil || !os.SameFile(info, f.info) {
		if err := f.reopen(); err != nil {
			return err
		}
		info = f.info
	} else if info.Size() == f.size && f.size > 0 && f.saved().seq <= f.tip.last.seq {
		return nil
	}
	f.size = 0 // until the tip is known
	found, err := readTip(f.open, info.Size())
	if err != nil {
		return err
	}
	// The latest link that is known wins, so that lines cut from the file's end leave a gap.
	found.last = later(later(f.tip.last, f.saved()), found.last)
	f.tip, f.size = found, info.Size()
	return nil
}

func later(known, other link) link {
	if known.seq == 0 || other.chain == known.chain && other.seq > known.seq {
		return other
	}
	return known
}

// saved returns the link that the state file holds, if any.
func (f *file) saved() link {
	buffer := make([]byte, maxLinkSize)
	n, _ := f.state.ReadAt(buffer, 0)
	line, _, _ := bytes.Cut(buffer[:n], []byte("\n"))
	var t tip
	t.pass(line)
	return t.last
}

// readTip reads back from a file's end until it finds a link.
func readTip(r io.ReaderAt, size int64) (t tip, err error) {
	end := make([]byte, min(size, maxLinkSize))
	if _, err := r.ReadAt(end, size-int64(len(end))); err != nil || size == 0 {
		return tip{}, ignoreEOF(err)
	}
	t.pass(end)
	for window := int64(maxLinkSize); t.last.seq == 0; window *= 16 {
		t = tip{}
		window = min(window, size)
		keep := func(batch *[][]byte, line lines.Line) { *batch = append(*batch, bytes.Clone(line.Data)) }
		err = lines.Map(io.NewSectionReader(r, size-window, window), MaxLine, keep, func(batch *[][]byte) error {
			for _, line := range *batch {
				t.pass(line)
			}
			return nil
		})
		if err != nil || window == size {
			break
		}
	}
	t.torn = end[len(end)-1] != '\n'
	return t, err
}

// ignoreEOF passes over the end of a file that was emptied while it was read.
func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
