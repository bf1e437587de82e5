package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"signalbox/engine"
	"signalbox/rules/compare"
	"signalbox/server/audit"
	"signalbox/server/judge"
)

func newLogShow() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show ID LOG...",
		Short: "Explain one logged decision, under the pack of its day",
		Long: `Finds a decision by its Signalbox-Decision-Id, or by the caller's X-Request-Id,
traceparent or trace id, and explains it under the pack that gave it: the rules that
fired, their owners, the values that they read, and the notes of the pack's bundle.

Exits with 1 if there is no such decision, if its line was edited, or if its pack
gives another answer.`,
		Example: `  signalbox log show C5C7AKGFCMXB-1041 decisions.jsonl*`,
		Args:    arguments(2, -1),
	}
	format, storeFor := formatFlag(cmd, "write each decision as this", "text", "json"), packStoreFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		id, logs := audit.PastedID(args[0]), args[1:]
		store, err := storeFor(logs)
		if err != nil {
			return err
		}
		reader := audit.NewReader(logs...)
		found, err := audit.Find(reader, id)
		if err != nil {
			return err
		}
		printRemarks(cmd, reader.Remarks())
		if len(found) == 0 {
			cmd.PrintErrf("signalbox: no decision has the id %q in these files; give the rotated ones too\n", id)
			return exitNo
		}
		var code exit
		for i, f := range found {
			s := newShown(f, store)
			if s.Fault != "" {
				code = exitNo
			}
			if format.value == "json" {
				printJSON(cmd, s)
				continue
			}
			if i > 0 {
				cmd.Println()
			}
			s.print(cmd)
		}
		return code.err()
	}
	return cmd
}

// shown is a logged decision with all that its pack can add.
type shown struct {
	File          string               `json:"file"`
	Line          int                  `json:"line"`
	Record        audit.Record         `json:"record"`
	Name          string               `json:"name,omitempty"` // of the pack
	Revision      string               `json:"revision,omitempty"`
	Notes         map[string]string    `json:"notes,omitempty"`
	Explanation   *engine.Explanation  `json:"explanation,omitempty"`
	Unexplained   string               `json:"unexplained,omitempty"`   // why there is no explanation
	ShadowDiffers []compare.Difference `json:"shadowDiffers,omitempty"` // if the shadow pack was kept
	Mended        string               `json:"mended,omitempty"`        // how a fix since its release answers otherwise
	Fault         string               `json:"fault,omitempty"`

	kept     *audit.Kept
	decision *engine.Decision
}

func newShown(f *audit.Found, store *audit.PackStore) *shown {
	s := &shown{File: f.File, Line: f.Line, Record: f.Brief()}
	var err error
	s.kept, err = store.Under(f.Digest, f.Baseline)
	s.Notes = f.NotesOf(s.kept)
	if err == nil {
		s.Name, s.Revision = s.kept.Engine.Pack().Name, s.kept.Engine.Pack().Revision
		s.decision, err = f.Replay(s.kept.Engine)
	}
	if err != nil {
		s.Unexplained = err.Error()
	} else {
		s.Explanation = s.decision.Explain()
		if err := f.Compare(s.decision); errors.Is(err, audit.ErrMended) {
			s.Mended = err.Error()
		} else if err != nil {
			s.Fault = err.Error()
		}
	}
	if f.Shadow != nil {
		s.ShadowDiffers, _ = store.Differences(f.Digest, f.Shadow.Digest) // an earlier release kept no shadow pack
	}
	if f.Edited {
		s.Fault = "the line was edited: it has lost its hash, or doesn't have the one that it states"
	}
	return s
}

func (s *shown) print(cmd *cobra.Command) {
	r := s.Record
	field := func(name, value string) {
		if value != "" {
			printLine(cmd, "%-12s %s", name, value)
		}
	}
	field("FAULT", s.Fault)
	field("mended", s.Mended)
	field("decision", fmt.Sprintf("%s (%s:%d)", r.ID, s.File, s.Line))
	field("time", r.Time.UTC().Format(time.RFC3339Nano))
	field("request id", r.RequestID)
	field("traceparent", r.Traceparent)
	field("contract", string(r.Contract))
	if r.Contract == engine.Branch { // the others have one codec
		field("codec", r.Codec)
	}
	field("facts", string(r.Facts))
	field("context", string(r.Context))
	field("policy", r.Policy)
	field("served as", r.Pack)
	field("pack", strings.TrimSpace(s.Name+" "+s.Revision+" "+r.Digest))
	field("baseline", r.Baseline)
	for _, key := range slices.Sorted(maps.Keys(s.Notes)) {
		field("note", key+"="+s.Notes[key])
	}
	field("answer", string(r.Answer))
	field("error", r.Error)
	if r.Judge != nil {
		field("judge", describeOpinion(r.Judge))
	}
	if r.Shadow != nil {
		field("shadow", fmt.Sprintf("%s would answer %s, because of %s", r.Shadow.Digest, r.Shadow.After, strings.Join(r.Shadow.Rules, ", ")))
	}
	for _, difference := range s.ShadowDiffers {
		field("shadow pack", difference.String())
	}
	if s.decision != nil {
		cmd.Printf("\n%s\n", appendExplanation(nil, s.decision))
		return
	}
	for _, id := range r.Fired {
		field("fired", s.describeRule(id))
	}
	field("not replayed", s.Unexplained)
}

func (s *shown) describeRule(id string) string {
	if s.kept == nil || s.kept.Engine.Rule(id) == nil {
		return id
	}
	rule := s.kept.Engine.Rule(id)
	id += " (" + rule.At.String()
	if rule.Owner != "" {
		id += ", owner " + rule.Owner
	}
	return id + ") " + strings.TrimSpace(rule.Description)
}

func describeOpinion(o *judge.Opinion) string {
	says := fmt.Sprintf("asked by %s: %s in %.0f ms", o.Asked, o.Result, o.Millis)
	if o.Theirs == nil {
		return says + ", so the rules' answer stood"
	}
	return fmt.Sprintf("%s, and chose %s/%s; the rules chose %s/%s", says, o.Theirs.Category, o.Theirs.Group, o.Rules.Category, o.Rules.Group)
}
