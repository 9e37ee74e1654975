package server

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/onekingshogi/oneking/analysis/internal/browser"
)

// visit is a page and the server behind it.
type visit struct {
	*browser.Page
	t      *testing.T
	server *Server
}

// One browser serves every step, since starting it costs more than they do.
func TestBoardInABrowser(t *testing.T) {
	s := start(t, Options{Datasets: []string{someGames(t)}, SearchTime: time.Hour})
	v := visit{browser.Open(t, s.URL()), t, s}
	v.watchTheEngine()
	v.walkTheTree()
	v.replayAGame()
	v.movePieces()
	v.shareAKoBan()
	v.giveBadInput()
	v.playTheEngine()
	v.useAPhone()
	v.leave()
}

func spot(name string) string { return "[data-spot='" + name + "']" }

// ready waits until the page knows the legal moves.
func (v visit) ready() {
	v.t.Helper()
	v.Has(".board[data-moves='0']", 0)
}

func (v visit) move(from, to string) {
	v.t.Helper()
	v.ready()
	v.Click(spot(from), spot(to))
}

func (v visit) paste(text string) {
	v.t.Helper()
	v.Click("[role=tab][name=position]")
	v.Set("textarea", text+" ") // the space keeps at waiting until the page has rewritten the field
	v.Click("[name=load]")
}

// at waits until the line on the board ends with the given text.
func (v visit) at(ending string) {
	v.t.Helper()
	v.Await("document.querySelector('textarea')?.value + '$'", ending+"$")
}

// refused waits for an alert. Chromium logs the refusal behind it as an error.
func (v visit) refused(message string) {
	v.t.Helper()
	v.Shows("#alert", message)
	if faults := v.TakeFaults(); len(faults) != 1 || !strings.Contains(faults[0], "status of 400") {
		v.t.Errorf("the faults are %q, want one refusal", faults)
	}
}

func (v visit) watchTheEngine() {
	v.Has(".lines b", 3)
	v.Has(".arrow.best", 1)
	v.Await("/Depth ([4-9]|\\d\\d) ·/.test(document.querySelector('.engine').textContent)", "true")
	v.Picture("serve-start")
	v.Click(".lines button")
	v.Has(".moves button", 1)
	v.Click("[name=engine]", "[name=undo]")
	v.Has(".moves button", 0)
	awaitSearches(v.t, v.server, 0)
}

func (v visit) walkTheTree() {
	v.ready()
	v.Shows("[data-move='2g2f']", "P-2f2g2f266.7%")
	for _, move := range []string{"1g1f", "8c8d", "2g2f"} {
		v.Click("[data-move='" + move + "']")
	}
	v.Shows(".openings", "2 games reached")
	v.ready()
	v.Click("#explorer-panel [data-game='0']")
	v.at("moves 2g2f 8c8d 1g1f")
	v.Shows(".graph output", "Ply 3 of 4: score +40")
}

func (v visit) replayAGame() {
	v.Press(kb.Home + kb.ArrowRight)
	v.Await("location.hash", "moves+2g2f+8c8d+1g1f+8d8e&ply=1&game=0")
	v.Reload()
	v.Shows(".graph output", "Ply 1 of 4: score +20")
	v.Click("[name=engine]")
	v.move("9c", "9d")
	v.Shows(".variation", "2P-9d")
	v.Shows(".graph output", "left the game")
	v.Picture("serve-game")
	v.Click("[name=games]")
	v.Set("[name=result]", "gote")
	v.Shows("#games-panel", "1 of 3 games")
	v.Click("#games-panel [data-game='1']")
	v.Shows(".caption", "Game 1: Gote wins by resignation, 4 plies")
	v.Press(kb.End)
	v.at("moves 1g1f 8c8d 2g2f 9c9d")
}

const openBoard = "l4r3/9/9/2P6/4K4/9/9/9/4R4 w G 1"

func (v visit) movePieces() {
	v.paste(openBoard)
	v.Shows(".status", "Gote to move, in check")
	v.ready()
	v.Click(spot("5e"))
	v.Has(".hint", 6)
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
	v.ready()
	v.Click(spot("sente:G"))
	v.Picture("serve-drop")
	v.Click(spot("1h"))
	v.at("moves 5e6e 7d7c+ 9a9b G*1h")
	v.ready()
	v.paste("L-9c")
	v.at("G*1h 9b9c")
}

func (v visit) shareAKoBan() {
	v.paste(openBoard + " moves 5e4e 4e5e")
	v.at("5e4e 4e5e")
	v.Click("[name=ko]")
	v.refused("4e5e at ply 2")
	v.Has("[name=ko]:checked", 0)
	v.Click("[name=first]", "[name=ko]")
	v.Has(".moves button", 1)
	v.Click("[name=forward]")
	v.Await("location.hash + '$'", "rules=ko&position=sfen+l4r3/9/9/2P6/4K4/9/9/9/4R4+w+G+1+moves+5e4e$")
	v.paste("startpos")
	v.Await("location.hash", "startpos")
	v.Eval("history.back()")
	v.Shows(".status", "ko bars 5e")
	v.Has(".board[data-moves='8']", 1)
	v.Shows("#explorer-panel", "played under the rules standard")
}

func (v visit) giveBadInput() {
	v.paste("4e5e")
	v.refused("4e5e at ply 2")
	v.paste("startpos moves <b>x</b>")
	v.refused("<b>x</b>")
	v.Has("#alert b", 0)
	v.Shows(".status", "ko bars 5e")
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
	v.Click("#alert button", "[name=engine]")
}

func (v visit) playTheEngine() {
	v.Click("[name=play]")
	v.Set("[name=side]", "gote")
	v.Click("[name=new]")
	v.Has(".moves button", 1)
	v.Shows(".play-state", "Your move")
	v.Click("[name=engine]")
	v.Shows(".engine", "No hints")
	v.Click("[name=engine]")
	v.Picture("serve-play")

	v.paste("9/8P/9/9/9/1n7/p8/2g6/K6P1 b - 1")
	v.at("K6P1 b - 1")
	v.Click("[name=play]")
	v.Set("[name=side]", "sente")
	v.Click("[name=here]")
	v.move("2i", "2h")
	v.Shows(".play-state", "Gote wins by checkmate. The engine has won.")
	v.Click("[name=undo]")
	v.Has(".moves button", 0)
	v.Shows(".play-state", "Your move")
}

func (v visit) useAPhone() {
	v.paste(openBoard + " moves 5e6e")
	v.at("5e6e")
	v.Phone()
	v.Tap("[name=lettering]")
	v.Has(".in-kanji", 1)
	v.ready()
	v.Tap(spot("7d"), spot("7c"))
	v.Has("dialog[open]", 1)
	v.Picture("serve-phone")
	v.Tap("[name=stay]")
	v.at("5e6e 7d7c")
	v.Await("document.documentElement.scrollWidth <= 360", "true")
}

func (v visit) leave() {
	v.paste("startpos")
	v.at("startpos")
	v.Click("[name=engine]")
	v.Shows(".engine", "Depth")
	awaitSearches(v.t, v.server, 1)
	v.Eval("location.assign('board.css')")
	awaitSearches(v.t, v.server, 0)
}
