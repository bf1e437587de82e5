package source

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"signalbox/rules"
)

func TestReloadSurvivesEachWayOfSaving(t *testing.T) {
	for name, save := range map[string]func(t *testing.T, s *Source, dir string){
		"in place": func(t *testing.T, s *Source, dir string) {
			check(t, write(dir, "a.yaml", ""))
			refuses(t, s, "the file is empty")
			check(t, write(dir, "a.yaml", holds("V2")))
		},
		"vim": func(t *testing.T, _ *Source, dir string) {
			a := filepath.Join(dir, "a.yaml")
			check(t, write(dir, ".a.yaml.swp", "\x00"), write(dir, "4913", ""), os.Rename(a, a+"~"), write(dir, "a.yaml", holds("V2")))
		},
		"with the old size and time": func(t *testing.T, _ *Source, dir string) {
			if runtime.GOOS == "windows" {
				t.Skip("Windows keeps no time of change")
			}
			a := filepath.Join(dir, "a.yaml")
			modified := must(os.Stat(a)).ModTime()
			check(t, write(dir, "a.yaml", holds("V2")), os.Chtimes(a, modified, modified))
		},
		"delete and restore": func(t *testing.T, s *Source, dir string) {
			check(t, os.RemoveAll(dir))
			refuses(t, s, "reading the pack")
			writePack(t, dir, "V1")
			serves(t, s, "V1")
			writePack(t, dir, "V2")
		},
		"failing tests": func(t *testing.T, s *Source, dir string) {
			check(t, write(dir, "a.yaml", "{point: routing.holds, rules: [{id: v, when: now < 0, then: X}]}"))
			refuses(t, s, "want HOLD, got RECOMMEND")
			check(t, write(dir, "a.yaml", holds("V2")))
		},
		"no rules": func(t *testing.T, s *Source, dir string) {
			check(t, write(dir, "a.yaml", "point: routing.holds"), os.Remove(filepath.Join(dir, "a_test.yaml")))
			refuses(t, s, "the pack has no rules")
			writePack(t, dir, "V2")
		},
		"a table that comes last": func(t *testing.T, s *Source, dir string) {
			check(t, write(dir, "pack.yaml", manifest[:len(manifest)-1]+", tables: {ids: data/ids.json}}"),
				write(dir, "a.yaml", "{point: routing.holds, rules: [{id: v, when: '\"a\" in tables.ids', then: V2}]}"))
			refuses(t, s, "ids.json")
			check(t, write(dir, "data/ids.json", `["b"]`))
			refuses(t, s, "want HOLD")
			check(t, write(dir, "data/ids.json", `["a"]`))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := writePack(t, filepath.Join(t.TempDir(), "pack"), "V1")
			s := load(t, dir, Options{})
			save(t, s, dir)
			serves(t, s, "V2")
		})
	}
}

func TestHalfAPackNeverGoesLive(t *testing.T) {
	t.Parallel()
	dir := writePack(t, t.TempDir(), "A", "B")
	s := load(t, dir, Options{})

	check(t, write(dir, "a.yaml", holds("A2")))
	waits(t, s, "b")
	check(t, write(dir, "a.yaml", holds("A2", "B")))
	serves(t, s, "A2 B")

	// A rule is moved to another file.
	check(t, write(dir, "a.yaml", holds("A2")))
	waits(t, s, "b")
	check(t, write(dir, "b.yaml", holds("B")), write(dir, "pack.yaml", manifest[:len(manifest)-2]+", b.yaml]}"))
	serves(t, s, "A2 B")

	check(t, os.Remove(filepath.Join(dir, "a_test.yaml")))
	waits(t, s, "a_test.yaml")
}

func TestADropGoesLiveOnceTheWritingIsOver(t *testing.T) {
	t.Parallel()
	dir := writePack(t, t.TempDir(), "A", "B", "C", "D")
	s := load(t, dir, Options{})
	check(t, write(dir, "a.yaml", holds("A", "B", "C")))
	waits(t, s, "d")

	// More writing starts the wait again, even if it comes as the time is up.
	s.candidate.due = time.Now()
	check(t, write(dir, "a.yaml", holds("A", "B")))
	waits(t, s, "c")
	s.candidate.due = time.Now()
	serves(t, s, "A B")

	check(t, write(dir, "a.yaml", holds("A")))
	waits(t, s, "b")
	go s.Watch(t.Context(), slog.New(slog.DiscardHandler))
	s.Reload()
	for deadline := time.Now().Add(dropDelay / 2); reasons(s) != "A"; tick() {
		if time.Now().After(deadline) {
			t.Fatal("SIGHUP didn't end the wait")
		}
	}
}

func TestOnlyAFolderThatIsSwappedWholeNeedsNoWait(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither times of change nor links for all")
	}
	for name, c := range map[string]struct {
		complete bool
		replace  func(t *testing.T, s *Source, dir, next string)
	}{
		"renamed": {true, func(t *testing.T, _ *Source, dir, next string) {
			check(t, os.Rename(dir, dir+".old"), os.Rename(next, dir))
		}},
		"removed, and renamed later": {true, func(t *testing.T, s *Source, dir, next string) {
			check(t, os.RemoveAll(dir))
			refuses(t, s, "reading the pack")
			check(t, os.Rename(next, dir))
		}},
		"its parent renamed": {true, func(t *testing.T, _ *Source, dir, next string) {
			check(t, os.Rename(filepath.Dir(dir), filepath.Dir(dir)+".old"), os.Rename(filepath.Dir(next), filepath.Dir(dir)))
		}},
		"linked": {true, func(t *testing.T, _ *Source, dir, next string) {
			check(t, os.Rename(dir, dir+".old"), os.Symlink(next, dir))
		}},
		"moved away, and copied": {false, func(t *testing.T, _ *Source, dir, next string) {
			check(t, os.Rename(dir, dir+".old"), os.CopyFS(dir, os.DirFS(next)))
			tick()
			check(t, write(dir, ".b.yaml.part", ""))
		}},
		"removed, and copied": {false, func(t *testing.T, _ *Source, dir, next string) {
			check(t, os.RemoveAll(dir), os.CopyFS(dir, os.DirFS(next)))
		}},
		"renamed, and then edited": {false, func(t *testing.T, _ *Source, dir, next string) {
			check(t, os.Rename(dir, dir+".old"), os.Rename(next, dir), write(dir, "a.yaml", holds("A")))
		}},
		"one file renamed": {false, func(t *testing.T, _ *Source, dir, next string) {
			check(t, os.Rename(filepath.Join(next, "a.yaml"), filepath.Join(dir, "a.yaml")))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			top := t.TempDir()
			dir := writePack(t, filepath.Join(top, "live", "pack"), "A", "B")
			s := load(t, dir, Options{})
			next := writePack(t, filepath.Join(top, "next", "pack"), "A")
			tick()
			c.replace(t, s, dir, next)
			if c.complete {
				serves(t, s, "A")
			} else {
				waits(t, s, "b")
			}
		})
	}
}

func TestReloadFollowsAConfigMap(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	publish := func(n int, reasons ...string) {
		writePack(t, filepath.Join(dir, fmt.Sprint("..2027_", n)), reasons...)
		check(t, os.Symlink(fmt.Sprint("..2027_", n), filepath.Join(dir, "..data_tmp")), os.Rename(filepath.Join(dir, "..data_tmp"), filepath.Join(dir, "..data")),
			os.RemoveAll(filepath.Join(dir, fmt.Sprint("..2027_", n-1))))
	}
	publish(1, "A")
	for _, name := range []string{"pack.yaml", "a.yaml", "a_test.yaml"} {
		check(t, os.Symlink(filepath.Join("..data", name), filepath.Join(dir, name)))
	}
	s := load(t, dir, Options{})
	publish(2, "A", "B")
	serves(t, s, "A B")
	publish(3, "B")
	serves(t, s, "B")
}

func TestFilesThatAreStillAreNotRead(t *testing.T) {
	t.Parallel()
	dir := writePack(t, t.TempDir(), "A")
	check(t, write(dir, "results.json", ""))
	s := load(t, dir, Options{})
	for n := range 3 {
		check(t, write(dir, "results.json", fmt.Sprint(n)), write(dir, "decisions.jsonl", fmt.Sprint(n)))
		if r, busy := s.snapshot(t.Context(), false); r != nil || busy {
			t.Fatal("files that are no part of the pack caused a reading")
		}
		tick()
	}
}

func TestAPinHoldsAcrossReloads(t *testing.T) {
	t.Parallel()
	dir := writePack(t, t.TempDir(), "V1")
	s := load(t, dir, Options{Digest: digestOf(dir)})
	writePack(t, dir, "V2")
	refuses(t, s, "not the one that is pinned")
	if _, failed := s.Reloads(); failed != 1 {
		t.Errorf("one change failed %d times", failed)
	}
}

func TestADropInALowerLayerWaitsThoughThePackWasBroken(t *testing.T) {
	t.Parallel()
	top := t.TempDir()
	org, team := writePack(t, filepath.Join(top, "org"), "A", "B"), extend(t, top, "../org")
	s := load(t, team, Options{})
	check(t, write(team, "pack.yaml", "extends: ["))
	refuses(t, s, "pack.yaml")
	writePack(t, org, "A")
	mended := extend(t, t.TempDir(), "../org")
	tick()
	check(t, os.Rename(team, team+".old"), os.Rename(mended, team))
	waits(t, s, "b")
}

func TestALayerWhoseTestsFailReachesNoPack(t *testing.T) {
	t.Parallel()
	top := t.TempDir()
	org := writePack(t, filepath.Join(top, "org"), "A")
	s := load(t, extend(t, top, "../org"), Options{})
	check(t, write(org, "a.yaml", "{point: routing.holds, rules: [{id: a, when: now < 0, then: A}]}"))
	refuses(t, s, "want HOLD, got RECOMMEND")
}

func TestAPackThatCannotBeKeptWaits(t *testing.T) {
	t.Parallel()
	dir := writePack(t, t.TempDir(), "V1")
	var failure error
	s := load(t, dir, Options{BeforeServing: func(*rules.Pack, map[string]string) error { return failure }})
	failure = errors.New("no space left")
	writePack(t, dir, "V2")
	refuses(t, s, "no space left")
	failure, s.candidate.due = nil, time.Now()
	serves(t, s, "V2")
}
