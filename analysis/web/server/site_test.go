//go:build site && unix

package server

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/onekingshogi/oneking/analysis/internal/browser"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// These tests are of the folder that scripts/site has built, which SITE names.
// .ci/checks/site runs them.

// siteDir returns the site's folder.
func siteDir(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("SITE")
	if !filepath.IsAbs(dir) {
		t.Fatal("SITE must be the absolute path of a folder that scripts/site has built")
	}
	return dir
}

// host serves the site as a plain host would, under a path, and returns the board's address.
// Every request passes through wrap.
func host(t testing.TB, wrap func(w http.ResponseWriter, r *http.Request, files http.Handler)) string {
	const path = "/some/where/"
	files := http.StripPrefix(path, http.FileServer(http.Dir(siteDir(t))))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, path) || r.Method != http.MethodGet {
			t.Errorf("the site asks for %s %s", r.Method, r.URL)
		}
		wrap(w, r, files)
	}))
	t.Cleanup(server.Close)
	return server.URL + path
}

func plainly(w http.ResponseWriter, r *http.Request, files http.Handler) { files.ServeHTTP(w, r) }

func TestSiteInABrowser(t *testing.T) {
	home := host(t, plainly)
	visit{browser.Open(t, home), t, home, nil}.run(t, []step{
		{"engine", visit.searchAsTheBinaryDoes}, {"stopping", visit.stopSearches}, {"finished game", visit.finishAGame},
		{"play menus", visit.chooseSideAndLevel}, {"files", visit.saveAndOpen}, {"theory", visit.studyTheTheory},
		{"review", visit.reviewAGame}, {"problems", visit.stumbleOnAProblem}, {"pages", visit.readThePages},
	})
}

// analyse starts a search of the start position. Its lines collect in the page's array
// found, and stop() aborts it.
func (v visit) analyse() {
	v.t.Helper()
	v.Eval(`(async () => {
		const controller = new AbortController(), lines = window.found = [];
		window.stop = () => controller.abort();
		const answer = await fetch('api/analyse', {body: '{"position": "startpos", "lines": 1}', signal: controller.signal});
		for await (const text of answer.body.pipeThrough(new TextDecoderStream())) lines.push(answer.ok ? JSON.parse(text) : text);
	})().catch((error) => error.name === 'AbortError' || console.error(error))`)
}

// searchNatively is the search that analyse starts, in this process.
func searchNatively(t testing.TB, limits engine.Limits) engine.Result {
	t.Helper()
	e, err := engine.New(engine.Options{Weights: weights(t, "best"), HashKB: 16 << 10})
	if err != nil {
		t.Fatal(err)
	}
	return e.Search(t.Context(), rules.NewGame(rules.Start(rules.Standard)), limits)
}

func (v visit) searchAsTheBinaryDoes() {
	want := searchNatively(v.t, engine.Limits{Depth: 5})
	v.analyse()
	v.Await("found.filter(({depth}) => depth === 5).map(({nodes, lines: [best]}) => `${nodes} ${best.score} ${best.frames[0].move}`)",
		fmt.Sprint(want.Nodes, " ", want.Lines[0].Score, " ", want.Lines[0].Moves[0]))
	v.Eval("stop()")
	v.Click("[name=engine]")
	v.Has(".lines b", 3)
	v.Picture("site")
}

// The worker has three engines, so a fourth search begins only if the others have stopped.
func (v visit) stopSearches() {
	for range 4 {
		v.analyse()
		v.Await("found[0]?.depth === 1 || found[0]", "true")
		v.Eval(`(window.ended = undefined, fetch('api/position', {body: '{"position": "startpos"}'}).then(() => { ended = found.at(-1).done; }))`)
		v.Await("'the search had ended before another request was answered: ' + ended", "false")
		v.Eval("stop()")
	}
}

func (v visit) readThePages() {
	for _, size := range [][2]int64{{360, 720}, {667, 330}} {
		v.Resize(size[0], size[1])
		v.inSight(10, ".board", "header a", "header a:last-of-type", "[name=in-force]")
		v.Await("((button) => button.scrollWidth <= button.clientWidth)(document.querySelector('[name=in-force]'))", "true")
		v.Picture(fmt.Sprint("site-", size[0]))
	}
	v.Go(v.Eval("document.querySelector('header a:last-of-type').href"))
	v.Resize(360, 720)
	v.Shows("h1", "Findings")
	v.Await("[...document.images].map((image) => image.naturalWidth > 0).sort()[0]", "true")
	v.Await("document.querySelector('table') && document.documentElement.scrollWidth <= 360", "true")
	v.Picture("site-findings")
	v.Go(v.Eval("document.querySelector('nav a[href*=atlas]').href"))
	v.Shows("body", "P-2f")
}

func TestSiteInFirefox(t *testing.T) {
	f := browser.OpenFirefox(t, host(t, plainly))
	f.Shows(".engine", "Depth")
	f.Shows(".board[data-moves]:not([data-moves='0'])", "")
	f.Click(spot("2g")+" rect", spot("2f")+" rect", tab("play"), "[name=here]")
	f.Shows(".moves", "1P-2f2")
}

// halting is a host that sends the first megabyte of a file, and the rest once resumed.
type halting struct {
	http.ResponseWriter
	resumed <-chan struct{}
	sent    int
}

func (h *halting) Write(data []byte) (int, error) {
	if h.sent += len(data); h.sent > 1<<20 {
		<-h.resumed
	}
	return h.ResponseWriter.Write(data)
}

func TestSiteLoadsInABrowser(t *testing.T) {
	var mutex sync.Mutex
	sizes, broken, resumed := map[string]int64{}, true, make(chan struct{})
	resume := sync.OnceFunc(func() { close(resumed) })
	defer resume()
	home := host(t, func(w http.ResponseWriter, r *http.Request, files http.Handler) {
		name := strings.Replace(filepath.Base(r.URL.Path), "where", "index.html", 1)
		mutex.Lock()
		if info, err := os.Stat(filepath.Join(siteDir(t), name)); err == nil {
			sizes[name] = info.Size()
		}
		refuse := broken && name == "engine.bin"
		mutex.Unlock()
		if refuse {
			http.Error(w, "", http.StatusBadGateway)
			return
		}
		files.ServeHTTP(&halting{ResponseWriter: w, resumed: resumed}, r)
	})
	v := visit{browser.Open(t, home), t, home, nil}
	v.Shows("#alert", "gives the status 502")
	mutex.Lock()
	broken = false
	mutex.Unlock()
	v.Shows(".loading", "Loading the engine: 1.0 of ")
	v.Picture("site-loading")
	v.TakeFaults() // the browser logs the failure too
	resume()
	v.move("2g", "2f")
	v.lists("P-2f")
	v.Has(".loading, #alert > *", 0)

	mutex.Lock()
	defer mutex.Unlock()
	var total int64
	for _, size := range sizes {
		total += size
	}
	if t.Logf("%d bytes are loaded before the first move: %v", total, sizes); total >= 10e6 {
		t.Error("that is 10 MB or more")
	}
}

func TestSiteHasNoDeadLink(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(siteDir(t), "docs", "*.html"))
	for _, name := range []string{"index.html", "problems.html", "atlas.html", "docs/findings.html"} {
		pages = append(pages, filepath.Join(siteDir(t), name))
	}
	link := regexp.MustCompile(`<a [^>]*?href="([^"]*)"`)
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		if filepath.Base(page) != "index.html" && !strings.Contains(string(text), `index.html">Board</a>`) {
			t.Errorf("%s has no way back to the board", page)
		}
		for _, match := range link.FindAllSubmatch(text, -1) {
			to, err := (&url.URL{Path: page}).Parse(string(match[1]))
			if err != nil {
				t.Fatal(err)
			}
			if to.Host != "" {
				continue
			}
			// Outside the docs, a fragment may be for the page's script.
			heading := to.Fragment != "" && filepath.Base(filepath.Dir(to.Path)) == "docs"
			if target, err := os.ReadFile(to.Path); err != nil || heading && !strings.Contains(string(target), `id="`+to.Fragment+`"`) {
				t.Errorf("%s has a dead link to %s", page, match[1])
			}
		}
	}
}

// BenchmarkSite reports nodes a second of CPU time from the start position, in Chromium and
// for the same search in this process.
func BenchmarkSite(b *testing.B) {
	home := host(b, plainly)
	v := visit{browser.Open(b, home), b, home, nil}
	v.beginAfresh()
	var nodes int64
	var seconds float64
	for range 2 { // the browser optimises the code during the first
		began := v.CPUSeconds()
		v.analyse()
		time.Sleep(20 * time.Second) // the search's limit; asking the page meanwhile would count as its work
		v.Await("found.at(-1)?.done", "true")
		seconds = v.CPUSeconds() - began
		if _, err := fmt.Sscan(v.Eval("found.at(-1).nodes"), &nodes); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(nodes)/seconds, "browser-nodes/s")
	began := ownCPUSeconds(b)
	nodes = searchNatively(b, engine.Limits{Nodes: nodes}).Nodes
	b.ReportMetric(float64(nodes)/(ownCPUSeconds(b)-began), "native-nodes/s")
	b.ReportMetric(0, "ns/op")
}

func ownCPUSeconds(b *testing.B) float64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}
