package audit

import (
	"bytes"
	"regexp"
	"strconv"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/lines"
	"signalbox/server/judge"
)

// An Entry is a decision that is to be logged.
type Entry struct {
	ID       string
	Time     time.Time
	Pack     string           // the name that the service gives the pack, if it has several
	Decision *engine.Decision // the rules'
	Judge    *judge.Opinion   // set if the turn was put to the judge
	Body     []byte           // the request, which is written only under capture

	// The caller's headers, as they came. One that is not well formed is left out.
	RequestID, Traceparent string
}

var (
	requestID   = regexp.MustCompile(`^[\w.:=+/|-]+$`)
	traceparent = regexp.MustCompile(`^[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}$`)
)

const maxRequestID = 128

// fields is a line in the making, which lacks its link and its closing brace.
type fields []byte

func startFields(b []byte, id string, at time.Time, pack string) fields {
	f := fields(strconv.AppendInt(append(b, `{"format":`...), Format, 10)).text(`,"id":`, id)
	f = at.UTC().AppendFormat(append(f, `,"time":"`...), time.RFC3339Nano)
	return append(f, '"').text(`,"pack":`, pack)
}

// text adds a string, unless it is empty.
func (f fields) text(key, value string) fields {
	if value != "" {
		f, _ = jsontext.AppendQuote(append(f, key...), value) // what isn't UTF-8 is replaced
	}
	return f
}

// json adds a value that is JSON already, unless it is empty.
func (f fields) json(key string, value []byte) fields {
	if len(value) == 0 {
		return f
	}
	return append(append(f, key...), value...)
}

// appendFields appends the entry's fields, using scratch for its facts.
func (e *Entry) appendFields(b []byte, scratch *[]byte, capture bool) []byte {
	d := e.Decision
	f := startFields(b, e.ID, e.Time, e.Pack)
	if e.RequestID != "" && len(e.RequestID) <= maxRequestID && requestID.MatchString(e.RequestID) {
		f = f.text(`,"requestId":`, e.RequestID)
	}
	if e.Traceparent != "" && traceparent.MatchString(e.Traceparent) {
		f = f.text(`,"traceparent":`, e.Traceparent)
	}
	f = f.text(`,"digest":`, d.Digest()).text(`,"contract":`, string(d.Contract))
	if e.Judge != nil && e.Judge.Theirs != nil {
		f = f.text(`,"outcome":`, e.Judge.Theirs.Group).json(`,"answer":`, e.Judge.Answer)
	} else {
		f = d.AppendJSON(append(f.text(`,"outcome":`, d.Outcome()), `,"answer":`...))
	}
	f = append(f, `,"fired":[`...)
	separator := ""
	for _, id := range appendFired(make([]string, 0, 32), d) {
		f, separator = f.text(separator, id), ","
	}
	f = append(f, ']').text(`,"error":`, causeOf(d))
	if d.Contract == engine.Branch && d.Answered() {
		f = jsontext.AppendFloat(append(f, `,"difficulty":`...), d.Answer.(*branch.Answer).Difficulty, 64)
	}
	if d.Referral != nil {
		f = f.text(`,"referral":`, d.Referral.Verdict)
	}
	if e.Judge != nil {
		f = f.json(`,"judge":`, lines.Encode(e.Judge))
	}
	recording := d.Record((*scratch)[:0])
	if len(d.Warnings) > 0 {
		f = f.json(`,"warnings":`, lines.Encode(d.Warnings))
	}
	f = f.json(`,"context":`, recording.Context).text(`,"policy":`, recording.Policy).text(`,"words":`, recording.Words)
	if recording.Facts != nil {
		f, *scratch = f.json(`,"facts":`, recording.Facts), recording.Facts
		if capture {
			f, _ = jsontext.AppendFormat(append(f, `,"capture":`...), e.Body[bytes.IndexByte(e.Body, '{'):], lenient) // it was read once
		}
	}
	return f
}

// appendFired appends the ids of the rules that fired, and last the one that said whether to ask the judge.
func appendFired(ids []string, d *engine.Decision) []string {
	for firing := range d.Fired() {
		ids = append(ids, firing.Rule.ID)
	}
	if r := d.Referral; r != nil && r.Result != nil && len(r.Result.Fired) > 0 {
		ids = append(ids, r.Result.Fired[0].Rule.ID)
	}
	return ids
}

// causeOf is the decision's Cause, or the error of a rule that kept the turn from the judge.
func causeOf(d *engine.Decision) string {
	if r := d.Referral; r != nil && r.Result != nil && r.Result.Err != nil {
		return r.Result.Err.Error()
	}
	return d.Cause()
}

func shadowFields(id, pack string, s *Shadow) []byte {
	return startFields(nil, id, time.Now(), pack).json(`,"shadow":`, lines.Encode(s))
}

func (g Gap) fields() []byte {
	return startFields(nil, "", time.Now(), "").json(`,"gap":`, lines.Encode(g))
}
