package review

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis/internal/browser"
)

// pageOf reviews a game into a folder, and returns the address of its page.
func pageOf(t *testing.T, dir, game string) string {
	t.Helper()
	r, rec := reviewOf(t, game, 1)
	folder, err := Claim(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = folder.Unlock() }()
	if r.Annotate(rec); r.Write(folder, rec) != nil {
		t.Fatal("cannot write the review")
	}
	return "file://" + filepath.ToSlash(filepath.Join(dir, PageName))
}

func TestThePage(t *testing.T) {
	dir := t.TempDir()
	page := browser.Open(t, pageOf(t, dir, `[Gote "<b>Aya"]`+"\n[Start \"7K1/9/6P2/8P/9/9/9/9/9 w 2G2r2b4s4n 1\"]\nN*9e G*1a Kx1a 0-1 resignation"))
	page.Shows("thead", "<b>Aya")
	page.Has(".graph", 1)
	page.Click("[name=later]")
	page.Shows(".verdict", "G*3b won by force in 3 plies")
	page.Has(".arrow.best", 1)
	page.Picture("review")
	page.Click("[name=last]")
	page.Shows(".status", "Gote wins by resignation")
	page.Phone()
	page.Picture("review-phone")
	page.Await("document.documentElement.scrollWidth <= innerWidth", "true")

	page.Go(pageOf(t, dir, "P-2f P-1d {"+strings.Repeat("A long note. ", 300)+"} P-2e"))
	page.Shows(".opening", "Rook's pawn, edge defence")
	const hidesMoves = "(({scrollHeight, clientHeight}) => scrollHeight > clientHeight + 1)(document.querySelector('.moves'))"
	page.Await(hidesMoves, "true")
	page.Paper()
	page.Picture("review-paper")
	page.Await(hidesMoves, "false")
}
