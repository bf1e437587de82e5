package main

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// TestTheWorkflowInTheDocs runs its steps on a pull request that adds the first packs, and serves what it publishes.
func TestTheWorkflowInTheDocs(t *testing.T) {
	for _, tool := range []string{"bash", "git", "curl", "z3"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip("the workflow needs", tool)
		}
	}
	var workflow struct {
		Jobs map[string]struct{ Steps []struct{ Run string } }
	}
	text := regexp.MustCompile("(?s)```yaml\n(name: rules.*?)```").FindSubmatch(must(os.ReadFile("../../docs/publishing.md")))[1]
	if err := yaml.Unmarshal(text, &workflow); err != nil {
		t.Fatal(err)
	}
	top, site := t.TempDir(), t.TempDir()
	files := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if name := filepath.Join(site, filepath.Base(r.URL.Path)); r.Method == http.MethodPut {
			saveFile(t, name, string(must(io.ReadAll(r.Body))))
		} else {
			http.ServeFile(w, r, name)
		}
	}))
	defer files.Close()
	key, public := saveKeys(t, top)
	repository, summary := filepath.Join(top, "repository"), filepath.Join(top, "summary")
	for _, folder := range []string{"org", "teams/payments", "teams/search"} {
		name, parent := filepath.Base(folder), map[bool]string{true: "default", false: "../../org"}[folder == "org"]
		saveFile(t, filepath.Join(repository, folder, "pack.yaml"), "{format: 1, name: "+name+", revision: r, extends: "+parent+", files: [a.yaml]}")
		saveFile(t, filepath.Join(repository, folder, "a.yaml"), holdsFile(strings.ToUpper(name)))
		saveFile(t, filepath.Join(repository, folder, "a_test.yaml"), "tests: [{name: held, expect: {fired: ["+name+"]}}]")
	}
	run := func(script string) error {
		cmd := exec.Command("bash", "-eo", "pipefail", "-c", script)
		cmd.Dir, cmd.Env = repository, []string{
			"PATH=" + os.Getenv("PATH"), "HOME=" + top, "GITHUB_BASE_REF=main", "GITHUB_STEP_SUMMARY=" + summary, "GITHUB_SHA=4f2a9c1", "GITHUB_ACTOR=ci",
			"KEY=" + string(must(os.ReadFile(key))), "UPLOAD_URL=" + files.URL,
		}
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%s\n%w: %s", script, err, out)
		}
		return nil
	}
	runJob := func(name string) (err error) {
		for _, step := range workflow.Jobs[name].Steps {
			if err == nil && !strings.Contains(step.Run, "apt-get") { // INSTALL is unset, so that step does nothing either
				err = run(step.Run)
			}
		}
		return err
	}
	const merge = "git -c user.name=ci -c user.email=ci@example.com commit -q --allow-empty -m merge && git update-ref refs/remotes/origin/main HEAD"
	if err := cmp.Or(run("git init -q && "+merge), runJob("review"), runJob("publish")); err != nil {
		t.Fatal(err)
	}
	if report := string(must(os.ReadFile(summary))); !strings.Contains(report, "payments") || !strings.Contains(report, "HOLD") {
		t.Error(report)
	}
	s := startService(t, "--trust", public, "--baseline", files.URL+"/org.tar.gz",
		"--pack", "payments="+files.URL+"/payments.tar.gz", "--pack", "search="+files.URL+"/search.tar.gz")
	s.evaluate("/v1", "").expect(t, 200, "ORG")
	s.evaluate("/v1/packs/payments", "").expect(t, 200, "PAYMENTS")
	s.evaluate("/v1/packs/search", "").expect(t, 200, "SEARCH")

	// Later pull requests may change nothing, and may not loosen a hold.
	if err := cmp.Or(run("git worktree remove ../before && git add org teams && "+merge), runJob("review"), run("git worktree remove ../before")); err != nil {
		t.Fatal(err)
	}
	saveFile(t, filepath.Join(repository, "org/a.yaml"), strings.Replace(holdsFile("ORG"), "now > 0", "task.depth == 0", 1))
	if err := runJob("review"); err == nil || !strings.Contains(err.Error(), "signalbox diff") {
		t.Error("a change that loosens a hold:", err)
	}
}
