package history

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Folders returns where Claude Code, Codex and Gemini CLI keep this user's conversations. They may not exist.
func Folders() (folders []string) {
	under := func(variable, usual string, names ...string) {
		root := os.Getenv(variable)
		if home, err := os.UserHomeDir(); root == "" && err == nil {
			root = filepath.Join(home, usual)
		}
		for _, name := range names {
			if root != "" {
				folders = append(folders, filepath.Join(root, name))
			}
		}
	}
	under("CLAUDE_CONFIG_DIR", ".claude", "projects")
	under("CODEX_HOME", ".codex", "sessions", "archived_sessions")
	under("GEMINI_CLI_HOME", "", filepath.Join(".gemini", "tmp"))
	return folders
}

// unwanted matches what the harnesses keep beside their conversations. A search never opens these.
var unwanted = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(tool-results|(` +
		`\.credentials|auth|oauth_creds|mcp-oauth-tokens|mcp-auth|` + // credentials
		`sessions-index|logs|agent-.*\.meta)\.json)$`)
})

// A found is a file that may hold conversations.
type found struct {
	path string
	size int64
}

// A search lists files once each, however many paths and links lead to them.
type search struct {
	files   []found
	visited map[string]bool
	summary *Summary
}

// find returns the files from smallest to largest, with subagents' last. That puts a
// conversation before one that repeats it and goes on, even after copying has changed their dates.
func find(paths []string, summary *Summary) ([]found, error) {
	s := &search{visited: map[string]bool{}, summary: summary}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err == nil {
			err = s.add(path, info)
		}
		if err != nil {
			return nil, err
		}
	}
	child := func(f found) int {
		if strings.HasPrefix(filepath.Base(f.path), "agent-") {
			return 1
		}
		return 0
	}
	slices.SortFunc(s.files, func(a, b found) int {
		return cmp.Or(cmp.Compare(child(a), child(b)), cmp.Compare(a.size, b.size), cmp.Compare(a.path, b.path))
	})
	return s.files, nil
}

func (s *search) add(path string, info fs.FileInfo) error {
	if target, err := filepath.EvalSymlinks(path); err == nil { // a pipe has none
		target, _ = filepath.Abs(target)
		if s.visited[target] {
			return nil
		}
		s.visited[target] = true
	}
	if !info.IsDir() {
		s.files = append(s.files, found{path, info.Size()})
		return nil
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		s.addEntry(filepath.Join(path, entry.Name()), entry)
	}
	return err
}

func (s *search) addEntry(path string, entry fs.DirEntry) {
	name := strings.ToLower(entry.Name())
	wanted := strings.HasSuffix(name, ".json") || strings.Contains(name, ".jsonl")
	if unwanted().MatchString(name) || !wanted && entry.Type().IsRegular() {
		return
	}
	info, err := os.Stat(path)
	if err == nil && (info.IsDir() || wanted && info.Mode().IsRegular()) {
		err = s.add(path, info)
	}
	if err != nil && (wanted || entry.IsDir()) {
		s.summary.UnreadableFiles++
	}
}
