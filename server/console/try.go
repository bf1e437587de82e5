package console

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

// A trial is a request as the Try view holds it: as text, or as a chat.
type trial struct {
	Contract engine.Contract   `json:"contract"` // if empty, the text tells
	Text     string            `json:"text"`
	Chat     *packtest.Chat    `json:"chat"`    // in the place of the text
	Now      string            `json:"now"`     // in Unix seconds; the present if empty
	On       string            `json:"on"`      // a date to move the request to, with the times within it
	Context  map[string]string `json:"context"` // for the facts that an envelope doesn't give
	Policy   string            `json:"policy"`
	Draft    edits             `json:"draft"` // to lay over the pack first
}

// A verdict is what came of a trial.
type verdict struct {
	Explanation *explanation  `json:"explanation"`
	Now         int64         `json:"now"`       // of the decision
	NowPasted   bool          `json:"nowPasted"` // an envelope gave it
	Context     []factOutline `json:"context"`   // that the pack declares
	// The context that took the place of the form's fields: from an envelope, and from --pack-context.
	Pasted map[string]jsontext.Value `json:"pasted"`
	Bound  map[string]string         `json:"bound"`

	Test   string `json:"test"`             // the trial as a file of one pack test
	NoTest string `json:"noTest,omitempty"` // why it can't be one
	Notice string `json:"notice,omitempty"` // why nothing was decided
}

// An envelope is the JSON around a pasted request. What it gives comes before the fields beside it.
type envelope struct {
	Now     jsontext.Value            `json:"now"`
	Context map[string]jsontext.Value `json:"context"`
	Request jsontext.Value            `json:"request"`
}

// envelope returns the zero envelope if the text is a bare request.
func (t *trial) envelope() (e envelope) {
	if json.Unmarshal([]byte(t.Text), &e, loosely) != nil || e.Request == nil {
		return envelope{}
	}
	return e
}

func (w *workbench) try(_ context.Context, t trial) (*verdict, error) {
	e, err := t.Draft.compile(w.folder.read())
	if errors.Is(err, errDraftBroken) {
		return &verdict{Notice: "The draft doesn't load. The Draft view shows its problems."}, nil
	} else if err != nil {
		return nil, err
	}
	pasted, bound := t.envelope(), asText(w.folder.Context)
	t.Context = asText(engine.FillContext(w.folder.Context, t.context()))
	asked, request := t.parse()
	for name, value := range asText(asked.Context) {
		if want, isBound := bound[name]; isBound && value != want {
			return &verdict{Notice: fmt.Sprintf("The service would refuse this: --pack-context sets %s to %s.", name, want)}, nil
		}
	}
	d := e.Answer(request)
	if d.Contract == engine.Branch && d.Answered() {
		d.Refer()
	}
	out := &verdict{Explanation: explain(e, d), Now: asked.Now, NowPasted: pasted.Now != nil, Context: contextOf(e), Pasted: pasted.Context, Bound: bound}
	out.Test, err = writeTest(e, asked, d, t.On != "")
	if err != nil {
		out.NoTest = err.Error()
	}
	return out, nil
}

// parse decodes the trial as the command line would, and also returns it as a
// case. Whatever is wrong with it makes a request that is refused.
func (t *trial) parse() (packtest.Case, engine.Request) {
	asked := packtest.Case{Contract: t.Contract, Body: []byte(t.Text), Now: time.Now().Unix(), Policy: t.Policy, Context: t.context()}
	if t.Now != "" {
		now, err := engine.ParseNow(t.Now)
		if err != nil {
			return asked, engine.Invalid(engine.Routing, "now: "+err.Error())
		}
		asked.Now = now
	}
	if t.Chat != nil {
		asked.Contract, asked.Chat = engine.Branch, t.Chat
	} else if request := t.unwrap(&asked); request.Problems != nil {
		return asked, request
	}
	if t.On != "" {
		day, err := rules.ParseTime(t.On)
		if err != nil {
			return asked, engine.Invalid(asked.Contract, "the date: "+err.Error())
		}
		asked = movedTo(asked, day.Unix())
	}
	return asked, asked.Request()
}

func (t *trial) context() (given engine.Context) {
	for _, name := range slices.Sorted(maps.Keys(t.Context)) {
		given = append(given, engine.ContextValue{Name: name, Value: t.Context[name]})
	}
	return given
}

// unwrap decodes the trial's text, and puts into a case what that says.
func (t *trial) unwrap(asked *packtest.Case) engine.Request {
	request := engine.ParseLine(t.Contract, asked.Body, asked.Now, t.Policy)
	asked.Contract = request.Contract
	if request.Problems != nil {
		return request
	}
	if inner := t.envelope().Request; inner != nil {
		asked.Body = inner
	}
	asked.Now, asked.Policy, asked.Context = request.Now(), request.Policy(), engine.FillContext(request.Context(), asked.Context)
	return request
}

// movedTo returns a case at another time, with any times within its request moved along.
func movedTo(c packtest.Case, now int64) packtest.Case {
	c = c.MovedTo(now)
	c.Now = now
	return c
}

// asText returns context as a form holds it.
func asText(context engine.Context) map[string]string {
	values := map[string]string{}
	for _, v := range context {
		text := v.Value
		if v.JSON {
			_ = json.Unmarshal([]byte(v.Value), &text) // only a string differs from its JSON, and a null is empty
		}
		if text != "" {
			values[v.Name] = text
		}
	}
	return values
}
