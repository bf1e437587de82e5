package audit_test

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/contract"
	"signalbox/engine/diff"
	"signalbox/server/audit"
)

// testdata/format-1.jsonl is as a release wrote it, and must never be edited.
func TestFormat1OpensWholeAndReplays(t *testing.T) {
	pack, count := must(engine.Load("testdata/pack")), 0
	for line := range bytes.Lines(must(os.ReadFile("testdata/format-1.jsonl"))) {
		count++
		record := must(audit.Parse(line))
		if err := json.Unmarshal(line, new(audit.Record), json.RejectUnknownMembers(true)); err != nil {
			t.Errorf("line %d has a field that is no longer read: %v", count, err)
		}
		if got := pack.Answer(must(record.Request())).AppendJSON(nil); !bytes.Equal(got, record.Answer) {
			t.Errorf("line %d is replayed as %s", count, got)
		}
		if record.Engine != 1 || record.Codec == "" {
			t.Errorf("line %d implies engine %d and the codec %q", count, record.Engine, record.Codec)
		}
	}
	if count != 10 {
		t.Errorf("%d lines", count)
	}
}

func TestWhatCannotBeReadIsNeverGuessed(t *testing.T) {
	pack := must(engine.Load("testdata/pack"))
	line, _, _ := bytes.Cut(must(os.ReadFile("testdata/format-1.jsonl")), []byte("\n"))
	decode := func(line []byte) error {
		record, err := audit.Parse(line)
		if err == nil {
			_, err = record.Replay(pack)
		}
		return err
	}
	for end := len(`{"format"`); end < len(line); end++ {
		if err := decode(line[:end]); !errors.Is(err, audit.ErrUnreadable) && !errors.Is(err, contract.ErrNoFacts) {
			t.Fatalf("a line torn at %d: %v", end, err)
		}
	}
	if err := decode(slices.Concat(line, []byte("\r"), line)); !errors.Is(err, audit.ErrUnreadable) {
		t.Errorf("two lines that a CR divides: %v", err)
	}
	if err := decode(bytes.Replace(line, []byte(`"depth":0,`), nil, 1)); !errors.Is(err, contract.ErrNoFacts) {
		t.Errorf("a missing fact: %v", err)
	}
	if err := decode(bytes.Replace(line, []byte(`"format":1`), []byte(`"format":3`), 1)); err == nil {
		t.Error("a later format was taken")
	}
}

func TestACaptureWithHalfAnEmojiReplays(t *testing.T) {
	body := []byte(`{"route":{"kind":"smart_saving","groups":["regular","primary"]},"history_partial":false,"visible_conversation":[],
"latest_user":[{"kind":"text","text":"Fix the typo \ud83d"}],"preceding_stage":null}`)
	var out bytes.Buffer
	log, d := audit.Stream(&out, audit.Options{Capture: true}), defaultEngine().Answer(engine.Parse(engine.Branch, body, 0, ""))
	log.Append(&audit.Entry{ID: "id", Decision: d, Body: body})
	check(log.Close())
	r := must(audit.Parse(out.Bytes()))
	if err := r.Compare(must(r.Replay(defaultEngine()))); err != nil || !d.Answered() || !bytes.Contains(r.Capture, []byte("Fix the typo")) || *r.Difficulty != d.Answer.(*branch.Answer).Difficulty {
		t.Errorf("%v: %s", err, &out)
	}
}

func TestALineIsReplayedAlikeHoweverItIsLaidOut(t *testing.T) {
	differ := &diff.Differ{Old: defaultEngine(), New: compile(holding("NEW"))}
	for _, capture := range []bool{false, true} {
		var out bytes.Buffer
		check(write(audit.Stream(&out, audit.Options{Capture: capture}), 1).Close())
		line := out.Bytes()
		for name, laidOut := range map[string][]byte{
			"as written":   line,
			"with a CR":    append(bytes.Clone(bytes.TrimSpace(line)), "\r\n"...),
			"sorted":       must(jsontext.AppendFormat(nil, line, jsontext.ReorderRawObjects(true))),
			"spaced":       must(jsontext.AppendFormat(nil, line, jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true))),
			"with a field": bytes.Replace(line, []byte(`,"chain":`), []byte(`,"host":{"name":"a"},"chain":`), 1),
		} {
			if pairs, err := audit.ReplayLine(differ, laidOut); err != nil || len(pairs) != 1 || pairs[0].Old.Outcome() != "RECOMMEND" || pairs[0].New.Outcome() != "HOLD" {
				t.Errorf("%s, capture %v: %v, %v", name, capture, pairs, err)
			}
		}
		for name, spoilt := range map[string][]byte{
			"two lines run together": slices.Concat(line[:len(line)/2], line),
			"broken facts":           bytes.Replace(line, []byte(`"task":{`), []byte(`"task":{{`), 1),
		} {
			if _, err := audit.ReplayLine(differ, spoilt); !errors.Is(err, audit.ErrUnreadable) {
				t.Errorf("%s, capture %v: %v", name, capture, err)
			}
		}
	}
}
