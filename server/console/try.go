package console

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/packtest"
)

// A trial is a request as the Try view holds it: as text, or as a chat.
type trial struct {
	Name     string          `json:"name"`
	Contract engine.Contract `json:"contract"` // if empty, the text tells
	Text     string          `json:"text"`
	Chat     *packtest.Chat  `json:"chat"` // in the place of the text
	Now      string          `json:"now"`
	Policy   string          `json:"policy"`
	Draft    edits           `json:"draft"` // to lay over the pack first
}

// A verdict is what came of a trial.
type verdict struct {
	Explanation *explanation `json:"explanation"`
	Test        string       `json:"test"`             // the trial as a file of one pack test
	NoTest      string       `json:"noTest,omitempty"` // why it can't be one
	Notice      string       `json:"notice,omitempty"` // why nothing was decided
}

func (c *Console) try(_ context.Context, t trial) (*verdict, error) {
	v := c.folder.read()
	e, err := v.compiled()
	if len(t.Draft) > 0 {
		pack, badEdit := t.Draft.over(v.pack)
		if badEdit != nil {
			return nil, badEdit
		}
		if e, err = engine.Compile(pack); e == nil {
			return &verdict{Notice: "The draft doesn't load. The Draft view shows its problems."}, nil
		}
	}
	if err != nil {
		return nil, err
	}
	asked, request := t.parse()
	d := e.Answer(request)
	out := &verdict{Explanation: explain(e, request, d)}
	if out.Test, err = writeTest(e, asked, d); err != nil {
		out.NoTest = err.Error()
	}
	return out, nil
}

// parse decodes the trial as the command line would, and also returns it as a
// case. Whatever is wrong with it makes a request that is refused.
func (t *trial) parse() (packtest.Case, engine.Request) {
	asked := packtest.Case{Name: t.Name, Body: []byte(t.Text), Now: packtest.BaseNow, Policy: t.Policy}
	var err error
	if t.Chat != nil {
		asked.Contract = engine.Branch
		if asked.Body, err = t.Chat.Request(); err != nil {
			return asked, engine.Invalid(engine.Branch, err.Error())
		}
		return asked, asked.Request()
	}
	if t.Now != "" {
		if asked.Now, err = engine.ParseNow(t.Now); err != nil {
			return packtest.Case{}, engine.Invalid(engine.Routing, "now: "+err.Error())
		}
	}
	request := engine.ParseLine(t.Contract, asked.Body, asked.Now, t.Policy)
	asked.Contract = request.Contract
	var envelope struct {
		Request jsontext.Value `json:"request"`
	}
	if request.Problems == nil && json.Unmarshal(asked.Body, &envelope) == nil && envelope.Request != nil {
		asked.Body = envelope.Request
	}
	if request.Contract == engine.Routing {
		asked.Now = request.Now()
	}
	return asked, request
}
