package hook

import (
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

// readingsFolder lies in Claude Code's own, so that each account has its own readings.
func readingsFolder() string {
	if home := harnessHome("CLAUDE_CONFIG_DIR", ".claude"); home != "" {
		return filepath.Join(home, "signalbox-quota")
	}
	return ""
}

// StatusLine keeps the quota that Claude Code gives its status-line command,
// since hooks don't get it. It returns the line to show.
func StatusLine(in io.Reader, now int64) (string, error) {
	var status struct {
		Session string `json:"session_id"`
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
	r := reading{status.Limits.Short, status.Limits.Weekly, time.Unix(now, 0)}
	var parts []string
	if left := r.Short.remaining(now); left != nil {
		parts = append(parts, fmt.Sprintf("5h: %.0f%% left", *left))
	}
	if left := r.Weekly.remaining(now); left != nil {
		parts = append(parts, fmt.Sprintf("week: %.0f%% left", *left))
	}
	if parts == nil {
		return "quota unknown", nil
	}
	return strings.Join(parts, ", "), keep(status.Session, keptReading{r, status.Cost.Waited})
}

// keep saves a conversation's reading, unless it is the last one over again.
// Claude Code redraws its status line with no new reply too, and that must not make an old reading look fresh.
func keep(session string, k keptReading) error {
	folder := readingsFolder()
	if folder == "" {
		return errors.New("there is no home folder to keep the quota in; set CLAUDE_CONFIG_DIR")
	}
	path := filepath.Join(folder, fmt.Sprintf("%.8x.json", sha256.Sum256([]byte(session))))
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
func keptQuota(*Event) (newest reading) {
	files := newestFirst("*.json", readingsFolder())
	for _, f := range files[:min(len(files), otherConversations)] {
		if r := readKept(f.path).Reading; r.ObservedAt.After(newest.ObservedAt) {
			newest = r
		}
	}
	return newest
}
