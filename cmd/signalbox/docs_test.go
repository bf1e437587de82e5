package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestDocs follows each page as a reader would, in a folder that holds docs/ and
// policies/. A `console` block is run, and must print what it shows, where "…"
// stands for anything. A block marked `file=NAME` is saved under that name.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("the pages' commands need bash")
	}
	blocks, ran := regexp.MustCompile("(?ms)^```(console|\\w+ file=\\S+)\n(.*?)^```$"), 0
	for _, page := range append(must(filepath.Glob("../../docs/*.md")), "../../README.md") {
		dir := t.TempDir()
		for _, folder := range []string{"docs", "policies"} {
			if err := os.CopyFS(filepath.Join(dir, folder), os.DirFS("../../"+folder)); err != nil {
				t.Fatal(err)
			}
		}
		for _, block := range blocks.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
			if _, name, ok := strings.Cut(block[1], "file="); ok {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(block[2]), 0o644); err != nil {
					t.Fatal(err)
				}
				continue
			}
			for _, step := range strings.Split("\n"+block[2], "\n$ ")[1:] {
				command, shown, _ := strings.Cut(step, "\n")
				cmd := exec.Command("bash", "-c", command)
				cmd.Dir, cmd.Env = dir, append(os.Environ(), "CLONE="+must(filepath.Abs("../..")))
				if strings.Contains(command, "signalbox hook") || strings.Contains(command, "signalbox estimate") { // they read the harnesses' files
					cmd.Env = append(cmd.Env, "HOME="+t.TempDir(), "CODEX_HOME=", "CLAUDE_CONFIG_DIR=")
				}
				out, _ := cmd.CombinedOutput()
				pattern := "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(shown)), "…", ".*") + "$"
				ran++
				if !regexp.MustCompile(pattern).MatchString(strings.TrimSpace(string(out))) {
					t.Errorf("%s: $ %s\n%s\nbut the page shows:\n%s", page, command, out, shown)
				}
			}
		}
	}
	if ran < 10 {
		t.Errorf("only %d commands were found", ran)
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range append(must(filepath.Glob("../../docs/*.md")), "../../README.md") {
		for _, link := range regexp.MustCompile(`\]\(([^)#:]+)[)#]`).FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
