// Package packtest runs a pack's own tests, and says which rules they leave unfired.
package packtest

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/knadh/koanf/maps"

	"signalbox/engine"
	"signalbox/engine/lines"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// BaseRequest is the routing request that tests start from, unless their file
// has its own. At BaseNow the default pack recommends it. Users' tests depend
// on both, so they never change.
//
//go:embed base.json
var BaseRequest []byte

// File is a *_test.yaml file.
type File struct {
	Now     string         `koanf:"now" doc:"The time of the tests: a date or an RFC 3339 time, to which the built-in request is moved, or Unix seconds."`
	Base    map[string]any `koanf:"base" doc:"The routing request that the tests start from. Without it, they start from a built-in one."`
	Context map[string]any `koanf:"context" doc:"The context of every test: facts that the caller adds, by name."`
	Tests   []Test         `koanf:"tests" need:"yes" doc:"The cases."`
}

// A Test is one case as it is written.
type Test struct {
	Name    string         `koanf:"name" need:"yes" doc:"What the case shows."`
	Now     string         `koanf:"now" doc:"The time of this test, in the place of the file's."`
	Policy  string         `koanf:"policy" doc:"The name of a reviewed policy, in the place of the request's own."`
	Context map[string]any `koanf:"context" doc:"Context for this test, laid over the file's. A null takes a value away."`
	With    map[string]any `koanf:"with" doc:"The fields that differ, by dotted path. Mappings merge, and null is null."`
	Without []string       `koanf:"without" doc:"Fields to remove, by dotted path."`
	Request map[string]any `koanf:"request" doc:"A whole request of any contract, in the place of the base."`
	Raw     *string        `koanf:"raw" doc:"The exact text of a routing request."`

	Conversation []Message  `koanf:"conversation" doc:"For branch choice: what was said, in order. The last entry is the user's."`
	RanOn        string     `koanf:"ranOn" oneof:"regular primary" doc:"The group that ran the earlier rounds; regular if left out."`
	RanIn        string     `koanf:"ranIn" doc:"The category that ran them; the default one if left out."`
	Categories   []Category `koanf:"categories" doc:"The categories on offer. The last is the default."`

	Launch map[string]any `koanf:"launch" doc:"For a subagent's launch: the fields that differ from a built-in one, such as model, agent and depth."`
	Quota  map[string]any `koanf:"quota" doc:"The quota that the launch sees, where it differs: short, weekly and observedAt."`

	Expect Expect `koanf:"expect" need:"yes" doc:"What must come of it. Only what is given is checked."`
}

// A Case is a test, ready to run.
type Case struct {
	Name     string
	At       rules.Pos
	Contract engine.Contract
	Body     []byte // the request, unless Chat is
	Chat     *Chat
	Now      int64
	Policy   string
	Context  engine.Context
	Expect   Expect
}

// Request returns the case's request.
func (c *Case) Request() engine.Request {
	if c.Chat == nil {
		return engine.ParseAny(c.Contract, c.Body, c.Now, c.Policy).WithContext(c.Context)
	}
	conversation, err := c.Chat.Build()
	if err != nil {
		return engine.Invalid(engine.Branch, err.Error())
	}
	return engine.NewRequest(conversation, c.Now).WithContext(c.Context)
}

// Text returns the request as a caller would send it.
func (c *Case) Text() []byte {
	if c.Chat == nil {
		return c.Body
	}
	body, _ := c.Chat.Request() // Request reports what is wrong with it
	return body
}

// Parse reads the cases of some test files, and leaves out those with a problem.
func Parse(files rules.Files) (cases []Case, problems rules.Problems) {
	for _, f := range files {
		var file File
		at, faults := rules.Decode(f, &file)
		if len(faults) > 0 {
			problems = append(problems, faults...)
			continue
		}
		fileClock, err := clock{BaseNow, BaseNow}.set(file.Now)
		if err != nil {
			problems = append(problems, at("now").Problem(err.Error()))
			continue
		}
		for i, test := range file.Tests {
			clock, err := fileClock.set(test.Now)
			if err != nil {
				problems = append(problems, at("tests", strconv.Itoa(i), "now").Problem(err.Error()))
				continue
			}
			c := Case{Name: test.Name, At: at("tests", strconv.Itoa(i)), Now: clock.now, Policy: test.Policy, Context: contextOf(file.Context, test.Context), Expect: test.Expect}
			if err := test.build(&c, clock, file.base(clock)); err != nil {
				problems = append(problems, c.At.Problem(err.Error()))
				continue
			}
			cases = append(cases, c)
		}
	}
	return cases, problems
}

// base returns the routing request that a test of the file starts from.
func (f *File) base(c clock) []byte {
	if f.Base != nil {
		return lines.Encode(f.Base)
	}
	return moveTimes(BaseRequest, c.builtIn-BaseNow)
}

func (t *Test) build(c *Case, clock clock, base []byte) (err error) {
	c.Contract = engine.Routing
	switch {
	case reflect.ValueOf(t.Expect).IsZero():
		return errors.New("the test expects nothing, so it can't fail")
	case t.Conversation != nil && (t.Request != nil || t.Raw != nil) || t.Raw != nil && (t.Request != nil || t.With != nil):
		return errors.New("a test has one of conversation, request and raw, and raw can't be patched")
	case t.isLaunch() && (t.Conversation != nil || t.Request != nil || t.Raw != nil):
		return errors.New("launch and quota describe a launch, so the test can't have conversation, request or raw too")
	case t.Conversation == nil && (t.RanOn != "" || t.RanIn != "" || t.Categories != nil):
		return errors.New("ranOn, ranIn and categories describe a conversation, and the test has none")
	case t.Raw != nil:
		c.Body = []byte(*t.Raw)
		return t.Expect.fits(c.Contract)
	case t.Conversation != nil:
		chat := &Chat{t.Conversation, t.RanOn, t.RanIn, t.Categories}
		c.Contract = engine.Branch
		if t.With == nil && t.Without == nil && t.Expect.Decision != routing.Invalid { // else it is about HiRoute's body
			c.Chat = chat
			_, err = chat.Build()
			return cmp.Or(err, t.Expect.fits(c.Contract))
		}
		base, err = chat.Request()
	case t.isLaunch():
		c.Contract = engine.Launch
		base, err = t.launch(clock, base)
	case t.Request != nil:
		base = lines.Encode(t.Request)
		c.Contract = engine.ParseLine("", base, c.Now, t.Policy).Contract
	}
	if err != nil {
		return err
	}
	c.Body, err = t.patch(base)
	return cmp.Or(err, t.Expect.fits(c.Contract))
}

// patch works on untyped JSON, since a test may want a request that isn't valid.
func (t *Test) patch(base []byte) ([]byte, error) {
	var request map[string]any
	if err := json.Unmarshal(base, &request); err != nil {
		return nil, err
	}
	if t.Policy != "" {
		delete(request, "policy")
	}
	for _, path := range t.Without {
		names := strings.Split(path, ".")
		parent := request
		for _, name := range names[:len(names)-1] {
			parent, _ = parent[name].(map[string]any)
		}
		if _, found := parent[names[len(names)-1]]; !found {
			return nil, fmt.Errorf("the request has no %s to remove", path)
		}
		delete(parent, names[len(names)-1])
	}
	for _, path := range sortedKeys(t.With) {
		maps.Merge(maps.Unflatten(map[string]any{path: t.With[path]}, "."), request)
	}
	return lines.Encode(request), nil
}
