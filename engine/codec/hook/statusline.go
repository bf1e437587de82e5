package hook

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"github.com/google/renameio/v2/maybe"

	"signalbox/engine/lines"
)

// A keptReading is the last reading that one conversation's status line got.
type keptReading struct {
	Reading reading `json:"reading"`
	// Waited is the conversation's time spent on the API, which grows with each reply.
	Waited float64 `json:"waited"`
}

// keepFor outlasts the longest window.
const keepFor = 8 * 24 * time.Hour

// readingsFolder lies in Claude Code's own. It is empty if that is unknown.
func readingsFolder() string {
	const name = "signalbox-quota"
	if folder := os.Getenv("CLAUDE_CONFIG_DIR"); folder != "" {
		return filepath.Join(folder, name)
	}
	if home, err := os.UserHomeDir(); err == nil {
		return filepath.Join(home, ".claude", name)
	}
	return ""
}

func keptPath(folder, session string) string {
	return filepath.Join(folder, fmt.Sprintf("%.8x.json", sha256.Sum256([]byte(session))))
}

// StatusLine keeps the quota that Claude Code gives its status-line command,
// since hooks don't get it. It returns the line to show.
func StatusLine(in io.Reader, now int64) (string, error) {
	var status struct {
		Session string `json:"session_id"`
		Tool    string `json:"tool_name"`
		Cost    struct {
			Waited float64 `json:"total_api_duration_ms"`
		} `json:"cost"`
		Limits struct {
			Short  window `json:"five_hour"`
			Weekly window `json:"seven_day"`
		} `json:"rate_limits"`
	}
	data, err := readInput(in)
	if err == nil {
		err = decode(data, &status)
	}
	if err != nil {
		return "", err
	}
	if status.Tool != "" {
		return "", fmt.Errorf("%w: --status-line judges no launch, and belongs under statusLine", ErrMiswired)
	}
	r := reading{status.Limits.Short, status.Limits.Weekly, time.Unix(now, 0)}
	var parts []string
	if left := r.Short.remaining(now); left != nil {
		parts = append(parts, fmt.Sprintf("5h: %.0f%% left", *left))
	}
	if left := r.Weekly.remaining(now); left != nil {
		parts = append(parts, fmt.Sprintf("week: %.0f%% left", *left))
	}
	if parts != nil || status.Cost.Waited > 0 { // a reply with no quota shows that the conversation has none
		err = keep(status.Session, keptReading{r, status.Cost.Waited})
	}
	return cmp.Or(strings.Join(parts, ", "), "quota unknown"), err
}

// keep saves a conversation's reading, unless it is the last one over again.
// Claude Code redraws its status line with no new reply too, and that must not make an old reading look fresh.
func keep(session string, k keptReading) error {
	folder := readingsFolder()
	if folder == "" {
		return errors.New("there is no home folder to keep the quota in; set CLAUDE_CONFIG_DIR")
	}
	path := keptPath(folder, session)
	last := readKept(path)
	last.Reading.ObservedAt = k.Reading.ObservedAt
	if reflect.DeepEqual(last, k) {
		return nil
	}
	for _, f := range newestFirst("*", folder) {
		if time.Since(f.ModTime()) > keepFor {
			_ = os.Remove(f.path) // the next reading tries again
		}
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	return maybe.WriteFile(path, lines.Encode(k), 0o600)
}

func readKept(path string) (k keptReading) {
	if !transcript(path).first(&k) {
		return keptReading{}
	}
	return k
}

// keptQuota returns the newest reading of any of the account's conversations.
// Claude Code names no account, so those whose weeks end together count as
// one. Until a conversation's first reply, any other's reading stands in.
func keptQuota(e *Event) reading {
	folder := readingsFolder()
	if folder == "" {
		return reading{}
	}
	own := readKept(keptPath(folder, e.Session)).Reading
	newest, files := own, newestFirst("*.json", folder)
	for _, f := range files[:min(len(files), otherConversations)] {
		other := readKept(f.path).Reading
		sameWeek := own.Weekly.ResetsAt != nil && reflect.DeepEqual(own.Weekly.ResetsAt, other.Weekly.ResetsAt)
		hasQuota := other.Short.Used != nil || other.Weekly.Used != nil
		if sameWeek || own.ObservedAt.IsZero() && hasQuota {
			newest = newest.orNewer(other)
		}
	}
	return newest
}
