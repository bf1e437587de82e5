package console

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

const editor = ".editor textarea"

func TestDraftView(t *testing.T) {
	p := newBench(t).open("#draft")
	p.see(".empty", "No changes yet")
	p.enter(editor, p.edited("holds.yaml", "task.depth", "task.dept"))
	p.see(".line.faulty:nth-child(8) .fault", "dept")
	p.enter(editor, p.edited("holds.yaml", "> 5", ">= 0"))
	p.see(".change", "RECOMMEND → HOLD")
	p.do(chromedp.Reload())
	p.see(editor, ">= 0")
	p.run("git apply", p.download("Download patch", "signalbox.patch"))
	p.see(".empty", "No changes yet")
}

func needSolver(t *testing.T) {
	if _, err := exec.LookPath("z3"); err != nil {
		t.Skip(err)
	}
}

func TestDraftShowsTheProof(t *testing.T) {
	needSolver(t)
	p := newTeam(t).open("#draft?file=own.yaml")
	p.enter(editor, p.edited("own.yaml", "> 2", ">= 3"))
	p.see(".proof.good", "Nothing changes")

	// No test or fixture shows this one.
	p.enter(editor, p.edited("own.yaml", "> 2", "> 2 && task.children != 17"))
	p.see(".proof.bad", "It loosens")
	p.see(".card header", "none of")
	p.click(".effect a", "Open in Try")
	p.see(`[name="task.children"]`, "17")
	p.see(".try .verdict", "RECOMMEND")
	p.click(".check", "Decide with the draft")
	p.see(".try .verdict", "NESTED")
}

func TestDraftIsNotGreenWithoutAProof(t *testing.T) {
	b := newBench(t)
	b.solver.Path = filepath.Join(t.TempDir(), "missing")
	p := b.open("#draft")
	p.enter(editor, p.edited("holds.yaml", "> 5", ">= 6"))
	p.see(".proof.warn", "Not proved")
	p.seeNo(".draft .good", "")
}

func TestDraftOpensItsNewTestInTry(t *testing.T) {
	p := newBench(t).open("#draft?file=hard.words.yaml")
	p.enter(editor, p.edited("hard.words.yaml", "deadlock", "deadlock, livelock"))
	p.see(".notes .badge", "not tried")
	p.seeNo(".draft .good", "")
	p.choose(".workspace select", "bench_test.yaml")
	p.enter(editor, p.read("bench_test.yaml")+"  - {name: so is a livelock, conversation: [{user: A livelock.}], expect: {group: primary}}\n")
	p.click(".change summary", "regular → primary")
	p.click(".change a", "so is a livelock")
	p.see(latestMessage, "A livelock.")
	p.see(".try .verdict h2", "primary")
}

func TestDraftOutlivesItsPatch(t *testing.T) {
	p := newBench(t).open("#draft")
	p.enter(editor, p.edited("holds.yaml", "> 5", "> 6"))
	patch := p.download("Download patch", "signalbox.patch")
	p.enter(editor, p.edited("holds.yaml", "> 5", "> 7"))
	p.run("git apply", patch)
	p.see(".notes li", "too-deep")
	p.see(".patch .removed", "> 6")
	p.see(".patch .added", "> 7")
	p.seeNo(".note", "on disk")

	p.write("holds.yaml", p.edited("holds.yaml", "Long tasks", "Slow tasks"))
	p.see(editor, "Slow tasks")
	p.see(editor, "> 7")

	p.write("holds.yaml", strings.Replace(p.edited("holds.yaml", "> 6", "> 8"), "Slow tasks", "Late tasks", 1))
	p.see(".conflict .removed", "> 8")
	p.answer(false)
	p.click("button", "Revert file")
	p.until(`asked.includes('holds.yaml')`)
	p.click(".conflict button", "Keep my text")
	p.see(".patch .added", "> 7")
	p.see(editor, "Late tasks")
	p.seeNo(".patch .removed", "Late tasks")
}

// caretAt waits until the editor has the focus, with the caret before some text.
func (p tab) caretAt(text string) {
	p.Helper()
	p.use(editor+":focus", "", fmt.Sprintf(`if (!e.value.startsWith(%q, e.selectionStart)) return false`, text))
}

func TestCaretStaysThroughAMerge(t *testing.T) {
	p := newBench(t).open("#draft")
	p.use(editor, "TOO_LONG", `e.focus(); e.setSelectionRange(e.value.indexOf('LONG'), e.value.indexOf('LONG'))`)
	p.keys("X")
	p.see(".patch .added", "TOO_XLONG")
	p.write("holds.yaml", "# Above.\n# And more.\n"+p.read("holds.yaml")+"# Below.\n")
	p.see(editor, "# Below.")
	p.caretAt("LONG\n")
}

func TestTypingDoesNotSettleAConflict(t *testing.T) {
	p := newBench(t).open("#draft")
	p.click("button", "New file")
	p.keys("more_test.yaml\r")
	p.see(".patch .added", "tests: []")
	p.write("more_test.yaml", "tests:\n  - {name: theirs, expect: {decision: RECOMMEND}}\n")
	p.see(".conflict .removed", "theirs")
	p.do(chromedp.Reload())
	p.use(editor, "tests: []", "e.focus()")
	p.keys("x")
	p.see(".conflict", "more_test.yaml")
	p.until(`[...document.querySelectorAll('button:disabled')].some(e => e.textContent === 'Download patch')`)
	p.click(".conflict button", "Keep both")
	p.see(".patch .added", "tests: []")
	p.seeNo(".patch .removed", "theirs")
}

func TestADraftStaysWithItsPack(t *testing.T) {
	p, other := newBench(t).open("#draft"), newBench(t)
	p.enter(editor, p.edited("holds.yaml", "> 5", "> 6"))
	p.see(".patch .added", "> 6")
	for _, next := range []struct {
		*Console
		selector, text string
	}{{other.Console, ".empty", "No changes yet"}, {p.Console, ".patch .added", "> 6"}} {
		p.reloads(func() { p.site.console.Store(next.Console) })
		p.see(next.selector, next.text)
	}
}

func TestEditAndReplaceWithAFaultyDraft(t *testing.T) {
	p := newTeam(t).open("#draft?file=own.yaml")
	edit := func(rule string) { p.view("Rules"); p.click(`[aria-label="Edit `+rule+`"]`, "") }
	p.enter(editor, p.edited("own.yaml", "rules:", "rules: ["))
	p.see(".card", "The draft doesn’t load")
	edit("busy")
	p.caretAt("  - {id: busy")
	p.see(".patch .added", "rules: [")

	p.answer(true)
	p.click("button", "Discard all")
	p.choose(".workspace select", "pack.yaml")
	p.enter(editor, p.edited("pack.yaml", "[too-deep]", "[too-deep, too-long]"))
	edit("too-long")
	p.see(".workspace .note", "The draft disables too-long")
	p.see(".patch .added", "too-long]")

	p.enter(editor, p.edited("pack.yaml", "files: [", "files: [["))
	edit("too-long")
	p.see(".workspace .note", "mend it first")
	p.see(".patch .added", "files: [[")
}

func TestUndoStaysInItsFile(t *testing.T) {
	p := newBench(t).open("#draft")
	p.use(editor, "too-long", "e.focus(); e.select(); document.execCommand('delete')")
	p.choose(".workspace select", "group.yaml")
	p.use(editor, "branch.group", "e.focus(); document.execCommand('undo')")
	if got := p.text(`document.querySelector('.editor textarea').value`); got != p.read("group.yaml") {
		t.Errorf("after undo, group.yaml is %q", got)
	}
	p.seeNo("option", "group.yaml (edited)")
}

func TestDraftFollowsTheLog(t *testing.T) {
	p := newBench(t).open("#draft?file=pack.yaml")
	p.enter(editor, p.edited("pack.yaml", "60", "600"))
	const card = ".logged"
	p.see(card+" .badge", "nothing to compare")
	var records strings.Builder
	for range 8 {
		records.WriteString(p.records())
	}
	p.appendLog(records.String(), 24)
	p.see(card+" .badge", "8 of 24 change")
	p.click(card+" summary", "HOLD → RECOMMEND")
	p.click(card+" button", "Show 3 more")
	p.click(card+" a", "d23")
	p.see("dialog .note", "Replayed with the draft, it falls differently")
	p.see("dialog .verdict", "RECOMMEND")
	p.click("dialog button", "Close")
	p.see("a:focus", "d23")

	p.answer(true)
	p.click("button", "Discard all")
	p.choose(".workspace select", "hard.words.yaml")
	p.enter(editor, p.edited("hard.words.yaml", "deadlock", "race"))
	p.see(card+" .badge.warn", "8 left out")
	p.seeNo(card+" .badge.good", "")
}

func TestReplaceRevertReplace(t *testing.T) {
	b := newBench(t)
	b.dir = t.TempDir()
	b.write("pack.yaml", "format: 1\nname: a\nrevision: r\nextends: default\n")
	b.start(Pack{Path: b.dir})
	p := b.open("#draft?rule=policy-disabled")
	p.see(editor, "replaces: true")
	p.answer(true)
	p.click("button", "Revert file")
	p.see(".empty", "No changes yet")
	p.view("Rules")
	p.click(`[aria-label="Edit policy-disabled"]`, "Replace")
	p.see(".patch .added", "files: [replaced/policy-disabled.yaml]")
}

func TestNewFile(t *testing.T) {
	p := newBench(t).open("#draft")
	p.click("button", "New file")
	p.keys("notes.txt\r")
	p.see(".naming .note", "doesn't read")
	p.write("data/unlisted.csv", "a,b\n")
	p.enter(".naming input", "Data/unlisted.csv")
	p.keys("\r")
	p.see(".naming .note", "has data/unlisted.csv already")
	p.enter(".naming input", "more.yaml")
	p.keys("\r")
	p.see(".workspace select", "more.yaml (new)")
	p.see(".patch .added", "group.yaml, more.yaml]")
	p.see(".card .badge", "3 passing")
}

func TestPatchOfOddLineEnds(t *testing.T) {
	for _, end := range []string{"\r", "\r\r\n"} {
		b := newBench(t)
		saved := strings.ReplaceAll(b.read("holds.yaml"), "\n", end)
		b.write("holds.yaml", saved)
		p := b.open("#draft")
		p.use(editor, "TOO_DEEP", `e.focus(); e.setSelectionRange(e.value.indexOf('TOO_DEEP'), e.value.indexOf('DEEP')); document.execCommand('delete')`)
		p.run("git apply", p.download("Download patch", "signalbox.patch"))
		if got, want := strings.Fields(p.read("holds.yaml")), strings.Fields(strings.Replace(saved, "TOO_DEEP", "DEEP", 1)); !slices.Equal(got, want) {
			t.Errorf("with %q, the patch gives %q", end, got)
		}
		p.see(".empty", "No changes yet")
	}
}

func TestLongFileOpensAtItsLine(t *testing.T) {
	b := newBench(t)
	b.write("holds.yaml", strings.Repeat("# A long preamble.\n", 3000)+b.read("holds.yaml"))
	p := b.open("#draft?file=holds.yaml&line=3007")
	p.use(".bare textarea:focus", "", `if (!e.value.startsWith('  - id: too-deep', e.selectionStart) || !e.scrollTop) return false`)
	p.keys("x")
	p.see(".problems", "holds.yaml:300")
}
