package quality

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"signalbox/engine/branch"
	"signalbox/engine/lines"
)

// maxVisible is how many rounds of a transcript a request shows, so that a long one is played in linear time.
const maxVisible = 256

// These types are as much of HiRoute's request as this package reads or writes.
type (
	part struct {
		Kind   string  `json:"kind"`
		Text   *string `json:"text,omitzero"`
		Tool   string  `json:"tool,omitzero"`
		Status string  `json:"status,omitzero"`
	}
	round struct {
		User     []part   `json:"user"`
		Status   string   `json:"status"`
		Steps    [][]part `json:"steps"`
		Chosen   string   `json:"branch_id,omitzero"`
		Executed string   `json:"executed_branch_id,omitzero"`
	}
)

func textParts(text string) []part { return []part{{Kind: "text", Text: &text}} }

func texts(parts []part) (all [][]byte) {
	for _, p := range parts {
		if p.Kind == "text" && p.Text != nil {
			all = append(all, []byte(*p.Text))
		}
	}
	return all
}

// open names the conversation after its first message.
func (c *conversation) open(message [][]byte) {
	c.opening = fmt.Sprintf("%x", sha256.Sum256(bytes.Join(message, nil)))
}

// addRequest adds a turn whose request is given whole.
func (c *conversation) addRequest(t *turn, body []byte) error {
	var request struct {
		Latest  []part  `json:"latest_user"`
		Rounds  []round `json:"visible_conversation"`
		Partial bool    `json:"history_partial"`
		Stage   struct {
			Group string `json:"group"`
		} `json:"preceding_stage"`
	}
	if json.Unmarshal(body, &request) != nil {
		return errors.New("request: expected a request as HiRoute sends it")
	}
	t.message = texts(request.Latest)
	first, ranOn := t.message, request.Stage.Group
	if n := len(request.Rounds); n > 0 {
		t.follows = true
		first, ranOn = texts(request.Rounds[0].User), cmp.Or(ranOn, request.Rounds[n-1].Executed, request.Rounds[n-1].Chosen)
	}
	if request.Partial { // its start is lost, so it can't be told from any other such conversation
		first = nil
	}
	t.request = func(string) ([]byte, string) { return body, ranOn }
	c.turns = append(c.turns, t)
	c.open(first)
	return nil
}

// A transcriptTurn is a message of the user's, and what followed it.
type transcriptTurn struct {
	User      *string  `json:"user"`
	Tools     []string `json:"tools"`
	Assistant string   `json:"assistant"`
	Status    string   `json:"status"`
	labels
}

func (t transcriptTurn) round() (round, error) {
	if t.User == nil {
		return round{}, errors.New("user: missing")
	}
	r := round{User: textParts(*t.User), Status: cmp.Or(t.Status, "completed")}
	for _, status := range t.Tools {
		status = cmp.Or(status, "unknown")
		if err := oneOf("tools", status, "completed", "failed", "unknown"); err != nil {
			return round{}, err
		}
		r.Steps = append(r.Steps, []part{{Kind: "tool_activity", Tool: "tool", Status: status}})
	}
	if t.Assistant != "" {
		r.Steps = append(r.Steps, textParts(t.Assistant))
	}
	return r, oneOf("status", r.Status, "completed", "failed", "interrupted", "unknown")
}

// addTranscript adds turns whose requests depend on the answers before them.
func (c *conversation) addTranscript(id string, transcript []transcriptTurn) error {
	if len(transcript) == 0 {
		return errors.New("transcript: expected at least one turn")
	}
	var older [][]byte // the rounds before the stage, of which rules see only how they ended
	var stage []byte
	var stageEnded string
	for i, given := range transcript {
		t, labelErr := given.turn(fmt.Sprintf("%s#%d", id, i+1))
		r, roundErr := given.round()
		if err := cmp.Or(roundErr, labelErr); err != nil {
			return fmt.Errorf("transcript.%d.%w", i, err)
		}
		t.message, t.follows, t.request = texts(r.User), i > 0, nextRequest(older, stage, lines.Encode(r.User))
		c.turns = append(c.turns, t)
		if stage != nil {
			older = append(older, lines.Encode(round{User: textParts(""), Status: stageEnded}))
		}
		stage, stageEnded = lines.Encode(r), r.Status
	}
	c.open(c.turns[0].message)
	return nil
}

// nextRequest makes the request for a turn of a transcript. The last round is the stage, and it ran where it was sent.
func nextRequest(older [][]byte, stage, latest []byte) func(chosen string) ([]byte, string) {
	const start = `{"route":{"kind":"smart_saving","groups":["regular","primary"]},"latest_user":%s,"visible_conversation":[%s],"history_partial":%t,`
	return func(chosen string) ([]byte, string) {
		if stage == nil {
			return fmt.Appendf(nil, start+`"preceding_stage":null}`, latest, "", false), ""
		}
		visible := append(slices.Clip(older[max(0, len(older)+1-maxVisible):]), stage)
		return fmt.Appendf(nil, start+`"preceding_stage":{"from":%d,"category":%q,"group":%q,"complete":true}}`,
			latest, bytes.Join(visible, []byte(",")), len(visible) <= len(older), len(visible)-1, branch.SmartSaving, chosen), chosen
	}
}
