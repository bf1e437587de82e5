package point

import (
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/cel-go/common/types"

	"signalbox/engine/internal/schema"
)

// A read is a fact, a param or a let that a rule names. Reads are found when
// the rule is compiled, so an explanation costs nothing until it is asked for.
type read struct {
	path     schema.Path
	let      *let
	indirect bool // only a let reads it
}

type reads []read

func (r read) name() string {
	if r.let != nil {
		return r.let.Name.Value
	}
	return r.path.String()
}

// andNeeds returns r and, for a let, all that the let reads.
func (r read) andNeeds() reads {
	all := reads{r}
	if r.let != nil {
		for _, needed := range r.let.expression.reads {
			needed.indirect = true
			all = append(all, needed)
		}
	}
	return all
}

// with returns the union of two sets of reads.
func (rs reads) with(more ...read) reads {
	rs = slices.Clone(rs)
	for _, r := range more {
		i := slices.IndexFunc(rs, func(old read) bool { return old.let == r.let && slices.Equal(old.path, r.path) })
		if i < 0 {
			rs = append(rs, r)
		} else {
			rs[i].indirect = rs[i].indirect && r.indirect
		}
	}
	return rs
}

func (rs reads) private() bool {
	return slices.ContainsFunc(rs, func(r read) bool { return r.path != nil && r.path.Type().HoldsPrivate() })
}

// Paths returns the path of each fact and param that the rule reads.
func (r *Rule) Paths() (paths []schema.Path) {
	for _, read := range r.reads {
		if read.path != nil {
			paths = append(paths, read.path)
		}
	}
	return paths
}

// A Reading is a value that a rule read.
type Reading struct {
	Name  string         `json:"name"`
	Value jsontext.Value `json:"value"`
}

// Readings returns the values that a rule reads in facts. Private text is withheld.
func (p *Point) Readings(rule *Rule, facts any) (readings []Reading) {
	run := p.newRun(facts)
	defer run.release()
	for _, r := range rule.reads {
		_ = catch(func() { // a let that fails has no value to show
			if value := run.spell(r); value != nil {
				readings = append(readings, Reading{r.name(), value})
			}
		})
	}
	return readings
}

// spell returns a read's value as JSON, or nil if it would add nothing to an explanation.
func (r *run) spell(read read) []byte {
	if read.let == nil {
		value := read.path.Type().AppendJSON(nil, read.path.Of(r.facts))
		if n := len(read.path); read.indirect && n > 1 && read.path[n-2].Type.Counts && string(value) == "0" {
			return nil
		}
		return value
	}
	switch value := r.let(read.let).(type) {
	case types.Double:
		if math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
			return nil
		}
		return jsontext.AppendFloat(nil, float64(value), 64)
	case types.Bool, types.Int:
		return []byte(types.Format(value))
	case types.String:
		if !read.let.expression.reads.private() {
			return schema.AppendString(nil, string(value))
		}
	}
	return nil
}

// explainError words the failure of a rule. Neither language says which value
// was null, so the unknown ones among those that the rule reads are named.
func (r *run) explainError(rule *Rule, err error) string {
	cause := err.Error()
	if !strings.Contains(cause, "no such overload") && !strings.Contains(cause, "null") {
		return cause
	}
	var unknown []string
	for _, path := range rule.Paths() {
		unknown = appendNulls(unknown, path, path.Of(r.facts))
	}
	if len(unknown) == 0 {
		return cause
	}
	return strings.Join(unknown, " or ") + " is unknown (null); test it against null before using it"
}

func appendNulls(names []string, path schema.Path, v reflect.Value) []string {
	if path.Type().Nullable && v.IsNil() && !slices.Contains(names, path.String()) {
		return append(names, path.String())
	}
	for _, f := range path.Type().Fields {
		names = appendNulls(names, append(slices.Clip(path), f), f.Of(v))
	}
	return names
}
