package server

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/rules"
)

func (v visit) studyTheTheory() {
	entry, _ := v.server.options.Theory.Probe(rules.NewGame(rules.Start(rules.Standard)))
	best := entry.Moves[0]
	v.Click(tab("theory"))
	v.Has("[data-theory]", len(entry.Moves))
	row := fmt.Sprintf("[data-theory='%s'] ", best.Move)
	v.Shows(row+"td", strconv.Itoa(max(best.Value, -best.Value)))
	v.Shows(row+"small", "depth ")
	v.Picture("serve-theory")
	v.Click(row + ".line button")
	v.at(fmt.Sprintf("moves %s %s", best.Line[0], best.Line[1]))
	v.paste(openBoard)
	v.Click(tab("theory"), "[name=theory-start]")
	v.Has("[data-theory]", len(entry.Moves))
}

func (v visit) editAPosition() {
	at := func(name string) string { return ".editor " + spot(name) }
	v.Click(tab("edit"), "[name=edit-clear]", "[data-tool='sente:R']", at("5i"), at("gote:P"))
	v.Shows(".problem", "Sente is to move but already attacks the King")
	v.Has("[name=use]:disabled", 1)
	v.Picture("serve-editor")
	v.Reload()
	v.Click(tab("edit"))
	v.Drag(at("5i"), at("4i"))
	v.Click("[data-tool='gote:+P']", at("1a"), at("2a"), "[data-tool=remove]", at("1a"))
	v.Set("[name=turn]", "gote")
	v.Has("[name=use]:enabled", 1)
	v.Click("[name=use]")
	v.at("7+p1/9/9/9/4K4/9/9/9/5R3 w r 1")
}

func (v visit) learnTheRules() {
	v.Click(spot("5e"))
	v.Shows("#alert", "only while you are in check, and Gote does not attack it")
	v.move("2h", "2a")
	v.Shows("#alert", "Not to 2a: a piece is in the way")

	v.Click(tab("rules"))
	v.Picture("serve-rules")
	// Each diagram's position is valid, and its dots are the moves that the rules allow.
	v.Has(".lesson", 6)
	for i := range 6 {
		v.Eval(fmt.Sprintf("window.lesson = document.querySelectorAll('.lesson')[%d], window.shown = location.hash, lesson.querySelector('button').click()", i))
		v.Await("location.hash !== shown", "true")
		if from := v.Eval("lesson.dataset.from ?? ''"); from != "" {
			dots := strings.Fields(v.Eval("lesson.dataset.dots"))
			v.ready()
			v.Click(spot(from))
			v.Await(`((places) => places('.board').join() === places('.lesson[data-dots="' + lesson.dataset.dots + '"]').join())(
				(within) => [...document.querySelectorAll(within + ' .hint')].map((dot) => dot.parentNode.getAttribute('transform')).sort())`, "true")
			v.Has(".board .hint", len(dots))
		}
	}
	v.move("4e", "5e")
	v.Shows(".foul", "K-5e loses by repetition")
	v.Picture("serve-foul")
	v.Click("[name=cancel]")
	v.Has(".moves button", 5)
	v.move("4e", "5e")
	v.Click("[name=anyway]")
	v.Shows(".status", "Sente wins by mutual perpetual check")
}

func (v visit) openTheProblems() {
	v.Go(v.Eval("document.querySelector('header a').href"))
	v.Has(".board .king", 1)
}

func (v visit) readScores() {
	v.intercept("analyse", `new Response(JSON.stringify({depth: 1, nodes: 1, done: true,
		lines: [467, 400, -29999, -30996, 31995].map((score, i) => ({score, frames: [{move: (i + 1) + 'g' + (i + 1) + 'f', name: 'P'}]}))}) + '\n')`)
	v.Set("[name=lines]", "5")
	v.Click("[name=engine]")
	v.Shows(".engine .lines", "+467P+400P−29999P−CycleP+M5P")
	v.Await("document.querySelector('.gauge div').style.width", "55.8")
	v.Has(".board .arrow.best", 1)
	v.Has(".board .arrow.other", 1)
	v.Await("[...document.querySelectorAll('.lines b')].every((b) => b.scrollWidth <= b.clientWidth && b.scrollHeight <= b.parentNode.clientHeight + 1)", "true")
}

func (v visit) typeMoves() {
	for text, cause := range map[string]string{
		"K-5d": "only in check", "P-7e": "no pawn that can move to 7e", "G-5h": "write G4i-5h or G6i-5h", "startpos moves <b>x</b>": "<b>x</b>",
	} {
		v.enter(text)
		v.refused(cause)
	}
	v.Has("#alert b", 0)
	v.Await(`((alert) => [...document.querySelectorAll('.card, .stage')].every((card) => {
		const box = card.getBoundingClientRect();
		return box.bottom <= alert.top || box.right <= alert.left;
	}))(document.querySelector('#alert').getBoundingClientRect())`, "true")
	v.Set("[name=position]", "half typed")
	v.Has("#alert:empty", 1)
	v.move("2g", "2f")
	v.lists("P-2f")
	v.at("half typed")
	v.paste("p-8d")
	v.at("2g2f 8c8d")
	v.paste("sfen: " + openBoard)
	v.at(openBoard)
}

func (v visit) loseTheServer() {
	v.Eval("window.down = true")
	v.intercept("position", "window.down ? Promise.reject(new TypeError()) : real()")
	v.move("2g", "2f")
	v.Shows("#alert", "The server does not answer")
	v.Has("#alert [name=act]", 1)
	v.Eval("window.down = false, document.querySelector('#alert [name=act]').click()")
	v.move("8c", "8d")
	v.lists("P-2f P-8d")
	v.Has("#alert:empty", 1)
}

func (v visit) waitForGames() {
	v.Click(tab("games"))
	v.Has("#games-panel [data-game]", 3)
	// The answer for Sente's wins is held back, and cannot be aborted. Its body is read
	// through promises alone, so the page has dealt with it before the next step here.
	v.intercept("games", `options.body.includes('sente') ? new Promise((resolve) => {
		real().then((answer) => answer.text()).then((text) => {
			const parts = [{value: text}, {done: true}];
			window.release = () => resolve({ok: true, body: {pipeThrough: () => ({getReader: () => ({read: async () => parts.shift()})})}});
		});
	}) : real()`)
	v.Set("[name=result]", "sente")
	v.Await("typeof window.release", "function")
	v.Has("#games-panel [data-game]", 0)
	v.Set("[name=result]", "gote")
	v.Shows("#games-panel", "1 of 3 games")
	v.Eval("release()")
	v.Has("#games-panel [data-game]", 1)
	v.Has("#games-panel [data-game='1']", 1)
}

// inSight waits until elements lie wholly on the screen, and are at least as high as given.
func (v visit) inSight(height int, selectors ...string) {
	v.t.Helper()
	for _, selector := range selectors {
		v.Await(fmt.Sprintf(`((box) => box?.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth && box.height >= %d)(
			document.querySelector(%q)?.getBoundingClientRect())`, height, selector), "true")
	}
}

func (v visit) useAPhone() {
	for _, size := range [][2]int64{{390, 720}, {844, 390}} {
		v.Resize(size[0], size[1])
		v.Click(tab("games"), "#games-panel [data-game='0']")
		v.inSight(200, ".board", ".tabs")
		v.inSight(30, ".curve", ".moves")
		v.Picture(fmt.Sprint("serve-game-", size[0]))
		v.Click(tab("play"), "[name=new]")
		v.Shows(".play-state", "Your move")
		v.inSight(15, ".board", ".play-state", "[name=forward]", tab("rules"))
		v.Picture(fmt.Sprint("serve-play-", size[0]))
	}
	v.paste(openBoard + " moves 5e6e")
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
