package study

import (
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis/internal/browser"
	"github.com/onekingshogi/oneking/rules"
)

// cutLabels scrolls each table to its end, and lists the row labels that begin outside their card.
const cutLabels = `'cut: ' + [...document.querySelectorAll('.card:has(> table)')].flatMap((card) => {
	card.scrollLeft = card.scrollWidth;
	const edge = card.getBoundingClientRect().left + card.clientLeft;
	return [...card.querySelectorAll('.grid tbody th')].filter((th) => th.checkVisibility() && th.getBoundingClientRect().left < edge - 0.5);
}).slice(0, 3).map((th) => th.textContent).join(' | ') + '.'`

func openStudy(t *testing.T, o Options) *browser.Page {
	t.Helper()
	folder := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(o.Out), "/")}).String()
	p := browser.Open(t, folder)
	p.Phone()
	p.Go(folder + "/index.html")
	return p
}

// follow opens a link. The middle of one that wraps on a phone may lie between its lines.
func follow(p *browser.Page, selector string) {
	p.Eval("document.querySelector('" + selector + "').click()")
}

func TestBrowserShowsSetups(t *testing.T) {
	o := replicated(t)
	o.Rules, o.Setups = o.Rules[:1], &Setups{Families: []string{"pie"}, Played: 4, Positions: 1, Nodes: 10}
	s := mustRun(t, o)
	p := openStudy(t, o)
	p.Has("#replicas tbody tr", 5*o.Replicas)
	p.Await(`[...document.querySelectorAll('.card:has(> .grid)')].some((card) => card.scrollWidth > card.clientWidth + 20)`, "true")
	p.Await(cutLabels, "cut: .")

	p.Has("#setups tbody th a", len(s.Setups))
	follow(p, "#setups tbody tr:last-child a")
	p.Await(`document.querySelector(':target svg')?.checkVisibility()`, "true")
	p.Shows(":target code", s.Setups[len(s.Setups)-1].Start)

	follow(p, "#setups tbody tr:first-child a")
	p.Shows("h1", s.Setups[0].Name)
	p.Shows("#tree-desk .position", s.Setups[0].Start)
	p.Shows("#game-desk .position", s.Setups[0].Start)
}

func TestBrowserShowsChanges(t *testing.T) {
	o := replicated(t)
	o.Rules = []rules.Rules{rules.Standard, rules.NoTake}
	mustRun(t, o)
	p := openStudy(t, o)
	p.Await(`document.querySelector('main > :first-child').id`, "changes")
	follow(p, "#changes tbody tr:last-child a")
	p.Shows("h1", "no-take")
	p.Await(`document.querySelector('#game-desk select')?.selectedOptions[0].textContent`, "typical")
	p.Has("#replicas tbody tr", o.Replicas)
}
