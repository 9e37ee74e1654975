package problems

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis/internal/browser"
)

func TestSolvingOnThePage(t *testing.T) {
	problems := shippedSet(t).Problems
	// The test's moves ask no question about promotion: they are drops.
	index := slices.IndexFunc(problems, func(p *Problem) bool {
		return p.Plies == 3 && p.Solution[0][1] == '*' && p.Solution[2][1] == '*' && slices.ContainsFunc(p.Tries[0], isDrop)
	})
	p := problems[index]
	server := httptest.NewServer(http.HandlerFunc(ServeBuiltin))
	defer server.Close()
	page := browser.Open(t, server.URL)
	drop := func(move string) {
		page.Click(`[data-spot="sente:`+move[:1]+`"]`, `[data-spot="`+move[2:4]+`"]`)
	}

	page.Set("[name=problem]", fmt.Sprint(index))
	page.Shows(".position", p.Position)
	drop(p.Tries[0][slices.IndexFunc(p.Tries[0], isDrop)])
	page.Shows(".verdict", "no longer wins in time")
	page.Click("[name=retry]")
	drop(p.Solution[0])
	page.Shows(".verdict", "Now win in 1 ply")
	page.Picture("problem")
	drop(p.Solution[2])
	page.Shows(".verdict", "Solved!")
	page.Reload()
	page.Shows("[name=problem] :checked", "✓")

	page.Phone()
	page.Go(fmt.Sprint(server.URL, "#", len(problems)))
	page.Tap("[name=hint]")
	page.Has(".arrow.best", 1)
	page.Tap("[name=solution]", "[name=last]")
	page.Shows(".verdict", "That is the solution")
	page.Picture("problem-phone")
	page.Await("document.documentElement.scrollWidth <= innerWidth", "true")
}

func isDrop(try string) bool { return strings.Index(try, "*") == 1 }
