package console

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"signalbox/engine"
	"signalbox/engine/diff"
	"signalbox/server/audit"
)

// read returns a row's head, and its whole line.
func (x *index) read(r row) (logged, []byte, error) {
	file, err := x.open()
	if err != nil {
		return logged{}, nil, err
	}
	defer func() { _ = file.Close() }()
	line, err := bufio.NewReader(io.NewSectionReader(file, r.offset, audit.MaxLine)).ReadBytes('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return logged{}, nil, err
	}
	head := logged{Line: r.line}
	if audit.ParseHead(bytes.Clone(line), &head.Head) != nil || head.Time.UnixMilli() != r.time {
		return logged{}, nil, errRotated
	}
	return head, line, nil
}

// A replayed is a logged decision, with the current pack's explanation if the record allows one.
type replayed struct {
	Logged      logged       `json:"logged"`
	Explanation *explanation `json:"explanation"`
	WhyNot      string       `json:"whyNot,omitempty"` // why there is none
	SamePack    bool         `json:"samePack"`
	Agrees      bool         `json:"agrees"` // the replay gave the logged answer, by the logged rules
}

func (c *Console) explainLine(r *http.Request) (*replayed, error) {
	x := c.log.current()
	number, _ := strconv.ParseUint(r.FormValue("line"), 10, 32) // a bad one finds no row
	i, found := slices.BinarySearchFunc(x.rows, number, func(r row, line uint64) int { return cmp.Compare(uint64(r.line), line) })
	if !found {
		return nil, notFound("the log has no decision on that line")
	}
	head, line, err := x.read(x.rows[i])
	if err != nil {
		return nil, refusal{http.StatusGone, err}
	}
	out := &replayed{Logged: head}
	if err := out.replay(c.folder.read(), line); err != nil {
		out.WhyNot = err.Error()
	}
	return out, nil
}

func (out *replayed) replay(v *version, line []byte) error {
	e, err := v.compiled()
	if err != nil {
		return err
	}
	out.SamePack = out.Logged.Digest == e.Digest()
	record, err := audit.Parse(line)
	if err != nil {
		return err
	}
	request, err := record.Request()
	if err != nil {
		return err
	}
	d, err := e.Replay(request)
	if err != nil {
		return err
	}
	var fired []string
	for firing := range d.Fired() {
		fired = append(fired, firing.Rule.ID)
	}
	out.Explanation = explain(e, request, d)
	out.Agrees = bytes.Equal(out.Explanation.Answer, record.Answer) && slices.Equal(fired, record.Fired)
	return nil
}

type replayRequest struct {
	Edits  edits `json:"edits"`
	Latest uint  `json:"latest"` // how many decisions to take; all if 0
}

// replayLog compares the pack with a draft on the log's decisions.
func (c *Console) replayLog(ctx context.Context, request replayRequest) (*diff.Report, error) {
	v, x := c.folder.read(), c.log.current()
	pack, err := request.Edits.over(v.pack)
	if err != nil {
		return nil, err
	}
	var differ diff.Differ
	if differ.Old, err = v.compiled(); err != nil {
		return nil, err
	}
	if differ.New, err = engine.Compile(pack); err != nil {
		return nil, err
	}
	if len(x.rows) == 0 {
		return differ.Report(), nil
	}
	first := x.rows[0]
	if request.Latest > 0 && request.Latest < uint(len(x.rows)) {
		first = x.rows[uint(len(x.rows))-request.Latest]
	}
	file, err := x.open()
	if err != nil {
		return nil, refusal{http.StatusGone, err}
	}
	defer func() { _ = file.Close() }()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })() // which ends the reading

	// Blank lines stand for those passed over, so that the report's line numbers are the file's.
	lines := io.MultiReader(strings.NewReader(strings.Repeat("\n", int(first.line-1))), io.NewSectionReader(file, first.offset, x.offset-first.offset))
	err = differ.Read(x.status().Name, lines, audit.MaxLine, audit.Decoder(0, differ.Old, differ.New))
	return differ.Report(), err
}
