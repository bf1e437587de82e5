package run

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"signalbox/engine/internal/schema"
	"signalbox/rules"
)

// These messages read the same whether the rule is in CEL or in Rego.

// ErrLocalZone is the fault of asking for the machine's own time zone.
const ErrLocalZone Fault = "the Local zone differs between machines; name one, such as Europe/Berlin"

// IsLocalZone reports whether a name stands for that zone.
func IsLocalZone(name string) bool { return name == "Local" || name == "localtime" }

// The names of the objects whose fields a pack declares.
const (
	ParamsType  = "Params"
	TablesType  = "Tables"
	ContextType = "Context"
)

// PartOf returns the part of a pack that each field of an object is, or "".
func PartOf(object *schema.Type) rules.Part {
	switch object.Name {
	case ParamsType:
		return rules.ParamPart
	case TablesType:
		return rules.TablePart
	case ContextType:
		return rules.ContextPart
	case "lists":
		return rules.ListPart
	case "signals":
		return rules.SignalPart
	}
	return ""
}

// UnknownField is the message for a field that an object lacks.
func UnknownField(pack *rules.Pack, object *schema.Type, name string) string {
	part := PartOf(object)
	if part == "" {
		return fmt.Sprintf("unknown field %q%s", name, rules.DidYouMean(name, object.Names()))
	}
	noun := strings.NewReplacer(string(rules.ListPart), "word list", string(rules.ContextPart), "context fact").Replace(string(part))
	return fmt.Sprintf("unknown %s %q%s", noun, name, cmp.Or(pack.RetiredHint(part, name), rules.DidYouMean(name, object.Names())))
}

// UnknownVariable is the message for a name that is neither a variable of a point nor one of its lets.
func UnknownVariable(pack *rules.Pack, point, name string, variables, lets []string) string {
	hint := cmp.Or(pack.RetiredHint(rules.LetPart, name), rules.DidYouMean(name, slices.Concat(variables, lets)), "; it has "+strings.Join(variables, ", "))
	if name == Context || name == Tables {
		hint = "; pack.yaml declares none under " + name
	}
	return fmt.Sprintf("%s has no variable %q%s", point, name, hint)
}
