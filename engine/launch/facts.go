// Package launch is the contract of a harness's hook: a subagent is about to
// start, and the answer is the reasons to deny it, if there are any. No answer
// admits a launch.
//
// It reads only what a hook can know. Package hook gathers that from each
// harness, and the rules of the point routing.launch judge it.
package launch

import "signalbox/engine/routing"

// Facts is what the rules of routing.launch read. A request fills Launch and
// Quota, the caller sets Now, and the engine works out the rest.
type Facts struct {
	Launch    Launch         `json:"launch" doc:"The subagent that is about to start."`
	Quota     Quota          `json:"quota" is:"nullable" doc:"The last reading of the account's quota."`
	Now       int64          `json:"now" range:"0 1e12" doc:"The time of the decision, in Unix seconds."`
	HasPolicy bool           `json:"hasPolicy" doc:"The hook was given --policy. If not, policy.name is null, and reading the rest of policy is a rule error."`
	Policy    routing.Policy `json:"policy" doc:"The reviewed policy that --policy names."`
}

// A Launch is a subagent that is about to start. A nil value is unknown.
type Launch struct {
	Harness     string  `json:"harness" oneof:"codex claude-code gemini opencode" doc:"The harness that asks."`
	Agent       *string `json:"agent" is:"text public" doc:"The subagent's type or name."`
	Model       *string `json:"model" is:"text public" doc:"The subagent's model, as asked for or inherited. It may be an alias."`
	ParentModel *string `json:"parentModel" is:"text public" doc:"The model of the agent that launches it."`
	Effort      *string `json:"effort" is:"text public" doc:"The reasoning effort that was asked for."`
	Depth       *int64  `json:"depth" range:"1 1e12" doc:"The subagent's depth: 1 if the main agent launches it."`
}

// Quota is a reading of an account's quota. A nil value is unknown.
type Quota struct {
	Short      *float64 `json:"short" range:"0 100" doc:"The percent that remains of the short window."`
	Weekly     *float64 `json:"weekly" range:"0 100" doc:"The percent that remains of the week."`
	ObservedAt *int64   `json:"observedAt" range:"0 1e12" doc:"When the harness saw these, in Unix seconds."`
}
