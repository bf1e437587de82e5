// Package hook speaks to the harnesses that ask before they launch a subagent.
// It turns a harness's event into the facts of a launch, with the quota that the
// harness has written to disk, and turns an answer into that harness's dialect.
package hook

import (
	"slices"
	"strings"

	"signalbox/engine/launch"
)

// A Harness is a program that runs agents, and the dialect of its hooks.
type Harness struct {
	Name string
	// ConfigFile is where its configuration goes, for every project of a user.
	ConfigFile string

	event    string                 // the one that comes before a tool runs
	launches func(tool string) bool // whether a tool starts a subagent
	describe func(*Event) launch.Launch
	quota    func(*Event) reading // nil if the harness gives none
	deny     func(reason string) reply
	config   func(commands) ([]byte, error)
}

var harnesses = []*Harness{codex, claudeCode, gemini, openCode}

// Names returns the names of the harnesses.
func Names() (names []string) {
	for _, h := range harnesses {
		names = append(names, h.Name)
	}
	return names
}

// Named returns the harness of a name, or nil.
func Named(name string) *Harness {
	if i := slices.Index(Names(), name); i >= 0 {
		return harnesses[i]
	}
	return nil
}

// Facts gathers what can be known of a launch. The clock is read last, so that
// a reading which the harness writes meanwhile doesn't seem to come from the future.
func (h *Harness) Facts(e *Event, clock func() int64) *launch.Facts {
	facts := &launch.Facts{Launch: h.describe(e)}
	facts.Launch.Harness = h.Name
	var last reading
	if h.quota != nil {
		last = h.quota(e)
	}
	facts.Now = clock()
	facts.Quota = last.at(facts.Now)
	return facts
}

// firstKnown returns the first text that is not blank, or nil.
func firstKnown(texts ...string) *string {
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			return &text
		}
	}
	return nil
}
