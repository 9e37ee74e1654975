package report

import (
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/browser"
	"github.com/onekingshogi/oneking/analysis/internal/testgames"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

// clipped lists what reaches past the paper or its card, or would have to be scrolled.
const clipped = `'clipped: ' + [...document.querySelectorAll('main *')].filter((e) => e instanceof HTMLElement && e.checkVisibility() && (
	e.getBoundingClientRect().right > Math.min(innerWidth, e.closest('.card')?.getBoundingClientRect().right ?? innerWidth) + 1 ||
	/auto|scroll/.test(getComputedStyle(e).overflowY) && e.scrollHeight > e.clientHeight + 1
)).slice(0, 5).map((e) => e.outerHTML.slice(0, 80)).join(' | ') + '.'`

func TestPagesPrintWholeAndTrapsOpen(t *testing.T) {
	builtin, err := theory.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	games := testgames.Random(60, 1, rules.Standard)
	s := summaryOf(t, analysis.Conditions{
		Kind: dataset.KindSelfplay, Start: "startpos", Opening: "theory", Settings: map[string]string{"theory": builtin.Hash()},
	}, games...)
	dir, study := t.TempDir(), &analysis.Study{}
	for set := range rules.Rules(8) {
		cell := *s
		cell.Rules = set
		study.Cells = append(study.Cells, analysis.Cell{Name: strconv.Itoa(int(set)), Summary: &cell})
	}
	study.Differences = analysis.Compare(study.Cells)
	publishStudy(t, dir, study)
	if err := Write(filepath.Join(dir, "cell"), s, Options{Study: "../index.html"}); err != nil {
		t.Fatal(err)
	}
	folder := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/")}).String()
	p := browser.Open(t, folder)
	p.Go(folder + "/cell/index.html")
	p.Has("#game-desk select", 1)
	p.Click("#traps tbody tr:nth-child(2) td")
	p.Shows("#game-desk [aria-current]", trapRows(s)[1].Name)
	p.Shows("#game-desk .caption", trapRows(s)[1].caption())

	p.Set("#game-desk select", "1")
	p.Paper()
	p.Await(clipped, "clipped: .")
	p.Await("[...document.querySelectorAll('#first-moves th')].find((e) => e.textContent === 'Minimax').checkVisibility()", "true")
	p.Eval("document.querySelector('.back a').click()")
	p.Shows("h1", "balance study")
	p.Await(clipped, "clipped: .")
}
