package server

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/onekingshogi/oneking/analysis/internal/browser"
)

// visit is a page and the server behind it.
type visit struct {
	*browser.Page
	t      testing.TB
	home   string  // the board's address
	server *Server // nil on the static site
}

// One browser serves every subtest, since starting it costs more than they do.
func TestBoardInABrowser(t *testing.T) {
	// The page lies under a secret path, as it does for other machines.
	s := startShared(t, Options{Datasets: []string{someGames(t)}, SearchTime: time.Hour, ReviewNodes: 500})
	visit{browser.Open(t, s.URL()), t, s.URL(), s}.run(t, []step{
		{"engine", visit.watchTheEngine}, {"explorer", visit.walkTheTree}, {"pieces", visit.movePieces}, {"links", visit.followLinks},
		{"variations", visit.keepVariations}, {"rules switches", visit.switchRules}, {"finished game", visit.finishAGame},
		{"game in progress", visit.keepAGame}, {"game as played", visit.saveTheGameAsPlayed}, {"play from an ending", visit.playFromAnEnding},
		{"play menus", visit.chooseSideAndLevel}, {"notes", visit.keepEveryNote}, {"next moves", visit.pasteNextMoves},
		{"edits during a review", visit.editDuringAReview}, {"released records", visit.openReleasedRecords}, {"files", visit.saveAndOpen}, {"two tabs", visit.shareTheStorage},
		{"theory", visit.studyTheTheory}, {"editor", visit.editAPosition}, {"lessons", visit.learnTheRules},
		{"refusals", visit.readRefusals}, {"lesson after a game", visit.tryALesson}, {"held undo", visit.holdUndo},
		{"review", visit.reviewAGame}, {"problems", visit.stumbleOnAProblem}, {"scores", visit.readScores}, {"typing", visit.typeMoves}, {"lost server", visit.loseTheServer},
		{"slow answers", visit.waitForGames}, {"phone", visit.useAPhone},
	})
}

type step struct {
	name string
	run  func(visit)
}

// run takes each step as a subtest, on a fresh page.
func (v visit) run(t *testing.T, steps []step) {
	for _, step := range steps {
		t.Run(step.name, func(t *testing.T) {
			v.Lend(t)
			v.t = t
			v.beginAfresh()
			step.run(v)
		})
	}
}

// beginAfresh opens the page with nothing stored, and the engine off.
func (v visit) beginAfresh() {
	v.Eval("localStorage.clear(), sessionStorage.clear(), localStorage.setItem('oneking-engine', 'false')")
	v.Go(v.home)
	v.ready()
}

func spot(name string) string { return "[data-spot='" + name + "']" }
func tab(name string) string  { return "[role=tab][name=" + name + "]" }

// ready waits until the page knows the legal moves.
func (v visit) ready() {
	v.t.Helper()
	v.Has(".board[data-moves]:not([data-moves='0'])", 1)
}

func (v visit) move(from, to string) {
	v.t.Helper()
	v.ready()
	v.Click(spot(from), spot(to))
}

// enter gives the page some text, and does not wait.
func (v visit) enter(text string) {
	v.t.Helper()
	v.Click(tab("record"))
	v.Set("[name=position]", text+" ") // the page rewrites the field without the space
	v.Click("[name=load]")
}

func (v visit) paste(text string) {
	v.t.Helper()
	v.enter(text)
	v.Await("document.querySelector('[name=position]').value.endsWith(' ')", "false")
}

// at waits until the line on the board ends with the given text.
func (v visit) at(ending string) {
	v.t.Helper()
	v.Await("document.querySelector('[name=position]')?.value + '$'", ending+"$")
}

// lists waits until the move list is exactly as given, with variations in brackets.
func (v visit) lists(want string) {
	v.t.Helper()
	v.Await(`'^' + (function text(list) {
		return [...list?.children ?? []].map((child) => child.matches('.variation') ? '(' + text(child) + ')' : child.lastChild.textContent).join(' ');
	})(document.querySelector('.moves')) + '$'`, "^"+want+"$")
}

// refused waits for an alert. Chromium logs a server's refusal as an error.
func (v visit) refused(message string) {
	v.t.Helper()
	v.Shows("#alert", message)
	if v.server == nil {
		return
	}
	if faults := v.TakeFaults(); len(faults) != 1 || !strings.Contains(faults[0], "status of 400") {
		v.t.Errorf("the faults are %q, want one refusal", faults)
	}
}

// intercept answers a route with a JavaScript expression, in which real() asks the server.
func (v visit) intercept(route, answer string) {
	v.t.Helper()
	v.Eval(fmt.Sprintf(`((fetch) => {
		window.fetch = async (url, options) => {
			const real = () => fetch(url, options);
			return url === 'api/%s' ? %s : real();
		};
	})(window.fetch)`, route, answer))
}

func (v visit) watchTheEngine() {
	v.Click("[name=engine]")
	v.Has(".lines b", 3)
	v.Has(".board .arrow.best", 1)
	v.Await("/Depth ([3-9]|\\d\\d) ·/.test(document.querySelector('.engine').textContent)", "true")
	v.Picture("serve-start")
	v.DoubleClick(".lines button", func() {
		v.Has(".moves button", 1)
		v.Has(".lines b", 3)
	})
	v.Click("[name=engine]")
	awaitSearches(v.t, v.server, 0)
	v.Has(".moves button", 1)
	v.Click("[name=engine]")
	awaitSearches(v.t, v.server, 1)
	v.Go(v.server.URL() + "problems")
	awaitSearches(v.t, v.server, 0)
}

func (v visit) walkTheTree() {
	v.Shows("[data-move='2g2f']", "P-2f2g2f266.7%")
	v.Shows("[data-move='1g1f']", "no interval")
	v.DoubleClick("[data-move='2g2f']", func() { v.Has("[data-move='8c8d']", 1) })
	v.Click("[name=take-back]")
	v.lists("")
	for _, move := range []string{"1g1f", "8c8d", "2g2f"} {
		v.Click("[data-move='" + move + "']")
	}
	v.Shows(".openings", "2 games reached")
	v.Click("#explorer-panel [data-game='0']")
	v.at("moves 2g2f 8c8d 1g1f")
	v.Shows(".graph output", "Ply 3 of 4: score +40")

	v.Press(kb.Home + kb.ArrowRight)
	v.Await("location.hash", "moves+2g2f+8c8d+1g1f+8d8e&ply=1&game=0")
	v.Reload()
	v.Shows(".graph output", "Ply 1 of 4: score +20")
	v.Shows(".caption", "Game 0: Sente wins by resignation")
	v.move("9c", "9d")
	v.Shows(".graph output", "left the game")
	v.Shows(".caption", "Your own line from game 0")
	v.Picture("serve-game")
	v.Click(".curve svg")
	v.at("moves 2g2f 8c8d")
	v.Shows(".caption", "Sente wins")
}

const openBoard = "l4r3/9/9/2P6/4K4/9/9/9/4R4 w G 1"

func (v visit) movePieces() {
	v.paste(openBoard)
	v.Shows(".status", "Gote to move, in check")
	v.ready()
	v.Click(spot("5e"))
	v.Has(".board .hint", 6)
	v.Click(spot("6e"))
	v.move("7d", "7c")
	v.Picture("serve-promotion")
	v.Press(kb.Escape)
	v.Has("dialog", 0)
	v.at("moves 5e6e")
	v.move("7d", "7c")
	v.Click("[name=promote]")
	v.Has("[data-on='7c'] .promoted", 1)
	v.ready()
	v.Drag(spot("9a"), spot("9b"))
	v.at("9a9b")
	v.move("sente:G", "1h")
	v.at("moves 5e6e 7d7c+ 9a9b G*1h")
}

func (v visit) followLinks() {
	v.paste(v.home + "#rules=ko&position=sfen+l4r3/9/9/2P6/4K4/9/9/9/4R4+w+G+1+moves+5e4e")
	v.Shows(".status", "ko bars 5e")
	v.Shows("#explorer-panel", "played under the rules standard")
	v.paste("startpos")
	v.Await("location.hash", "startpos")
	v.Eval("history.back()")
	v.Shows(".status", "ko bars 5e")
	v.Has(".board[data-moves='8']", 1)
	// Turning the board makes the page write its address soon, which must not undo another's change.
	v.Eval(`(() => {
		for (const _ of [1, 2]) document.querySelector('[name=flip]').click();
		history.replaceState(null, '', '#position=startpos+moves+7g7e');
		setTimeout(() => { window.later = location.hash; }, 300);
	})()`)
	v.Await("window.later", "7g7e")
	v.Reload()
	v.refused("The address cannot be opened: illegal move 7g7e at ply 1")
	v.at("startpos")
}
