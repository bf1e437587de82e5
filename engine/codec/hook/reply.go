package hook

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"signalbox/engine"
	"signalbox/engine/contract"
	"signalbox/engine/launch"
	"signalbox/engine/lines"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// A reply is what a hook prints. It has no field that could allow a launch or change one.
type reply struct {
	PreToolUse *preToolUse `json:"hookSpecificOutput,omitzero"`
	Decision   string      `json:"decision,omitzero"`
	Reason     string      `json:"reason,omitzero"`
	Warning    string      `json:"systemMessage,omitzero"`
}

type preToolUse struct {
	Event    string `json:"hookEventName"`
	Decision string `json:"permissionDecision"`
	Reason   string `json:"permissionDecisionReason"`
}

func denyPermission(reason string) reply {
	return reply{PreToolUse: &preToolUse{"PreToolUse", "deny", reason}}
}

func denyPlainly(reason string) reply { return reply{Decision: "deny", Reason: reason} }

func (r reply) line() []byte {
	if r == (reply{}) {
		return nil
	}
	return append(lines.Encode(r), '\n')
}

// Answer returns what to print for a decision: a denial, a warning, both, or nothing.
func (h *Harness) Answer(d *engine.Decision) []byte {
	if cause := SetupFault(d); cause != "" {
		return h.Refusal(cause)
	}
	if d.Err != nil {
		return h.Refusal(routing.RuleError + ": " + d.Err.Error())
	}
	var reasons, warnings []string
	for firing := range d.Fired() {
		if firing.Warns {
			warnings = append(warnings, describe(firing))
		} else {
			reasons = append(reasons, describe(firing))
		}
	}
	var r reply
	if d.Outcome() != launch.Silent {
		r = h.deny("Signalbox denied this launch.\n" + strings.Join(reasons, "\n"))
	}
	if warnings != nil {
		r.Warning = "Signalbox will deny launches like this one.\n" + strings.Join(warnings, "\n")
	}
	return r.line()
}

// Refusal returns the denial of a launch that could not be judged.
func (h *Harness) Refusal(cause string) []byte {
	return h.deny("Signalbox could not check this launch, so it is denied. Tell the user why:\n" + cause).line()
}

// SetupFault says what would deny any launch that was asked as this one was. It is empty if nothing would.
func SetupFault(d *engine.Decision) string {
	reasons := d.Answer.(*launch.Result).Reasons
	switch {
	case d.Problems != nil:
		return routing.InvalidInput + ": " + d.Problems.Error()
	case slices.Contains(reasons, routing.PolicyUnresolved):
		return fmt.Sprintf("%s: the pack has no reviewed policy %q", routing.PolicyUnresolved, d.Request().Policy())
	case slices.Contains(reasons, launch.NoRule):
		return launch.NoRule + ": the pack has no rule to apply; give the hook --policy NAME, or --rules with a rule at " + launch.Point
	}
	return ""
}

// describe gives one line for a rule that fired, so that the agent can do otherwise, or knows whom to ask.
func describe(f contract.Firing) string {
	about := "rule " + f.Rule.ID
	if f.Rule.Owner != "" {
		about += ", owner " + f.Rule.Owner
	}
	if f.Warns {
		about += ", from " + f.Rule.EnforceFrom.Format(time.RFC3339)
	}
	why := strings.Fields(f.Rule.Description)
	if f.Err != nil {
		why = strings.Fields(f.Err.Error())
	}
	return rules.Printable(fmt.Sprintf("%s: %s)", f.Outcome, strings.Join(append(why, "("+about), " ")))
}
