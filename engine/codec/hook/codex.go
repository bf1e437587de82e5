package hook

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/launch"
)

var codex = &Harness{
	Name: "codex", ConfigFile: "~/.codex/hooks.json", event: "PreToolUse",
	launches: func(tool string) bool { // Codex puts the tool's namespace before its name
		return strings.HasSuffix(tool, "spawn_agent") && !strings.HasPrefix(tool, "mcp__")
	},
	describe: describeCodex, quota: codexQuota, deny: denyPermission,
	config: func(c commands) ([]byte, error) {
		return settings{Hooks: hooksAt("PreToolUse", ".*spawn_agent", handler{Command: c.hook, Timeout: timeoutSeconds, OnFailure: "block"})}.text()
	},
}

// inheritingRoles are Codex's own. A user's role may set a model, which the hook isn't told.
var inheritingRoles = []string{"", "default", "explorer", "worker"}

// taskName is the form that Codex takes. Other text there may be a prompt, and must stay out of the log.
var taskName = regexp.MustCompile(`^[a-z0-9_]+$`)

func describeCodex(e *Event) launch.Launch {
	l := launch.Launch{
		Agent: firstKnown(e.Input.AgentType, taskName.FindString(strings.TrimSpace(e.Input.TaskName))), Model: firstKnown(e.Input.Model),
		ParentModel: firstKnown(e.ParentModel), Effort: firstKnown(e.Input.Effort), Depth: e.leastDepth(),
	}
	if l.Model == nil && slices.Contains(inheritingRoles, e.Input.AgentType) {
		l.Model = l.ParentModel
	}
	if e.ParentID != "" {
		l.Depth = new(max(*l.Depth, codexSessionOf(transcript(e.Transcript)).depth+1))
	}
	return l
}

// A codexSession is what the first record of a transcript says.
type codexSession struct {
	account  codexAccount
	depth    int64 // 0 for the main agent
	ownStart int64 // records with a lower ordinal are copies of its parent's
}

// A codexAccount tells whose quota a conversation spends. The id is empty without a subscription.
type codexAccount struct{ provider, id string }

func codexSessionOf(t transcript) codexSession {
	var record struct {
		Payload struct {
			Provider string         `json:"model_provider"`
			Account  string         `json:"creator_account_id"`
			OwnStart int64          `json:"subagent_history_start_ordinal"`
			Source   jsontext.Value `json:"source"` // a word, or an object for a subagent
		} `json:"payload"`
	}
	var source struct {
		Subagent struct {
			Spawn struct {
				Depth int64 `json:"depth"`
			} `json:"thread_spawn"`
		} `json:"subagent"`
	}
	if t.first(&record) {
		_ = decode(record.Payload.Source, &source)
	}
	meta := record.Payload
	return codexSession{codexAccount{meta.Provider, meta.Account}, source.Subagent.Spawn.Depth, meta.OwnStart}
}

// recentDays is how many of the last days with any conversation are searched for one.
const recentDays = 7

// codexQuota returns the newest reading. A conversation has none until its
// first tool has run, so others of the same account are searched too.
func codexQuota(e *Event) reading {
	own := transcript(e.Transcript)
	session := codexSessionOf(own)
	newest := session.lastReading(own, ownReach)
	sessions := filepath.Join(e.Transcript, "../../../..") // it holds YEAR/MONTH/DAY/FILE
	if session.account.provider == "" || filepath.Base(sessions) != "sessions" {
		return newest
	}
	files := newestFirst("rollout-*.jsonl", lastFolders(sessions, 3, recentDays)...)
	for _, f := range files[:min(len(files), otherConversations)] {
		other := transcript(f.path)
		if s := codexSessionOf(other); other != own && s.account == session.account {
			newest = newest.orNewer(s.lastReading(other, otherReach))
		}
	}
	return newest
}

// lastFolders returns some folders at a depth under a root, from the last by name.
func lastFolders(root string, depth, most int) (folders []string) {
	if depth == 0 {
		return []string{root}
	}
	entries, _ := os.ReadDir(root)
	for _, entry := range slices.Backward(entries) {
		if entry.IsDir() && len(folders) < most {
			folders = append(folders, lastFolders(filepath.Join(root, entry.Name()), depth-1, most-len(folders))...)
		}
	}
	return folders
}

type codexRecord struct {
	Time    time.Time `json:"timestamp"`
	Ordinal int64     `json:"ordinal"`
	Type    string    `json:"type"`
	Payload struct {
		Type   string `json:"type"`
		Limits struct {
			ID        string       `json:"limit_id"`
			Primary   *codexWindow `json:"primary"`
			Secondary *codexWindow `json:"secondary"`
		} `json:"rate_limits"`
	} `json:"payload"`
}

type codexWindow struct {
	Used     *float64 `json:"used_percent"`
	Minutes  float64  `json:"window_minutes"`
	ResetsAt *float64 `json:"resets_at"`
}

// lastReading returns the conversation's last reading of the account's quota. Some models have limits of their own, under other ids.
func (s codexSession) lastReading(t transcript, reach int64) reading {
	for record := range lastRecords[codexRecord](t, `"used_percent"`, reach) {
		if record.Ordinal < s.ownStart { // a copy's time is not that of the reading
			break
		}
		limits := record.Payload.Limits
		if record.Type == "event_msg" && record.Payload.Type == "token_count" && (limits.ID == "" || limits.ID == "codex") {
			return readingOf(record.Time, limits.Primary, limits.Secondary)
		}
	}
	return reading{}
}

// readingOf tells the windows apart by their length, since a plan with only a
// weekly one has it first. If a window fits neither place, the whole quota is
// unknown: the window that was dropped might be the one that has run out.
func readingOf(at time.Time, windows ...*codexWindow) reading {
	const day = 24 * 60
	r := reading{ObservedAt: at}
	for _, w := range windows {
		switch {
		case w == nil:
		case w.Minutes > 0 && w.Minutes <= day && r.Short.Used == nil:
			r.Short = window{w.Used, w.ResetsAt}
		case w.Minutes > 6*day && w.Minutes < 8*day && r.Weekly.Used == nil:
			r.Weekly = window{w.Used, w.ResetsAt}
		default:
			return reading{ObservedAt: at}
		}
	}
	return r
}
