// Package browser drives Chromium and Firefox for the tests of the report and the server.
package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// Page is a tab. Any of its methods that fails ends the test.
type Page struct {
	t    testing.TB
	ctx  context.Context
	home string

	mutex  sync.Mutex
	faults []string
}

// Open shows an address in a new browser. The test fails if the page logs an
// error, or asks for anything that does not begin with that address. Without
// Chromium the test is skipped, or fails if CI is "true".
func Open(t testing.TB, address string) *Page {
	t.Helper()
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(find(t)), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.Flag("lang", "en-US"), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium does not start as root with it
	}
	p := &Page{t: t}
	p.home, _, _ = strings.Cut(address, "#")
	ctx, expire := context.WithTimeout(context.Background(), 5*time.Minute)
	ctx, quit := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(p.observe))
	p.ctx = ctx
	t.Cleanup(func() {
		closeTab()
		quit()
		expire()
	})
	p.Lend(t)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	p.Go(address)
	return p
}

// Lend makes the page report its faults to a test or a subtest, until that ends.
func (p *Page) Lend(t testing.TB) {
	owner := p.t
	p.t = t
	t.Cleanup(func() {
		for _, fault := range p.TakeFaults() {
			t.Error(fault)
		}
		p.t = owner
	})
}

func find(t testing.TB) string {
	t.Helper()
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const missing = "this test needs Chromium: put it on PATH, or name it in CHROMIUM"
	if os.Getenv("CI") == "true" {
		t.Fatal(missing)
	}
	t.Skip(missing)
	return ""
}

func (p *Page) observe(event any) {
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		p.fault("uncaught: %v", e.ExceptionDetails.Text+" "+describe(e.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" || e.Type == "assert" {
			p.fault("console error: %s", describe(e.Args...))
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			p.fault("console error: %s %s", e.Entry.Text, e.Entry.URL)
		}
	case *network.EventRequestWillBeSent:
		if url := e.Request.URL; !strings.HasPrefix(url, p.home) && !strings.HasPrefix(url, "data:") {
			p.fault("outside request: %s", url)
		}
	}
}

func describe(objects ...*runtime.RemoteObject) (text string) {
	for _, o := range objects {
		if o != nil {
			text += o.Description + string(o.Value)
		}
	}
	return text
}

func (p *Page) fault(format string, args ...any) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.faults = append(p.faults, fmt.Sprintf(format, args...))
}

// TakeFaults returns the console errors and outside requests so far, which then
// no longer fail the test.
func (p *Page) TakeFaults() []string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	faults := p.faults
	p.faults = nil
	return faults
}
