package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"signalbox/engine"
	"signalbox/engine/diff"
	"signalbox/rules/compare"
	"signalbox/server/audit"
)

type decisionRequest struct {
	ID    string `json:"id"`
	Edits edits  `json:"edits"` // to replay it under
}

// The packs that a record may be replayed under.
const (
	underOwn     = "own"     // the one that decided it, which is still current
	underKept    = "kept"    // the same, from beside the log
	underCurrent = "current" // since the one that decided it is not to be had
	underDraft   = "draft"
)

// A replayed is a logged decision, with an explanation if its record allows one.
type replayed struct {
	Logged audit.Record  `json:"logged"`
	Shadow *audit.Shadow `json:"shadow"`
	// ShadowDiffers is what differs in the shadow pack, unless ShadowUnknown says why that can't be told.
	ShadowDiffers []compare.Difference `json:"shadowDiffers"`
	ShadowUnknown string               `json:"shadowUnknown,omitempty"`

	Explanation *explanation      `json:"explanation"`
	WhyNot      string            `json:"whyNot,omitempty"` // why there is none
	Under       string            `json:"under"`
	Elsewhere   bool              `json:"elsewhere"`        // that pack's files are not those of the page
	Notes       map[string]string `json:"notes"`            // of its bundle
	Agrees      bool              `json:"agrees"`           // the replay gave the logged answer, by the logged rules
	Mended      string            `json:"mended,omitempty"` // how a fix since its release answers otherwise
	Since       *diff.Change      `json:"since"`            // from the kept pack to the current one
}

func (w *workbench) explainDecision(ctx context.Context, request decisionRequest) (*replayed, error) {
	for x := w.log.current(); x.starting && x.entryOf(request.ID).row == nil && ctx.Err() == nil; x = w.log.current() {
		time.Sleep(followEvery) // it may be in a part that has not been read yet
	}
	return consult(w.log, func(x *index) (*replayed, error) {
		found := x.entryOf(request.ID)
		if found.row == nil {
			return nil, notFound("no decision in the log has this id; its file may have been removed")
		}
		record, err := found.record()
		if err != nil {
			return nil, err
		}
		out := &replayed{Logged: record.Brief(), Shadow: record.Shadow, Notes: record.Notes}
		if line, ok := x.shadows()[keyOf(record.ID)]; ok {
			shadow, err := line.record()
			if err != nil {
				return nil, err
			}
			out.Shadow = shadow.Shadow
		}
		store := w.newPackStore()
		if out.Shadow != nil {
			if out.ShadowDiffers, err = store.Differences(record.Digest, out.Shadow.Digest); err != nil {
				out.ShadowUnknown = err.Error()
			}
		}
		if err := w.replay(out, record, request.Edits, store); err != nil {
			out.WhyNot = err.Error()
		}
		return out, nil
	})
}

// replay explains a record under a draft if there is one, or else under the pack of its day, or else under today's.
func (w *workbench) replay(out *replayed, record *audit.Record, draft edits, store *audit.PackStore) error {
	if len(draft) > 0 {
		out.Under = underDraft
		e, err := draft.compile(w.folder.read())
		if err != nil {
			return err
		}
		_, err = out.explain(e, record)
		return err
	}
	current, noCurrent := w.currentPack(record.Pack)
	kept, notKept := store.Under(record.Digest, record.Baseline)
	out.Notes, out.Elsewhere = record.NotesOf(kept), current != w.folder.read().engine
	e := current
	switch {
	case noCurrent == nil && current.Digest() == record.Digest && baselineOf(current) == record.Baseline:
		out.Under = underOwn
	case notKept == nil:
		e, out.Under, out.Elsewhere = kept.Engine, underKept, true
	default:
		out.Under = underCurrent
		if noCurrent != nil {
			return fmt.Errorf("%w, and %w", notKept, noCurrent)
		}
	}
	then, err := out.explain(e, record)
	if err == nil && out.Under == underKept && noCurrent == nil && current.Pack().Name == e.Pack().Name {
		if now, err := record.Replay(current); err == nil {
			out.Since = diff.Compare(then, now)
		}
	}
	return err
}

func baselineOf(e *engine.Engine) string {
	if e.Baseline() == nil {
		return ""
	}
	return e.Baseline().Digest()
}

// currentPack returns what the console has for one of the service's packs.
func (c *Console) currentPack(name string) (*engine.Engine, error) {
	w := c.named(name)
	if c.takesAll() {
		w = c.packs[0]
	}
	if w == nil {
		return nil, fmt.Errorf("the console was not given the pack %s", cmp.Or(name, "of --rules"))
	}
	return w.folder.read().compiled()
}

func (out *replayed) explain(e *engine.Engine, record *audit.Record) (*engine.Decision, error) {
	d, err := record.Replay(e)
	if err != nil {
		return nil, err
	}
	if record.Judge != nil {
		d.Refer() // to show why it was asked
	}
	difference := record.Compare(d)
	out.Explanation, out.Agrees = explain(e, d), difference == nil
	if errors.Is(difference, audit.ErrMended) && e.Digest() == record.Digest {
		out.Mended = difference.Error()
	}
	return d, nil
}
