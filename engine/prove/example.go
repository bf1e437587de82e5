package prove

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine"
	"signalbox/engine/launch"
	"signalbox/engine/packtest"
	"signalbox/engine/routing"
)

// An Example is a request that the Engine has confirmed. As JSON it is a line for `evaluate --lines`, unless it names a policy.
type Example struct {
	Now     int64          `json:"now"`
	Context jsontext.Value `json:"context"`
	Request jsontext.Value `json:"request"`
	// Policy is the reviewed policy that it asks for, as --policy does.
	Policy   string          `json:"policy,omitempty"`
	Contract engine.Contract `json:"-"`
}

func (s *situation) example(e envelope) Example {
	return Example{int64(e[nowKey].(float64)), encode(e[contextKey]), encode(e[requestKey]), s.named, s.contract}
}

// Case returns the example as a test that expects nothing.
func (x Example) Case() packtest.Case {
	c := packtest.Case{Contract: x.Contract, Body: x.Request, Now: x.Now, Policy: x.Policy}
	context, _ := untyped(x.Context).(map[string]any)
	for _, name := range sortedKeys(context) {
		c.Context = append(c.Context, engine.ContextValue{Name: name, Value: string(encode(context[name])), JSON: true})
	}
	return c
}

// ask puts the example to a pack, with just the context facts that it declares.
func (x Example) ask(e *engine.Engine) *engine.Decision {
	c := x.Case()
	c.Context = slices.DeleteFunc(c.Context, func(v engine.ContextValue) bool { return !declares(e, v.Name) })
	return e.Answer(c.Request())
}

// Fields returns the keys of a pack test that make this request of the built-in one, each as a line of YAML.
func (x Example) Fields() (fields []string) {
	if x.Now != packtest.BaseNow {
		fields = append(fields, fmt.Sprint("now: ", x.Now))
	}
	if x.Policy != "" {
		fields = append(fields, "policy: "+inYAML(x.Policy))
	}
	if context, _ := untyped(x.Context).(map[string]any); len(context) > 0 {
		fields = append(fields, "context: "+inYAML(context))
	}
	request := untyped(x.Request).(map[string]any)
	base := builtIn(x.Contract, request["policy"] != nil)[requestKey].(map[string]any)
	parts, without := map[string]map[string]any{}, []any{}
	for _, change := range editsTo(base, request) {
		part, path := "with", change.path
		if x.Contract == engine.Launch && path[0] != "policy" {
			part, path = path[0], path[1:]
		}
		// A dotted path can't name a key that has a dot, so such a key stands in a mapping.
		dotted := slices.IndexFunc(path, func(name string) bool { return strings.Contains(name, ".") })
		switch {
		case dotted < 0 && change.removes:
			without = append(without, strings.Join(path, "."))
		case dotted < 0:
			parts[part] = put(parts[part], strings.Join(path, "."), change.value)
		case change.removes:
			without = append(without, strings.Join(path[:dotted], "."))
			parts[part] = put(parts[part], strings.Join(path[:dotted], "."), envelope(request).at(path[:dotted]))
		default:
			parts[part] = edit{path: slices.Concat([]string{strings.Join(path[:dotted], ".")}, path[dotted:]), value: change.value}.applyTo(parts[part])
		}
	}
	if x.Contract == engine.Launch { // a test is of a launch, and brings a policy, only if it names a field of each
		if parts["launch"] == nil && parts["quota"] == nil {
			parts["launch"] = map[string]any{"harness": envelope(request).at([]string{"launch", "harness"})}
		}
		if request["policy"] != nil && parts["with"] == nil {
			parts["with"] = map[string]any{"policy.enabled": true}
		}
	}
	if len(without) > 0 {
		fields = append(fields, "without: "+inYAML(without))
	}
	for _, part := range sortedKeys(parts) {
		fields = append(fields, part+": "+inYAML(parts[part]))
	}
	return fields
}

// Test returns the example as an item of a pack's tests, which expects a decision's answer.
func (x Example) Test(name string, d *engine.Decision) string {
	lines := slices.Concat([]string{"- name: " + inYAML(name)}, x.Fields(), []string{"expect: " + expectationOf(d)})
	if x.Now != packtest.BaseNow {
		lines[1] += "   # " + time.Unix(x.Now, 0).UTC().Format(time.RFC3339)
	}
	return strings.Join(lines, "\n  ") + "\n"
}

func expectationOf(d *engine.Decision) string {
	parts := []string{"decision: " + d.Outcome()}
	var reasons []string
	switch a := d.Answer.(type) {
	case *routing.Result:
		if reasons = a.Reasons; a.Route != nil {
			parts = append(parts, "taskClass: "+a.TaskClass, "model: "+inYAML(a.Route.Model))
		}
	case *launch.Result:
		reasons = a.Reasons
	}
	if len(reasons) > 0 && d.Problems == nil {
		parts = append(parts, "reasons: "+inYAML(asJSON(reasons)))
	}
	if len(d.Warnings) > 0 {
		parts = append(parts, "warnings: "+inYAML(asJSON(d.Warnings)))
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// A plain word needs no quotes in YAML, unless it could be taken for something else.
var (
	plainWords  = regexp.MustCompile(`^[A-Za-z][\w./-]*( [\w./-]+)*$`)
	specialWord = regexp.MustCompile(`^(?i:true|false|null|yes|no|on|off|y|n)$`)
)

// inYAML writes untyped JSON on one line, in printable characters.
func inYAML(v any) string {
	var parts []string
	switch v := v.(type) {
	case string:
		if plainWords.MatchString(v) && !specialWord.MatchString(v) {
			return v
		}
		return fmt.Sprintf("%q", v) // Go's escapes are all YAML's too
	case []any:
		for _, item := range v {
			parts = append(parts, inYAML(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for _, key := range sortedKeys(v) {
			parts = append(parts, inYAML(key)+": "+inYAML(v[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return string(encode(v))
}
