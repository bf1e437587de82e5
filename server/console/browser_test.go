package console

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

var stopBrowser = func() {}

func TestMain(m *testing.M) {
	m.Run()
	stopBrowser()
}

// sharedBrowser starts headless Chromium for the first test that needs it. It is nil if there is none.
var sharedBrowser = sync.OnceValues(func() (context.Context, error) {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "chrome"} {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		ctx, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(path), chromedp.StartTimeout(patience), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0),
			chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))...)
		ctx, closeTab := chromedp.NewContext(ctx)
		stopBrowser = func() { closeTab(); stop() }
		return ctx, chromedp.Do(ctx, chromedp.Navigate("about:blank"))
	}
	return nil, nil
})

// A site serves a console at one address.
type site struct {
	*httptest.Server
	console atomic.Pointer[Console] // if nil, each connection is dropped, as if it had stopped
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	console := s.console.Load()
	if console == nil {
		panic(http.ErrAbortHandler)
	}
	console.ServeHTTP(w, r)
}

// A tab drives the page of a bench as a person would.
type tab struct {
	*bench
	ctx  context.Context
	site *site
}

// fastTimers makes the page's poll and its pauses for typing ten times shorter.
const fastTimers = `{ const wait = setTimeout; window.setTimeout = (act, ms = 0) => wait(act, ms / 10) }`

// open serves the console at a new address, and shows one of its pages.
func (b *bench) open(address string) tab {
	s := &site{}
	s.console.Store(b.Console)
	s.Server = httptest.NewServer(s)
	b.Cleanup(s.Close)
	return b.openAt(s, address)
}

// openAt shows a page in a tab of its own. Whatever the page writes to the
// console, which includes exceptions and breaches of the content policy, fails the test.
func (b *bench) openAt(site *site, address string) tab {
	shared, err := sharedBrowser()
	check(b.T, err)
	if shared == nil && os.Getenv("SIGNALBOX_TEST_BROWSER") == "required" {
		b.Fatal("SIGNALBOX_TEST_BROWSER is required, and no Chromium is on PATH")
	} else if shared == nil {
		b.Skip("no Chromium is on PATH, so the console is not tested in a browser")
	}
	ctx, closeTab := chromedp.NewContext(shared)
	p := tab{b, ctx, site}
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.Source != "network" || !strings.Contains(message.URL, "/api/") { // the page shows a refusal itself
				b.Errorf("the page's console: %s", message)
			}
		}
	}()
	b.Cleanup(func() { closeTab(); <-done })
	if !b.realTimers {
		must(chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: fastTimers}))
	}
	p.do(chromedp.EmulateViewport(1360, 900), chromedp.Navigate(site.URL+"/"+address))
	p.see(".masthead [aria-current]", "")
	return p
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		shown, _ := chromedp.Run(p.ctx, chromedp.Evaluate[string]("location.hash + '\\n' + document.body.innerText"))
		p.Fatalf("%v; the page shows:\n%s", err, shown)
	}
}

// until waits for an expression to be true.
func (p tab) until(format string, args ...any) {
	p.Helper()
	p.do(chromedp.Poll[chromedp.Void](fmt.Sprintf(format, args...), chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(0)))
}

// text returns the value of an expression, as a string.
func (p tab) text(expression string) string {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	check(p.T, err)
	return value
}

// use waits for a visible element that holds some text, and runs a statement on it, as e.
func (p tab) use(selector, text, statement string) {
	p.Helper()
	p.until(`[...document.querySelectorAll(%q)].some(e => {
		if (!e.checkVisibility() || e.disabled || !(e.textContent + (e.value ?? '')).includes(%q)) return false;
		%s;
		return true;
	})`, selector, text, statement)
}

func (p tab) see(selector, text string)   { p.Helper(); p.use(selector, text, "") }
func (p tab) click(selector, text string) { p.Helper(); p.use(selector, text, "e.focus(); e.click()") }
func (p tab) view(name string)            { p.Helper(); p.click(".masthead a", name) }
func (p tab) keys(keys string)            { p.Helper(); p.do(chromedp.KeyEvent(keys)) }

// seeNo waits until no visible element holds some text.
func (p tab) seeNo(selector, text string) {
	p.Helper()
	p.until(`![...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.textContent.includes(%q))`, selector, text)
}

func (p tab) enter(selector, text string) {
	p.Helper()
	p.use(selector, "", fmt.Sprintf("e.focus(); e.select(); document.execCommand('insertText', false, %q)", text))
}

func (p tab) choose(selector, label string) {
	p.Helper()
	p.use(selector, label, fmt.Sprintf(`e.value = [...e.options].find(o => o.text.includes(%q)).value; e.dispatchEvent(new Event('change'))`, label))
}

// front shows the tab, since a hidden one stops following the console.
func (p tab) front() {
	p.Helper()
	must(chromedp.Call(p.ctx, page.BringToFront, cdp.Empty{}))
}

// reloads does something that makes the page load again, and waits until it has.
func (p tab) reloads(cause func()) {
	p.Helper()
	p.until(`window.stale = true`)
	cause()
	// A wait that the load interrupts fails, and is begun again.
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	for chromedp.Do(ctx, chromedp.Poll[chromedp.Void](`!window.stale && document.querySelector('.masthead [aria-current]')`, chromedp.WithPollingInterval(20*time.Millisecond))) != nil {
		check(p.T, ctx.Err())
	}
}

// answer makes the page's questions get a yes or a no. They are kept in `asked`.
func (p tab) answer(yes bool) {
	p.Helper()
	p.until(`window.confirm = question => { window.asked = question; return %t; }, true`, yes)
}

// aim moves the real pointer to an element, and returns a function that presses or releases its button there.
func (p tab) aim(selector, text string) (mouse func(input.DispatchMouseEventType)) {
	p.Helper()
	p.use(selector, text, `e.scrollIntoView({block: 'center'}); const r = e.getBoundingClientRect(); window.aim = [r.x + r.width / 2, r.y + r.height / 2]`)
	at := must(chromedp.Run(p.ctx, chromedp.Evaluate[[]float64]("aim")))
	p.do(chromedp.MouseEvent(chromedp.MouseMoved, at[0], at[1]))
	return func(kind input.DispatchMouseEventType) {
		p.do(chromedp.MouseEvent(kind, at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
}

// download clicks a button, and returns the file that it gives.
func (p tab) download(label, name string) string {
	p.Helper()
	dir := p.TempDir()
	must(chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir}))
	p.click("button", label)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if data, _ := os.ReadFile(filepath.Join(dir, name)); len(data) > 0 {
			return string(data)
		}
	}
	p.Fatalf("%s was not downloaded", name)
	return ""
}
