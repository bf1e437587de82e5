package console

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/lines"
	"signalbox/engine/packtest"
	"signalbox/engine/prove"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// maxTestBytes is the largest request that is offered as a test.
const maxTestBytes = 256 << 10

// writeTest returns a file of one test that expects the decision. The test gives
// its time only if the person chose one, or if the answer depends on it.
func writeTest(e *engine.Engine, c packtest.Case, d *engine.Decision, timeChosen bool) (string, error) {
	switch {
	case len(c.Text()) > maxTestBytes:
		return "", errors.New("this request is too large to make a readable test")
	case d.Contract == engine.Branch && d.Err != nil:
		return "", errors.New("a test can't expect a rule error in branch choice")
	}
	if usual := movedTo(c, packtest.BaseNow); !timeChosen {
		if then := e.Answer(usual.Request()); bytes.Equal(then.AppendJSON(nil), d.AppendJSON(nil)) {
			c, d = usual, then
		}
	}
	// The shortest form is taken that, read back and run, has the same facts and passes.
	for _, test := range candidates(e, c, d) {
		file := "tests:\n" + indented(test)
		cases, problems := packtest.Parse(rules.Files{rules.NewFile("new_test.yaml", []byte(file))})
		if problems != nil {
			continue
		}
		if again := e.Answer(cases[0].Request()); again.Contract == d.Contract && sameFacts(again, d) && cases[0].Expect.Check(again) == nil {
			return file, nil
		}
	}
	return "", errors.New("a test can't give this request")
}

// candidates returns the ways that a test might give a request, shortest first.
// All but a conversation are written as diff writes the examples of its proof.
func candidates(e *engine.Engine, c packtest.Case, d *engine.Decision) (tests []string) {
	var date string // unlike a time in seconds, it moves the built-in request along
	if c.Now != packtest.BaseNow {
		date = "now: " + time.Unix(c.Now, 0).UTC().Format(time.RFC3339) + "\n"
	}
	x := prove.Example{Now: packtest.BaseNow, Context: typedContext(e, c.Context), Request: packtest.BaseRequest, Contract: engine.Routing}
	add := func(x prove.Example, subject, keys string) {
		name := title(subject, d, fmt.Sprint(x.Fields(), keys))
		if d.Contract == engine.Branch {
			head := strings.Join(append(x.Fields(), keys), "\n")
			tests = append(tests, "- "+toYAML(struct{ Name string }{name})+indented(head+toYAML(expectationOf(d))))
		} else {
			tests = append(tests, x.Test(name, d)+indented(keys))
		}
	}
	body := jsontext.Value(c.Text()).Clone()
	switch chat := chatOf(e, c); {
	case chat != nil:
		add(x, chat.Conversation[len(chat.Conversation)-1].User, date+toYAML(writtenChatOf(chat)))
	case body.Kind() != '{' || json.Unmarshal(body, new(map[string]any)) != nil || body.Compact() != nil: // only raw can give it
	case c.Contract == engine.Branch:
		add(x, "", date+"request: "+string(body)+"\n")
	default:
		own := x
		own.Contract, own.Policy, own.Request = c.Contract, c.Policy, movedTo(c, packtest.BaseNow).Body
		add(own, "", date)
		own.Now, own.Request = c.Now, c.Body
		add(own, "", "")
	}
	if c.Contract == engine.Routing && len(c.Body) > 0 {
		x.Now = c.Now
		add(x, "", toYAML(struct {
			Policy string `yaml:",omitempty"`
			Raw    string
		}{c.Policy, string(c.Body)}))
	}
	return tests
}

// typedContext returns context as JSON. A form's values are all text, so the pack says which are not strings.
func typedContext(e *engine.Engine, context engine.Context) jsontext.Value {
	typed := map[string]jsontext.Value{}
	for name, text := range asText(context) {
		isString := slices.ContainsFunc(e.Context(), func(f *rules.ContextFact) bool { return f.Name.Value == name && f.Type == "string" })
		if typed[name] = jsontext.Value(text); isString || !typed[name].IsValid() {
			typed[name] = lines.Encode(text)
		}
	}
	return lines.Encode(typed)
}

// title says what a test asks and what comes of it. A checksum tells it from others that start alike.
func title(subject string, d *engine.Decision, whole string) string {
	const most = 48
	subject = cmp.Or(strings.Join(strings.Fields(subject), " "), "a request")
	if chars := []rune(subject); len(chars) > most {
		subject = string(chars[:most]) + "…"
	}
	outcome := d.Outcome()
	if a := engine.As[*routing.Result](d).Answer; a != nil && d.Problems == nil {
		outcome = strings.Join(append([]string{outcome}, a.Reasons...), " ")
	}
	return fmt.Sprintf("%s → %s (%.3x)", subject, outcome, sha256.Sum256([]byte(whole)))
}

// A writtenChat is a [packtest.Chat] that leaves out what is empty.
type writtenChat struct {
	RanOn        string            `yaml:"ranOn,omitempty"`
	RanIn        string            `yaml:"ranIn,omitempty"`
	Categories   []writtenCategory `yaml:"categories,omitempty"`
	Conversation []writtenMessage  `yaml:"conversation"`
}

type writtenCategory struct {
	ID        string   `yaml:"id"`
	Condition string   `yaml:"condition"`
	Groups    []string `yaml:"groups,omitempty,flow"`
}

// A writtenMessage goes into a test as YAML, and into a labelled row as JSON.
type writtenMessage struct {
	User        string   `yaml:"user,omitempty" json:"user"`
	Unavailable string   `yaml:"unavailable,omitempty" json:"unavailable,omitempty"`
	Tools       []string `yaml:"tools,omitempty,flow" json:"tools,omitempty"`
	Assistant   string   `yaml:"assistant,omitempty" json:"assistant,omitempty"`
	Status      string   `yaml:"status,omitempty" json:"status,omitempty"`
}

func writtenChatOf(chat *packtest.Chat) writtenChat {
	written := writtenChat{RanOn: chat.RanOn, RanIn: chat.RanIn}
	for _, category := range chat.Categories {
		written.Categories = append(written.Categories, writtenCategory(category))
	}
	for _, message := range chat.Conversation {
		written.Conversation = append(written.Conversation, writtenMessage(message))
	}
	return written
}

type branchExpectation struct {
	Expect struct {
		Decision, Category, Group, Assessment string `yaml:",omitempty"`
	} `yaml:",flow"`
}

func expectationOf(d *engine.Decision) (x branchExpectation) {
	a := engine.As[*branch.Answer](d).Answer
	if a == nil {
		x.Expect.Decision = routing.Invalid
		return x
	}
	x.Expect.Category, x.Expect.Group = unless(a.Category, branch.SmartSaving), a.Group
	for _, band := range []string{"low", "middle", "high"} {
		if (&packtest.Expect{Assessment: band}).CheckBranch(a) == nil {
			x.Expect.Assessment = band
		}
	}
	return x
}

func toYAML[T any](document T) string {
	var b strings.Builder
	encoder := yaml.NewEncoder(&b)
	encoder.SetIndent(2)
	_ = errors.Join(encoder.Encode(document), encoder.Close()) // a struct of strings and times can always be written
	return b.String()
}

func indented(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString("  " + line)
	}
	return b.String()
}
