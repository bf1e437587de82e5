package console

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"go.yaml.in/yaml/v3"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/launch"
	"signalbox/engine/packtest"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// maxTestBytes is the largest request that is offered as a test.
const maxTestBytes = 256 << 10

// An object is untyped JSON, since a test may hold a request that isn't valid.
type object = map[string]any

// A writtenTest is a [packtest.Test] that leaves out what is empty.
type writtenTest struct {
	Name         string                `yaml:"name"`
	Now          time.Time             `yaml:"now,omitempty"`
	Policy       string                `yaml:"policy,omitempty"`
	Context      map[string]*yaml.Node `yaml:"context,omitempty,flow"`
	Launch       *object               `yaml:"launch,omitempty,flow"`
	Quota        object                `yaml:"quota,omitempty,flow"`
	With         object                `yaml:"with,omitempty"`
	Without      []string              `yaml:"without,omitempty,flow"`
	Request      object                `yaml:"request,omitempty"`
	Raw          *string               `yaml:"raw,omitempty"`
	RanOn        string                `yaml:"ranOn,omitempty"`
	RanIn        string                `yaml:"ranIn,omitempty"`
	Categories   []writtenCategory     `yaml:"categories,omitempty"`
	Conversation []writtenMessage      `yaml:"conversation,omitempty"`
	Expect       writtenExpect         `yaml:"expect,flow"`
}

type writtenCategory struct {
	ID        string   `yaml:"id"`
	Condition string   `yaml:"condition"`
	Groups    []string `yaml:"groups,omitempty,flow"`
}

type writtenMessage struct {
	User        string   `yaml:"user,omitempty"`
	Unavailable string   `yaml:"unavailable,omitempty"`
	Tools       []string `yaml:"tools,omitempty,flow"`
	Assistant   string   `yaml:"assistant,omitempty"`
	Status      string   `yaml:"status,omitempty"`
}

type writtenExpect struct {
	Decision   string   `yaml:"decision,omitempty"`
	TaskClass  string   `yaml:"taskClass,omitempty"`
	Reasons    []string `yaml:"reasons,omitempty"`
	Warnings   []string `yaml:"warnings,omitempty"`
	Category   string   `yaml:"category,omitempty"`
	Group      string   `yaml:"group,omitempty"`
	Assessment string   `yaml:"assessment,omitempty"`
}

// writeTest returns a file of one test that expects the decision. The test gives
// its time only if the person chose one, or if the answer depends on it.
func writeTest(e *engine.Engine, c packtest.Case, d *engine.Decision, timeChosen bool) (string, error) {
	switch {
	case len(c.Text()) > maxTestBytes:
		return "", errors.New("this request is too large to make a readable test")
	case d.Contract == engine.Branch && d.Err != nil:
		return "", errors.New("a test can't expect a rule error in branch choice")
	}
	if !timeChosen {
		usual := movedTo(c, packtest.BaseNow)
		if then := e.Answer(usual.Request()); bytes.Equal(then.AppendJSON(nil), d.AppendJSON(nil)) {
			c, d = usual, then
		}
	}
	// The shortest form is taken that, read back and run, has the same facts and passes.
	for _, test := range candidates(e, c) {
		test.Expect, test.Policy, test.Context = expectation(d), c.Policy, writtenContext(e, c.Context)
		if c.Now != packtest.BaseNow {
			test.Now = time.Unix(c.Now, 0).UTC()
		}
		test.Name = test.title(d)
		file, err := toYAML(struct{ Tests []writtenTest }{[]writtenTest{test}})
		cases, problems := packtest.Parse(rules.Files{rules.NewFile("new_test.yaml", []byte(file))})
		if err != nil || problems != nil {
			continue
		}
		if again := e.Answer(cases[0].Request()); again.Contract == d.Contract && sameFacts(again, d) && cases[0].Expect.Check(again) == nil {
			return file, nil
		}
	}
	return "", errors.New("a test can't give this request")
}

// writtenContext quotes a string that would otherwise be read as a number or a boolean.
func writtenContext(e *engine.Engine, context engine.Context) map[string]*yaml.Node {
	written := map[string]*yaml.Node{}
	for name, text := range asText(context) {
		written[name] = &yaml.Node{Kind: yaml.ScalarNode, Value: text}
		if slices.ContainsFunc(e.Context(), func(f *rules.ContextFact) bool { return f.Name.Value == name && f.Type == "string" }) {
			written[name].Tag = "!!str"
		}
	}
	return written
}

// title says what a test asks and what comes of it. A checksum tells it from others that start alike.
func (t *writtenTest) title(d *engine.Decision) string {
	const most = 48
	subject := "a request"
	if d.Contract == engine.Launch {
		subject = "a launch"
	}
	if changed := slices.Concat(slices.Sorted(maps.Keys(t.With)), t.Without); len(changed) > 0 {
		subject = strings.Join(changed, ", ")
	} else if len(t.Conversation) > 0 {
		subject = cmp.Or(strings.Join(strings.Fields(t.Conversation[len(t.Conversation)-1].User), " "), subject)
	}
	if chars := []rune(subject); len(chars) > most {
		subject = string(chars[:most]) + "…"
	}
	whole, _ := toYAML(t) // one that can't be written is not offered
	return fmt.Sprintf("%s → %s (%.3x)", subject, d.Outcome(), sha256.Sum256([]byte(whole)))
}

// candidates returns the ways that a test might give a request, shortest first.
func candidates(e *engine.Engine, c packtest.Case) (tests []writtenTest) {
	if chat := chatOf(e, c); chat != nil {
		test := writtenTest{RanOn: chat.RanOn, RanIn: chat.RanIn}
		for _, category := range chat.Categories {
			test.Categories = append(test.Categories, writtenCategory(category))
		}
		for _, message := range chat.Conversation {
			test.Conversation = append(test.Conversation, writtenMessage(message))
		}
		tests = append(tests, test)
	}
	var base, request object
	if json.Unmarshal(c.Body, &request) == nil && json.Unmarshal(baseAt(c.Contract, c.Now), &base) == nil {
		if c.Contract == engine.Routing {
			if c.Policy != "" {
				delete(base, "policy")
			}
			test := writtenTest{With: object{}}
			test.differ("", base, request)
			tests = append(tests, test)
		}
		if c.Contract == engine.Launch {
			tests = append(tests, writtenTest{Launch: new(changedIn("launch", base, request)), Quota: changedIn("quota", base, request)})
		}
		tests = append(tests, writtenTest{Request: withIntegers(request).(object)})
	}
	if len(c.Body) > 0 {
		tests = append(tests, writtenTest{Raw: new(string(c.Body))})
	}
	return tests
}

// differ fills With and Without, so that they turn base into request.
func (t *writtenTest) differ(prefix string, base, request object) {
	for _, name := range slices.Sorted(maps.Keys(base)) {
		if _, kept := request[name]; !kept {
			t.Without = append(t.Without, prefix+name)
		}
	}
	for name, value := range request {
		old, known := base[name]
		from, wasObject := old.(object)
		to, isObject := value.(object)
		switch {
		case known && reflect.DeepEqual(old, value):
		case wasObject && isObject && !hasDottedName(from) && !hasDottedName(to):
			t.differ(prefix+name+".", from, to)
		case wasObject && isObject: // no path can name its members, so it is replaced whole
			t.Without = append(t.Without, prefix+name)
			fallthrough
		default:
			t.With[prefix+name] = withIntegers(value)
		}
	}
}

// changedIn returns the fields of one part of a request that are not as in base.
func changedIn(part string, base, request object) object {
	from, _ := base[part].(object)
	to, _ := request[part].(object)
	test := writtenTest{With: object{}}
	test.differ("", from, to)
	return test.With
}

func hasDottedName(o object) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(o)), func(name string) bool { return strings.Contains(name, ".") })
}

// withIntegers keeps a time such as 1800000000 from being written as 1.8e+09.
func withIntegers(value any) any {
	switch v := value.(type) {
	case float64:
		if v == math.Trunc(v) && math.Abs(v) < 1<<53 {
			return int64(v)
		}
	case object:
		for name, member := range v {
			v[name] = withIntegers(member)
		}
	}
	return value
}

func expectation(d *engine.Decision) (x writtenExpect) {
	if d.Problems != nil {
		return writtenExpect{Decision: routing.Invalid}
	}
	switch a := d.Answer.(type) {
	case *routing.Result:
		x = writtenExpect{Decision: a.Decision, TaskClass: a.TaskClass, Reasons: a.Reasons, Warnings: a.Warnings}
	case *launch.Result:
		x = writtenExpect{Decision: a.Decision, Reasons: a.Reasons, Warnings: a.Warnings}
	case *branch.Answer:
		x = writtenExpect{Category: unless(a.Category, branch.SmartSaving), Group: a.Group}
		for _, band := range []string{"low", "middle", "high"} {
			if (&packtest.Expect{Assessment: band}).CheckBranch(a) == nil {
				x.Assessment = band
			}
		}
	}
	return x
}

func toYAML[T any](document T) (string, error) {
	var b strings.Builder
	encoder := yaml.NewEncoder(&b)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(document), encoder.Close())
	return b.String(), err
}
