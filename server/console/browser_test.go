package console

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
)

// startBrowser starts headless Chromium. Whatever its page writes to the console,
// which includes exceptions and breaches of the content policy, fails the test.
func startBrowser(t *testing.T) context.Context {
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "chrome"} {
		if found, err := exec.LookPath(name); err == nil && path == "" {
			path = found
		}
	}
	if path == "" && os.Getenv("SIGNALBOX_TEST_BROWSER") == "required" {
		t.Fatal("SIGNALBOX_TEST_BROWSER is required, and no Chromium is on PATH")
	} else if path == "" {
		t.Skip("no Chromium is on PATH, so the console is not tested in a browser")
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.WindowSize(1360, 900), chromedp.StartTimeout(patience), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))...)
	ctx, closeTab := chromedp.NewContext(ctx)
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err != nil {
				return
			}
			t.Errorf("the page's console: %s", message)
		}
	}()
	t.Cleanup(func() { closeTab(); stop(); <-done })
	return ctx
}

// A tab drives the page as a person would.
type tab struct {
	*testing.T
	ctx context.Context
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		shown, _ := chromedp.Run(p.ctx, chromedp.Evaluate[string]("document.body.innerText"))
		p.Fatalf("%v; the page shows:\n%s", err, shown)
	}
}

// use waits for a visible element that holds some text, and runs a statement on it, as e.
func (p tab) use(selector, text, statement string) {
	p.Helper()
	p.do(chromedp.Poll[chromedp.Void](fmt.Sprintf(`[...document.querySelectorAll(%q)].some(e => {
		if (!e.checkVisibility() || e.disabled || !e.textContent.includes(%q)) return false;
		%s;
		return true;
	})`, selector, text, statement), chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(0)))
}

func (p tab) see(selector, text string)   { p.Helper(); p.use(selector, text, "") }
func (p tab) click(selector, text string) { p.Helper(); p.use(selector, text, "e.click()") }

func (p tab) enter(selector, text string) {
	p.Helper()
	p.use(selector, "", fmt.Sprintf("e.focus(); e.select(); document.execCommand('insertText', false, %q)", text))
}

func TestInBrowser(t *testing.T) {
	b := newBench(t)
	site := httptest.NewServer(b.Console)
	t.Cleanup(site.Close)
	downloads := t.TempDir()
	ctx := startBrowser(t)
	tab{t, ctx}.do(chromedp.Navigate(site.URL))
	view := func(name string, drive func(p tab)) {
		t.Run(name, func(t *testing.T) {
			p := tab{t, ctx}
			p.click(".masthead a", name)
			drive(p)
		})
	}

	view("Rules", func(p tab) {
		p.see(".rule p", "<img src=x onerror=alert(1)>")
		p.see(".rule .badge", "no test")
		good := b.read("holds.yaml")
		b.write("holds.yaml", b.edited("holds.yaml", "task.depth", "task.dept"))
		p.see(".problems", "holds.yaml:8")
		b.write("holds.yaml", strings.Replace(good, "Long tasks", "Slow tasks", 1))
		p.see(".rule p", "Slow tasks")
		p.enter("[type=search]", "nothing like it")
		p.see(".empty", "Nothing matches")
	})

	view("Try", func(p tab) {
		const script = "<script>console.error('it ran')</script>"
		p.enter(".request .stack > .field textarea", "<system-reminder>hi</system-reminder> "+script+" a deadlock")
		p.see(".turns dd", script)
		p.see(".turns mark.matched", "deadlock")
		p.see(".turns mark.wrapper", "hi")
		p.see(".waterfall .total", "+2.00")
		p.click(".segments button", "Routing")
		p.enter(`[name="task.activeMinutes"]`, "75")
		p.see(".readings", "task.activeMinutes75")
		p.click("summary", "As a pack test")
		p.see(".test-text", "reasons: [TOO_LONG]")
		p.click(".segments button", "Paste")
		p.enter("textarea.json", `{"task": 1}`)
		p.see(".verdict", "INVALID")
	})

	view("Decisions", func(p tab) {
		p.see(".empty", "Waiting for the log")
		b.appendLog(b.records(), 3)
		p.see(".unfired", "too-deep")
		p.see(".bar", "primary → regular")
		p.click(".bar", "TOO_LONG")
		p.see(".card header", "1–1 of 1")
		p.click(".decision", "HOLD")
		p.see("dialog .readings", "task.activeMinutes90")
		p.click("dialog button", "Close")
		p.click(".log-head a", "Clear")
		p.see(".card header", "1–3 of 3")
		p.click(".columns a", "")
		p.see(".log-head .badge", "2027-01-15 08:00:00 to")
	})

	view("Draft", func(p tab) {
		p.see(".empty", "No changes yet")
		p.enter(".editor textarea", b.edited("holds.yaml", "task.depth", "task.dept"))
		p.see(".line.faulty:nth-child(8) .fault", "dept")
		next := b.edited("holds.yaml", "> 5", ">= 0")
		p.enter(".editor textarea", next)
		p.see(".change", "RECOMMEND → HOLD")
		p.see(".card:has(a[href$='line=1']) header", "Logged decisions")
		must(chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads}))
		p.click("button", "Download patch")
		var patch []byte
		for deadline := time.Now().Add(patience); len(patch) == 0 && time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
			patch, _ = os.ReadFile(filepath.Join(downloads, "signalbox.patch"))
		}
		(&bench{T: p.T, dir: b.dir}).run("git apply", string(patch))
		p.see(".empty", "No changes yet")
	})
}
