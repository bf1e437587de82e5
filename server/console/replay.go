package console

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"

	"signalbox/engine/diff"
	"signalbox/server/audit"
)

type replayRequest struct {
	Edits  edits `json:"edits"`
	Latest int   `json:"latest"` // how many decisions to take; all if 0
}

// replayLog compares the pack with a draft on its logged decisions.
func (w *workbench) replayLog(ctx context.Context, request replayRequest) (*diff.Report, error) {
	v := w.folder.read()
	saved, err := v.compiled()
	if err != nil {
		return nil, err
	}
	drafted, err := request.Edits.compile(v)
	if err != nil {
		return nil, err
	}
	return consult(w.log, func(x *index) (*diff.Report, error) {
		entries := w.own(x)
		if request.Latest > 0 {
			entries = entries[max(len(entries)-request.Latest, 0):]
		}
		lines := stream(ctx, entries)
		defer func() { _ = lines.Close() }()
		differ := diff.Differ{Old: saved, New: drafted, Examples: maxExamples}
		err := differ.AddLines(x.status().Name, lines, audit.MaxLine, func(line []byte) ([]diff.Pair, error) {
			return audit.ReplayLine(&differ, line)
		})
		return differ.Report(), err
	})
}

// stream returns the lines of some entries as one file, which ends early with ctx.
func stream(ctx context.Context, entries []entry) io.ReadCloser {
	reader, writer := io.Pipe()
	go func() {
		buffer := bufio.NewWriterSize(writer, 256<<10)
		for line, err := range linesOf(entries) {
			if err == nil {
				_, err = buffer.Write(append(bytes.TrimSpace(line), '\n'))
			}
			if err := errors.Join(err, ctx.Err()); err != nil {
				writer.CloseWithError(err)
				return
			}
		}
		writer.CloseWithError(buffer.Flush())
	}()
	return reader
}
