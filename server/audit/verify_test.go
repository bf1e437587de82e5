package audit_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"signalbox/rules"
	"signalbox/server/audit"
)

func verify(path string, heads ...string) *audit.Verdict {
	return must(audit.Verify(must(filepath.Glob(path+"*")), heads, &audit.PackStore{Logs: []string{path}}))
}

func readLines(name string) []string {
	return slices.Collect(strings.Lines(string(must(os.ReadFile(name)))))
}

func writeLines(name string, lines []string) {
	check(os.WriteFile(name, []byte(strings.Join(lines, "")), 0o600))
}

// rehash gives a line the hash that the documentation says it has.
func rehash(line string) (sealed, hash string) {
	hashed := line[:strings.LastIndex(line, `","hash":"`)]
	hash = fmt.Sprintf("%x", sha256.Sum256([]byte(hashed)))
	return hashed + `","hash":"` + hash + "\"}\n", hash
}

// rechain does what a careful forger would, from one line to the end.
func rechain(lines []string, from int) {
	prev := regexp.MustCompile(`"prev":"\w+"`)
	for i := from; i < len(lines); i++ {
		var hash string
		lines[i], hash = rehash(lines[i])
		if i+1 < len(lines) {
			lines[i+1] = prev.ReplaceAllString(lines[i+1], `"prev":"`+hash+`"`)
		}
	}
}

func TestTheChainOutlivesRotationAndRestart(t *testing.T) {
	path, o := logPath(t), audit.Options{MaxSize: 10_000}
	early := run(path, o, 12)
	run(path, o, 3)
	check(os.Rename(path, path+".3")) // while no service runs
	compress(path + ".3")
	log := write(open(path, o), 2)
	copyTruncate(path, ".2")
	write(log, 2)
	copyTruncate(path, ".1")
	check(log.Close())
	head := run(path, o, 1)
	v := verify(path, early, head)
	if v.FaultCount > 0 || v.Replayed != 20 || len(v.Chains) != 1 || v.Chains[0] != (audit.Chain{ID: v.Chains[0].ID, First: 1, Last: 20, Head: head, Vouched: 20}) {
		t.Errorf("%+v", v)
	}
}

func TestPrunedFilesAreNoFault(t *testing.T) {
	path := logPath(t)
	v := verify(path, run(path, audit.Options{MaxSize: 1, Keep: 2}, 10))
	if v.FaultCount > 0 || v.Chains[0].First != 8 {
		t.Errorf("%+v", v)
	}
}

func TestTwoWritersShareOneChain(t *testing.T) {
	path, o := logPath(t), audit.Options{MaxSize: 30_000}
	logs := []*audit.Writer{open(path, o), open(path, o)}
	var writers sync.WaitGroup
	for i := range 8 {
		writers.Go(func() { write(logs[i%2], 40) })
	}
	writers.Wait()
	check(errors.Join(logs[0].Close(), logs[1].Close()))
	if v := verify(path, logs[0].Head(), logs[1].Head()); v.FaultCount > 0 || v.Replayed != 320 || len(v.Chains) != 1 {
		t.Errorf("%+v", v)
	}
}

func TestATornLineIsNotTampering(t *testing.T) {
	for _, cut := range []int{1, 2, 70, 200, 1500} {
		path := logPath(t)
		head := run(path, audit.Options{}, 3)
		lines := readLines(path)
		next := strings.Replace(lines[2], `"seq":3`, `"seq":4`, 1)
		next, _ = rehash(regexp.MustCompile(`"prev":"\w+"`).ReplaceAllString(next, `"prev":"`+head+`"`))
		writeLines(path, append(lines, next[:len(next)-cut])) // as a crash in the middle of a write leaves it
		torn := min(cut-1, 1)                                 // a line that lacks only its end is whole
		if v := verify(path, head); v.FaultCount > 0 || v.Torn != torn {
			t.Errorf("%d bytes short, at the end: %+v", cut, v)
		}
		if v := verify(path, run(path, audit.Options{}, 2)); v.FaultCount > 0 || v.Torn != torn || v.Replayed != 6-torn {
			t.Errorf("%d bytes short, after a restart: %+v", cut, v)
		}
	}
}

func TestCountedLossesAreNotTampering(t *testing.T) {
	d, e, path := &disk{room: 10_000}, entry(), logPath(t)
	log := audit.Stream(d, audit.Options{})
	for range 10 {
		_ = log.Append(e).Wait() // the last few fail
	}
	d.enlarge()
	check(errors.Join(write(log, 1).Close(), os.WriteFile(path, d.data, 0o600)))
	store := &audit.PackStore{Extra: []*rules.Opened{{Pack: defaultEngine().Pack()}}}
	if v := must(audit.Verify([]string{path}, []string{log.Head()}, store)); v.FaultCount > 0 || v.Torn != 1 || v.Refused == 0 || v.Replayed+int(v.Refused) != 11 {
		t.Errorf("%+v", v)
	}
}

func TestFormat1IsUnchained(t *testing.T) {
	path := logPath(t)
	writeLines(path, readLines("testdata/format-1.jsonl"))
	if v := verify(path); v.Unchained != 10 || v.FaultCount != 1 || v.Faults[0].Kind != audit.Unchecked {
		t.Errorf("by itself: %+v", v)
	}
	head := run(path, audit.Options{}, 2)
	if v := verify(path, head); v.Unchained != 10 || v.Chained != 2 || v.FaultCount > 0 {
		t.Errorf("after an upgrade: %+v", v)
	}
	writeLines(path, readLines(path)[1:])
	if v := verify(path, head); v.FaultCount == 0 {
		t.Error("the chain doesn't cover the older lines of its file")
	}
}

func TestVerifyNamesTheFirstFault(t *testing.T) {
	path := logPath(t)
	head := run(path, audit.Options{}, 8)
	whole := readLines(path)
	hold := func(line string) string { return strings.ReplaceAll(line, "RECOMMEND", "HOLD") }
	for name, c := range map[string]struct {
		edit func(l []string) []string
		line int
		kind string
	}{
		"edited":          {func(l []string) []string { l[3] = hold(l[3]); return l }, 4, audit.Edited},
		"cut short":       {func(l []string) []string { l[3] = l[3][:900] + "\n"; return l }, 4, audit.Edited},
		"removed":         {func(l []string) []string { return slices.Delete(l, 3, 5) }, 4, audit.Removed},
		"first removed":   {func(l []string) []string { return l[1:] }, 1, audit.Removed},
		"last removed":    {func(l []string) []string { return l[:7] }, 0, audit.HeadFault},
		"repeated":        {func(l []string) []string { return slices.Insert(l, 5, l[1]) }, 6, audit.Added},
		"looks torn":      {func(l []string) []string { return slices.Insert(l, 5, l[1][:99]+"\n") }, 6, audit.Added},
		"format 1 put in": {func(l []string) []string { return append(l, readLines("testdata/format-1.jsonl")[0]) }, 9, audit.Added},
		"swapped":         {func(l []string) []string { l[2], l[3] = l[3], l[2]; return l }, 3, audit.Moved},
		"moved to front":  {func(l []string) []string { return append([]string{l[7]}, l[:7]...) }, 1, audit.Moved},
		"rehashed":        {func(l []string) []string { l[3], _ = rehash(strings.Replace(l[3], "id-", "ID-", 1)); return l }, 5, audit.Edited},
		"forged answer":   {func(l []string) []string { l[3] = hold(l[3]); rechain(l, 3); return l }, 4, audit.Answer},
		"forged whole":    {func(l []string) []string { l[3] = strings.Replace(l[3], "id-", "ID-", 1); rechain(l, 3); return l }, 0, audit.HeadFault},
	} {
		writeLines(path, c.edit(slices.Clone(whole)))
		if v := verify(path, head); v.FaultCount == 0 || v.FaultCount > 2 || v.Faults[0].Line != c.line || v.Faults[0].Kind != c.kind {
			t.Errorf("%s: %+v", name, v.Faults)
		}
	}
}

func TestLinesCutUnderARunningServiceLeaveAGap(t *testing.T) {
	path := logPath(t)
	log := write(open(path, audit.Options{}), 5)
	writeLines(path, readLines(path)[:3])
	check(write(log, 1).Close())
	if v := verify(path, log.Head()); v.FaultCount != 1 || v.Faults[0].Kind != audit.Removed {
		t.Errorf("%+v", v)
	}
}

func TestAMissingOrSwappedPackIsAFault(t *testing.T) {
	path := logPath(t)
	head := run(path, audit.Options{}, 3)
	kept := must(filepath.Glob(filepath.Join(filepath.Dir(path), audit.PacksFolder, "*")))
	if len(kept) != 1 || must((&audit.PackStore{Logs: []string{path}}).Find(defaultEngine().Digest())).Notes["commit"] != "abc123" {
		t.Fatalf("kept: %v", kept)
	}
	other := must(must(rules.Open("testdata/pack", rules.Demands{})).Pack.Bundle(nil))
	for _, spoil := range []func() error{func() error { return os.WriteFile(kept[0], other, 0o600) }, func() error { return os.Remove(kept[0]) }} {
		check(spoil())
		if v := verify(path, head); v.FaultCount != 1 || v.Faults[0].Kind != audit.PackFault || v.Replayed > 0 {
			t.Errorf("%+v", v)
		}
	}
}

func TestEachChainNeedsAHead(t *testing.T) {
	ours, theirs := logPath(t), logPath(t)
	heads := []string{run(ours, audit.Options{}, 2), run(theirs, audit.Options{}, 2)}
	writeLines(ours, slices.Concat(readLines(theirs), readLines(ours)))
	if one, both := verify(ours, heads[0]), verify(ours, heads...); one.FaultCount != 1 || both.FaultCount > 0 {
		t.Errorf("%+v, and with both heads %+v", one.Faults, both.Faults)
	}
}

func TestALogThatWasSavedOnWindowsVerifies(t *testing.T) {
	path := logPath(t)
	head := run(path, audit.Options{}, 3)
	check(os.WriteFile(path, append([]byte("\uFEFF"), bytes.ReplaceAll(must(os.ReadFile(path)), []byte("\n"), []byte("\r\n"))...), 0o600))
	if v := verify(path, head); v.FaultCount > 0 || v.Replayed != 3 {
		t.Errorf("%+v", v)
	}
}

func TestEveryRandomEditIsCaught(t *testing.T) {
	path, o := logPath(t), audit.Options{MaxSize: 12_000}
	run(path, o, 7)
	writeLines(path, append(readLines(path), `{"format":2,"id":"torn by a cra`))
	log := write(open(path, o), 9)
	log.AppendShadow("id-9", "", &audit.Shadow{Digest: "sha256:other"})
	check(write(log, 2).Close())
	names, store := files(path), &audit.PackStore{Logs: []string{path}}
	caught := func() bool {
		v, err := audit.Verify(names, []string{log.Head()}, store)
		return err != nil || v.FaultCount > 0
	}
	if caught() || len(names) < 3 {
		t.Fatalf("before any edit, in %d files: %+v", len(names), verify(path))
	}
	random, cases := rand.New(rand.NewPCG(1, 2)), 150
	if os.Getenv("CI") != "" {
		cases = 1000
	}
	for edits := 0; edits < cases; {
		name := names[random.IntN(len(names))]
		whole := readLines(name)
		edited, how := edit(random, slices.Clone(whole), readLines(names[random.IntN(len(names))]))
		if slices.Equal(edited, whole) {
			continue
		}
		edits++
		writeLines(name, edited)
		if !caught() {
			t.Errorf("edit %d was not caught: %s in %s", edits, how, filepath.Base(name))
		}
		writeLines(name, whole)
	}
}

// edit makes one random change to the lines of a file.
func edit(random *rand.Rand, l, elsewhere []string) (edited []string, how string) {
	i, j := random.IntN(len(l)), random.IntN(len(l))
	line, at, letter := l[i], random.IntN(len(l[i])-1), string(rune('!'+random.IntN(94)))
	ways := []string{"change", "insert", "delete", "cut", "join", "remove", "copy", "junk", "swap", "move", "rehash", "forge"}
	how = ways[random.IntN(len(ways))]
	switch how {
	case "change":
		l[i] = line[:at] + letter + line[at+1:]
	case "insert":
		l[i] = line[:at] + letter + line[at:]
	case "delete":
		l[i] = line[:at] + line[at+1:]
	case "cut":
		l[i] = line[:at] + "\n"
	case "join":
		l[i] = strings.TrimSpace(line) + letter
	case "remove":
		l = slices.Delete(l, i, i+1)
	case "copy":
		l = slices.Insert(l, random.IntN(len(l)+1), elsewhere[random.IntN(len(elsewhere))])
	case "junk":
		l = slices.Insert(l, random.IntN(len(l)+1), line[:at+1]+"\n")
	case "swap":
		l[i], l[j] = l[j], l[i]
	case "move":
		l = slices.Insert(slices.Delete(l, i, i+1), j, line)
	case "rehash", "forge":
		if !slices.ContainsFunc(l[i:], func(line string) bool { return !strings.Contains(line, `"hash"`) }) {
			l[i] = strings.Replace(line, `"id":"`, `"id":"x`, 1)
			rechain(l[:map[string]int{"rehash": i + 1, "forge": len(l)}[how]], i)
		}
	}
	return l, fmt.Sprintf("%s at line %d, byte %d", how, i+1, at)
}

func TestWholeDecisionsAddedToARotatedFileAreNotTorn(t *testing.T) {
	path := logPath(t)
	head := run(path, audit.Options{MaxSize: 10_000}, 12)
	rotated := files(path)[0]
	whole := readLines(rotated)
	unlinked := whole[0][:strings.LastIndex(whole[0], `,"chain":`)] + "}\n"
	for name, forged := range map[string]string{"with no link": unlinked, "with spaces in the link": strings.Replace(whole[0], `"chain":`, `"chain": `, 1)} {
		writeLines(rotated, append(slices.Clone(whole), strings.TrimSpace(strings.Repeat(forged, 50))))
		if v := verify(path, head); v.FaultCount == 0 || v.Torn > 0 || v.Faults[0].Line != len(whole)+1 {
			t.Errorf("%s: %+v", name, v)
		}
	}
	// Nor does a writer vouch for such lines by going on after them.
	writeLines(rotated, whole)
	writeLines(path, append(readLines(path), unlinked))
	if v := verify(path, run(path, audit.Options{}, 1)); v.FaultCount != 1 || v.Faults[0].Kind != audit.Added {
		t.Errorf("after a restart: %+v", v)
	}
	if got, _ := ids(files(path)...); len(got) != 13 {
		t.Errorf("%d decisions are read", len(got))
	}
}

func TestTheVerdictSaysWhatWasCovered(t *testing.T) {
	path, o := logPath(t), audit.Options{MaxSize: 1, Keep: 4}
	head := run(path, o, 8)
	run(path, o, 2)
	if v := verify(path, head); v.FaultCount > 0 || v.Coverage != (audit.Coverage{NotGiven: 5, Vouched: 3, Unvouched: 2}) {
		t.Errorf("%+v", v)
	}
}
