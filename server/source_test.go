package server

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"signalbox/rules"
)

const manifest = "{format: 1, name: t, revision: r, extends: none, files: [a.yaml]}"

// version is a rule file that holds every request with the reason V and its number.
func version(n int) string {
	return fmt.Sprintf("point: routing.holds\nrules: [{id: v, then: V%d}]\n", n)
}

func writePack(t *testing.T, dir string, n int) {
	check(t, os.MkdirAll(dir, 0o755), write(dir, "pack.yaml", manifest), write(dir, "a.yaml", version(n)),
		write(dir, "a_test.yaml", "tests: [{name: held, expect: {decision: HOLD}}]"))
}

func watch(t *testing.T, dir, pin string) (*Server, *transcript) {
	s, log := newServer(Config{Pack: must(Open(dir, pin))})
	go s.Pack.Watch(t.Context(), s.Logger)
	return s, log
}

func serves(t *testing.T, s *Server, n int) {
	t.Helper()
	eventually(t, fmt.Sprint("version ", n), func() bool {
		return strings.Contains(ask(s, evaluatePath, request).Body.String(), fmt.Sprintf(`"V%d"`, n)) && s.Pack.Status().LastReloadError == nil
	})
}

func refuses(t *testing.T, s *Server, why string) {
	t.Helper()
	eventually(t, why, func() bool { return strings.Contains(ask(s, "/v1/status", "").Body.String(), why) })
	expect(t, ask(s, evaluatePath, request), 200, `"V1"`)
}

func TestReloadSurvivesEachWayOfSaving(t *testing.T) {
	for name, save := range map[string]func(t *testing.T, s *Server, dir string){
		"in place": func(t *testing.T, s *Server, dir string) {
			check(t, write(dir, "a.yaml", ""))
			refuses(t, s, "the file is empty")
			check(t, write(dir, "a.yaml", version(2)))
		},
		"vim": func(t *testing.T, _ *Server, dir string) {
			a := filepath.Join(dir, "a.yaml")
			check(t, write(dir, ".a.yaml.swp", "\x00"), write(dir, "4913", ""), os.Rename(a, a+"~"), write(dir, "a.yaml", version(2)))
		},
		"delete and restore": func(t *testing.T, s *Server, dir string) {
			check(t, os.RemoveAll(dir))
			refuses(t, s, "reading the pack")
			writePack(t, dir, 1)
			serves(t, s, 1)
			writePack(t, dir, 2)
		},
		"failing tests": func(t *testing.T, s *Server, dir string) {
			check(t, write(dir, "a.yaml", "{point: routing.holds, rules: [{id: v, when: now < 0, then: X}]}"))
			refuses(t, s, "want HOLD, got RECOMMEND")
			expect(t, ask(s, "/metrics", ""), 200, `signalbox_reload_failing{pack="active"} 1`)
			check(t, write(dir, "a.yaml", version(2)))
		},
		"no rules": func(t *testing.T, s *Server, dir string) {
			check(t, write(dir, "a.yaml", "point: routing.holds"), os.Remove(filepath.Join(dir, "a_test.yaml")))
			refuses(t, s, "the pack has no rules")
			check(t, write(dir, "a.yaml", version(2)))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(t.TempDir(), "pack")
			writePack(t, dir, 1)
			s, _ := watch(t, dir, "")
			save(t, s, dir)
			serves(t, s, 2)
		})
	}
}

func TestReloadFollowsAConfigMap(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	publish := func(n int) {
		writePack(t, filepath.Join(dir, fmt.Sprint("..2027_", n)), n)
		check(t, os.Symlink(fmt.Sprint("..2027_", n), filepath.Join(dir, "..data_tmp")), os.Rename(filepath.Join(dir, "..data_tmp"), filepath.Join(dir, "..data")),
			os.RemoveAll(filepath.Join(dir, fmt.Sprint("..2027_", n-1))))
	}
	publish(1)
	for _, name := range []string{"pack.yaml", "a.yaml", "a_test.yaml"} {
		check(t, os.Symlink(filepath.Join("..data", name), filepath.Join(dir, name)))
	}
	s, _ := watch(t, dir, "")
	for n := 2; n <= 3; n++ {
		publish(n)
		serves(t, s, n)
	}
}

func TestAPinHoldsAcrossReloads(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writePack(t, dir, 1)
	s, log := watch(t, dir, must(rules.Read(dir)).Digest())
	writePack(t, dir, 2)
	refuses(t, s, "not the one that is pinned")
	eventually(t, "it is logged", func() bool { return strings.Contains(log.String(), "reload failed") })
}

func TestReloadsUnderLoad(t *testing.T) {
	dir := t.TempDir()
	writePack(t, dir, 0)
	s, _ := watch(t, dir, "")
	listener, files := listen(t, s, time.Minute), must(rules.Read(dir))
	const reloads = 200
	reasons := map[string]string{} // by digest
	for n := range reloads + 1 {
		reasons[files.With(rules.NewFile("a.yaml", []byte(version(n)))).Digest()] = fmt.Sprintf(`"reasons":["V%d"]`, n)
	}

	var clients sync.WaitGroup
	var done atomic.Bool
	var seen sync.Map
	defer clients.Wait()
	defer done.Store(true)
	for range 4 {
		clients.Go(func() {
			for !done.Load() {
				a := fetch(listener.Client(), listener.URL+evaluatePath, request)
				if seen.Store(a.digest, true); a.status != 200 || reasons[a.digest] == "" || !strings.Contains(a.body, reasons[a.digest]) {
					t.Errorf("%+v", a)
					return
				}
			}
		})
	}
	broken := []string{"", "point: [", "{point: routing.holds, rules: [{id: v, when: tsk, then: X}]}", "{point: routing.holds, rules: [{id: v, when: now < 0, then: X}]}"}
	for n := 1; n <= reloads; n++ {
		text, good, failures := version(n), n%3 != 0, s.Pack.failed.Load()
		if !good {
			text = broken[n%len(broken)]
		}
		check(t, write(dir, "a.yaml", text))
		s.Pack.Reload()
		eventually(t, fmt.Sprint("reload ", n), func() bool {
			_, served := seen.Load(files.With(rules.NewFile("a.yaml", []byte(text))).Digest())
			return good && served || !good && s.Pack.failed.Load() > failures
		})
	}
	eventually(t, "each good reload is counted", func() bool {
		return strings.Contains(ask(s, "/metrics", "").Body.String(), `signalbox_reloads_total{pack="active",result="loaded"} 134`)
	})
}
