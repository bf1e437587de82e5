package rules

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A shapeChecker checks YAML against a Go type, and returns it as plain
// values for koanf. A value at fault is reported and comes back as nil.
//
// Struct tags: `koanf` names the key, `need` marks it as required, and `oneof`
// lists the values that a string may take.
type shapeChecker struct {
	problems Problems
	budget   int // values left; aliases can multiply them without end
	depth    int
}

func checkShape(root yamlNode, shape reflect.Type) (map[string]any, Problems) {
	c := shapeChecker{budget: 100_000 + 4*len(root.file.Text)}
	values, _ := c.value(root, shape, "the file").(map[string]any)
	if c.budget < 0 {
		return nil, Problems{root.Pos().Problem("anchors and aliases expand to too many values")}
	}
	return values, c.problems
}

func (c *shapeChecker) failf(at Pos, format string, args ...any) any {
	c.problems = append(c.problems, at.Problem(fmt.Sprintf(format, args...)))
	return nil
}

func (c *shapeChecker) value(n yamlNode, t reflect.Type, name string) any {
	c.depth++
	defer func() { c.depth-- }()
	c.budget--
	if c.budget < 0 || c.depth > 64 {
		c.budget = -1
		return nil
	}
	y := n.resolved()
	if y.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(y.Tag, "!!") || n.startsWith('!') && y.Style&yaml.TaggedStyle == 0 {
		return c.failf(n.Pos(), leadingBang)
	}
	if t.Kind() == reflect.Pointer { // it tells an empty value from an absent one
		t = t.Elem()
		if t.Kind() == reflect.String && y.Tag == "!!str" {
			return y.Value
		}
	}
	switch kind := t.Kind(); {
	case y.Tag == "!!null" && (kind == reflect.Slice || kind == reflect.Map || kind == reflect.Interface):
		return nil
	case y.Kind == yaml.MappingNode && (kind == reflect.Struct || kind == reflect.Map || kind == reflect.Interface):
		return c.mapping(n, t)
	case y.Kind == yaml.SequenceNode && (kind == reflect.Slice || kind == reflect.Interface):
		items := make([]any, len(y.Content))
		for i := range items {
			items[i] = c.value(n.Index(i), elemOf(t), "each item of "+name)
		}
		return items
	case y.Kind == yaml.ScalarNode:
		if v := c.scalar(n, kind); v != nil {
			return v
		}
	}
	return c.failf(n.Pos(), "%s must be %s", name, expected(t.Kind()))
}

// scalar returns nil if the value is not of the kind.
func (c *shapeChecker) scalar(n yamlNode, kind reflect.Kind) any {
	y := n.resolved()
	loose := kind == reflect.Interface
	switch {
	case y.Tag == "!!null", kind == reflect.String && strings.TrimSpace(y.Value) == "":
		return nil
	case y.Tag == "!!bool" && (loose || kind == reflect.Bool):
		return strings.EqualFold(y.Value, "true")
	case y.Tag == "!!int" && (loose || kind == reflect.Int || kind == reflect.Int64):
		if digits := strings.TrimLeft(y.Value, "+-"); len(digits) > 1 && digits[0] == '0' && digits[1] <= '9' {
			c.failf(n.Pos(), "YAML reads a leading zero as octal; remove it, or put the value in quotes")
		}
		if i := int64(0); y.Decode(&i) == nil {
			return i
		}
	case y.Tag == "!!float" && loose:
		if f := 0.0; y.Decode(&f) == nil && !math.IsNaN(f) && !math.IsInf(f, 0) {
			return f
		}
	case loose || kind == reflect.String:
		return y.Value
	}
	return nil
}

func (c *shapeChecker) mapping(n yamlNode, t reflect.Type) any {
	values := map[string]any{}
	seen := map[string]bool{}
	keys := keysOf(t)
	misspelt := false
	for _, e := range n.Entries() {
		key := e.Key.Value
		if seen[key] {
			c.failf(e.Key.At, "the key %q is repeated", key)
			continue
		}
		seen[key] = true
		if t.Kind() != reflect.Struct {
			values[key] = c.value(e.Value, elemOf(t), key)
		} else if i := slices.Index(keys, key); i >= 0 {
			values[key] = c.field(e.Value, t.Field(i), key)
		} else {
			hint := DidYouMean(key, keys)
			if hint == "" {
				hint = "; the keys here are " + strings.Join(keys, ", ")
			}
			misspelt = true
			c.failf(e.Key.At, "unknown key %q%s", key, hint)
		}
	}
	for i, key := range keys {
		if t.Field(i).Tag.Get("need") != "" && !seen[key] && !misspelt {
			c.failf(n.Pos(), "the key %q is missing", key)
		}
	}
	return values
}

func (c *shapeChecker) field(n yamlNode, f reflect.StructField, key string) any {
	v := c.value(n, f.Type, key)
	allowed := strings.Fields(f.Tag.Get("oneof"))
	check := func(n yamlNode, v any) {
		if s, ok := v.(string); ok && len(allowed) > 0 && !slices.Contains(allowed, s) {
			c.failf(n.Pos(), "%s must be one of %s%s", key, strings.Join(allowed, ", "), DidYouMean(s, allowed))
		}
	}
	check(n, v)
	items, _ := v.([]any)
	for i, item := range items {
		check(n.Index(i), item)
	}
	return v
}

// startsWith reports whether the value's source starts with an ASCII character.
// YAML drops a lone "!", which would turn the condition `! x` into `x`.
func (n yamlNode) startsWith(c byte) bool {
	line := n.file.lines()[min(n.yaml.Line, len(n.file.lines()))-1]
	if len(line) > 1000 { // data on one line, where finding each column would be quadratic
		return false
	}
	column := 0
	for i := range line {
		column++
		if column == n.yaml.Column {
			return line[i] == c
		}
	}
	return false
}

// keysOf returns the keys of a struct's fields, in order.
func keysOf(t reflect.Type) []string {
	if t.Kind() != reflect.Struct {
		return nil
	}
	keys := make([]string, t.NumField())
	for i := range keys {
		keys[i] = t.Field(i).Tag.Get("koanf")
	}
	return keys
}

func elemOf(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Interface {
		return t
	}
	return t.Elem()
}

func expected(kind reflect.Kind) string {
	switch kind {
	case reflect.String:
		return "text that is not empty"
	case reflect.Bool:
		return "true or false"
	case reflect.Int, reflect.Int64:
		return "a whole number"
	case reflect.Slice:
		return "a list"
	case reflect.Interface:
		return "a finite number"
	default:
		return "a mapping of keys to values"
	}
}
