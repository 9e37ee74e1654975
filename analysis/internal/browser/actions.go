package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"
)

// patience allows for a machine that is busy with other tests.
const patience = 30 * time.Second

func (p *Page) do(what string, steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		p.t.Fatalf("%s: %v", what, err)
	}
}

// Go loads an address.
func (p *Page) Go(address string) {
	p.t.Helper()
	p.do("opening "+address, chromedp.Navigate(address))
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	p.do("reloading", chromedp.Reload())
}

// Eval returns the value of a JavaScript expression, as text.
func (p *Page) Eval(expression string) string {
	p.t.Helper()
	text, err := p.eval(expression)
	if err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
	return text
}

func (p *Page) eval(expression string) (string, error) {
	return chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
}

// Await waits until the value of a JavaScript expression contains want.
func (p *Page) Await(expression, want string) {
	p.t.Helper()
	p.until(expression, want, func(got string) bool { return strings.Contains(got, want) })
}

func (p *Page) until(expression, want string, good func(got string) bool) string {
	p.t.Helper()
	for began := time.Now(); ; time.Sleep(15 * time.Millisecond) {
		got, err := p.eval(expression) // which fails while a link is being followed
		if err == nil && good(got) {
			return got
		}
		if time.Since(began) > patience {
			p.t.Fatalf("%s is %q, want %q; error %v", expression, got, want, err)
		}
	}
}

// Shows waits until the first element that a selector matches has some text in it.
func (p *Page) Shows(selector, text string) {
	p.t.Helper()
	p.Await(fmt.Sprintf("document.querySelector(%q)?.textContent", selector), text)
}

// Has waits until a selector matches exactly n elements.
func (p *Page) Has(selector string, n int) {
	p.t.Helper()
	want := fmt.Sprint(n)
	p.until(fmt.Sprintf("document.querySelectorAll(%q).length", selector), want, func(got string) bool { return got == want })
}

// middle waits for an element, brings it into view, and says where it is.
func (p *Page) middle(selector string) (x, y float64) {
	p.t.Helper()
	place := p.until(fmt.Sprintf(`((element) => {
		element?.scrollIntoView({block: 'nearest'});
		const box = element?.getBoundingClientRect();
		return box?.width ? (box.x + box.width / 2) + ' ' + (box.y + box.height / 2) : '';
	})(document.querySelector(%q))`, selector), "a place on the screen", func(got string) bool { return got != "" })
	if _, err := fmt.Sscan(place, &x, &y); err != nil {
		p.t.Fatal(err)
	}
	return x, y
}

// Click clicks on elements in turn, with the mouse.
func (p *Page) Click(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		p.do("clicking "+selector, chromedp.MouseClickXY(p.middle(selector)))
	}
}

// DoubleClick clicks twice on one spot, calling between in the middle.
func (p *Page) DoubleClick(selector string, between func()) {
	p.t.Helper()
	x, y := p.middle(selector)
	p.do("clicking "+selector, chromedp.MouseClickXY(x, y))
	between()
	p.do("clicking "+selector+" again", chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
}

// Tap touches elements in turn.
func (p *Page) Tap(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		p.do("tapping "+selector, chromedp.TapXY(p.middle(selector)))
	}
}

// Drag drags the mouse from one element to another that is in view with it.
func (p *Page) Drag(from, to string) {
	p.t.Helper()
	x, y := p.middle(from)
	endX, endY := p.middle(to)
	p.do("dragging "+from, chromedp.DragAndDropXY(x, y, endX, endY, 3))
}

// Press types text, or keys of package kb.
func (p *Page) Press(keys string) {
	p.t.Helper()
	p.do("typing", chromedp.KeyEvent(keys))
}

// Set gives a field or a drop-down list a value, as pasting or choosing would.
func (p *Page) Set(selector, value string) {
	p.t.Helper()
	p.middle(selector)
	p.Eval(fmt.Sprintf(`((field) => {
		field.focus();
		field.value = %q;
		for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, {bubbles: true}));
	})(document.querySelector(%q))`, value, selector))
}

// call makes a step of a DevTools command whose result is not needed.
func call[Params, Result any](command cdp.Command[Params, Result], params Params) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, command, params)
		return err
	})
}

// Phone makes the page that of a narrow touch screen in dark mode.
func (p *Page) Phone() {
	p.t.Helper()
	dark := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}
	p.do("becoming a phone", chromedp.EmulateViewport(360, 760, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2)),
		call(emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: dark}))
}

// Paper lays the page out for printing, as wide as A4 with margins of 12 mm. Letter is wider.
func (p *Page) Paper() {
	p.t.Helper()
	p.do("becoming paper", chromedp.EmulateViewport(703, 1000), call(emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"}))
}

// Resize gives the page a window of another size.
func (p *Page) Resize(width, height int64) {
	p.t.Helper()
	p.do("resizing", chromedp.EmulateViewport(width, height))
}

// Upload chooses a file in a file field.
func (p *Page) Upload(selector, path string) {
	p.t.Helper()
	p.do("choosing "+path, chromedp.SetUploadFiles(selector, []string{path}))
}

// Download clicks on an element, and returns the file that the page then saves.
func (p *Page) Download(selector string) (path string) {
	p.t.Helper()
	dir := p.t.TempDir()
	p.do("allowing downloads", call(browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir}))
	p.Click(selector)
	for began := time.Now(); time.Since(began) < patience; time.Sleep(15 * time.Millisecond) {
		if files, _ := filepath.Glob(filepath.Join(dir, "*.txt")); len(files) > 0 {
			return files[0]
		}
	}
	p.t.Fatalf("%s saves no file", selector)
	return ""
}

// CPUSeconds returns the CPU time that the browser's pages and their workers have taken.
func (p *Page) CPUSeconds() (seconds float64) {
	p.t.Helper()
	info, err := chromedp.CallBrowser(p.ctx, systeminfo.GetProcessInfo, cdp.Empty{})
	if err != nil {
		p.t.Fatal(err)
	}
	for _, process := range info.ProcessInfo {
		if process.Type == "renderer" {
			seconds += process.CPUTime
		}
	}
	return seconds
}

// Picture saves the screen as NAME.png in the folder that SCREENSHOTS names, if it is set.
func (p *Page) Picture(name string) {
	p.t.Helper()
	dir := os.Getenv("SCREENSHOTS")
	if dir == "" {
		return
	}
	p.do("letting pieces come to rest", chromedp.Sleep(300*time.Millisecond))
	picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o666)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}
