package quality_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/rules"
)

// eachReleasedDefault runs a test with the path of the default pack of each release.
func eachReleasedDefault(t *testing.T, test func(t *testing.T, releasedDefault string)) {
	t.Helper()
	for release, path := range map[string]string{
		"38f78f9": "../testdata/released/38f78f9/packs/default",
		"4dbb7a1": must(filepath.Glob("../testdata/released/4dbb7a1/logs/signalbox-packs/02aa27f9*.tar.gz"))[0],
	} {
		t.Run(release, func(t *testing.T) { test(t, path) })
	}
}

// team loads a pack of one file, with more for its manifest.
func team(t *testing.T, extends, manifest, name, text string) (*engine.Engine, error) {
	t.Helper()
	dir := t.TempDir()
	manifest = fmt.Sprintf("{format: 1, name: team, revision: r, extends: %q, files: [%s], %s}", extends, name, manifest)
	must(0, os.WriteFile(filepath.Join(dir, "pack.yaml"), []byte(manifest), 0o644))
	must(0, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	return engine.Load(dir)
}

func TestAPackMayStillChangeWhatTheReleasedDefaultHad(t *testing.T) {
	eachReleasedDefault(t, mayStillChange)
}

func mayStillChange(t *testing.T, releasedDefault string) {
	released := must(engine.Load(releasedDefault)).Pack()
	var ids, lists []string
	replacements := map[string][]string{}
	for _, r := range released.Rules {
		if r.Implied() {
			continue
		}
		ids = append(ids, r.ID)
		if r.Add.Value != "" {
			replacements[r.Point] = append(replacements[r.Point], fmt.Sprintf("{id: %s, replaces: true, when: latest.length > 9, add: '0.1'}", r.ID))
		}
	}
	for _, list := range released.ReadWords().Lists {
		lists = append(lists, list.Name.Value+": {match: [zork]}")
	}
	if _, err := team(t, "default", "disable: ["+strings.Join(ids, ", ")+"]", "a.words.yaml", "lists: {"+strings.Join(lists, ", ")+"}"); err != nil {
		t.Errorf("disabling each rule and adding to each list: %v", err)
	}
	for point, some := range replacements {
		if _, err := team(t, "default", "", "a.yaml", fmt.Sprintf("{point: %s, rules: [%s]}", point, strings.Join(some, ", "))); err != nil {
			t.Errorf("replacing each rule of %s: %v", point, err)
		}
	}
}

func TestAPackThatReadsWhatIsRetiredIsToldTheUpgradeStep(t *testing.T) {
	eachReleasedDefault(t, isToldTheUpgradeStep)
}

func isToldTheUpgradeStep(t *testing.T, releasedDefault string) {
	released := must(engine.Load(releasedDefault)).Pack()
	reads := map[string][]string{} // by point
	for _, let := range released.OwnLets {
		reads[let.Point] = append(reads[let.Point], let.Name.Value)
	}
	for _, list := range released.ReadWords().Lists {
		reads["branch.group"] = append(reads["branch.group"], "latest.words."+list.Name.Value)
	}
	for point, outcome := range map[string]string{
		"branch.competence": "add: '0.1'", "branch.difficulty": "add: '0.1'", "branch.category": "then: a", "branch.group": "then: primary",
	} {
		var written []string
		for i, name := range reads[point] {
			written = append(written, fmt.Sprintf(`- {id: r%d, when: 'string(%s) == latest.text', %s}`, i, name, outcome))
		}
		file := fmt.Sprintf("point: %s\nrules:\n%s", point, strings.Join(written, "\n"))
		_, err := team(t, "default", "", "a.yaml", file)
		var problems rules.Problems
		if err != nil && !errors.As(err, &problems) {
			t.Fatalf("%s: got %v, want problems or none", point, err)
		}
		for _, problem := range problems {
			if !strings.Contains(problem.Message, "extend a copy of the earlier default") {
				t.Errorf("%s: no upgrade step in: %s", point, problem.Message)
			}
		}
		if _, err := team(t, must(filepath.Abs(releasedDefault)), "", "a.yaml", file); err != nil {
			t.Errorf("%s, after the step: %v", point, err)
		}
	}
}
