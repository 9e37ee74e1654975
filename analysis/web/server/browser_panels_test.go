package server

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/selfplay/theory"
)

func (v visit) studyTheTheory() {
	builtin := filled(v.t, Options{}).Theory
	entry, _ := builtin.Probe(builtin.Start())
	best := entry.Moves[0]
	v.Click(tab("theory"))
	v.Has("[data-theory]", len(entry.Moves))
	row := fmt.Sprintf("[data-theory='%s'] ", best.Move)
	v.Shows(row+"td", strconv.Itoa(max(best.Value, -best.Value)))
	v.Await(fmt.Sprintf("document.querySelector(%q).textContent.replaceAll('−', '-')", row+"small"), theory.RangeText(best.Low, best.High))
	v.Shows(row+"td + td", strconv.Itoa(best.Support))
	v.Picture("serve-theory")
	v.Click(row + ".line button")
	v.at(fmt.Sprintf("moves %s %s", best.Line[0], best.Line[1]))
	v.paste("P-2f P-1d")
	v.Shows(".opening", "Rook's pawn, edge defence (our name)")
	v.paste(openBoard)
	v.Has(".opening:empty", 1)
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

func (v visit) readRefusals() {
	// The second click is where the piece was meant to go: an empty square, or a piece to take.
	for _, c := range []struct{ from, to, want string }{
		{"5e", "5f", "only while you are in check, and Gote does not attack it"},
		{"8i", "7c", "That piece cannot move"},
		{"5c", "5d", "the side that is not to move"},
	} {
		v.Click(spot(c.from))
		v.Shows("#alert", c.want)
		v.Click(spot(c.to))
		v.Shows("#alert", c.want)
	}
	v.Click(spot("2h"))
	v.Has("#alert:empty", 1)
	v.Click(spot("2a"))
	v.Shows("#alert", "Not to 2a: a piece is in the way")
	v.Click(spot("2d"))
	v.Shows("#alert", "Not to 2a")
}

func (v visit) tryALesson() {
	v.Eval("location.hash = 'rules=ko&position=startpos+moves+2g2f+8c8d&view=gote'")
	v.lists("P-2f P-8d")
	v.Click("[name=in-force]", "[name=switches]")
	v.inSight(10, "[name=ko]")
	v.Click("[name=in-force]")
	v.inSight(50, ".lesson")
	v.Click("[name=try]")
	v.Shows("#alert", "The rules are now standard, and were ko. Your earlier record is kept.")
	v.Await("location.hash.includes('4r4') && !location.hash.includes('view=gote')", "true")
	v.Click("#alert [name=act]")
	v.Await("location.hash", "rules=ko&position=startpos+moves+2g2f+8c8d&view=gote")
}

// Safari allows 100 changes of the address in 30 seconds. The page's clock stands still
// here, so that a slow machine cannot spread them out.
func (v visit) holdUndo() {
	v.paste("P-2f")
	v.Eval(`(() => {
		const now = performance.now();
		performance.now = () => now;
		window.writes = 0;
		history.replaceState = (...given) => (writes++, History.prototype.replaceState.apply(history, given));
		for (let i = 0; i <= 120; i++) document.querySelector(i % 2 ? '[name=redo]' : '[name=undo]').click();
		performance.now = Performance.prototype.now;
	})()`)
	v.Await("writes > 0 && writes <= 40 && location.hash.endsWith('position=startpos')", "true")
}

func (v visit) learnTheRules() {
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
	v.Shows(".question", "K-5e loses by repetition")
	v.Picture("serve-foul")
	v.Click("[name=cancel]")
	v.Has(".moves button", 5)
	v.move("4e", "5e")
	v.Click("[name=anyway]")
	v.Shows(".status", "Sente wins by mutual perpetual check")
}

func (v visit) stumbleOnAProblem() {
	v.Go(v.Eval("document.querySelector('header a').href"))
	v.Has(".board .king", 1)
	// The solution's first piece is sent onto the King, which no piece but the King may reach.
	from := v.Eval(`((all) => {
		const index = all.findIndex(({frames}) => frames[1].move[1] === '*');
		location.hash = index + 1;
		return 'sente:' + all[index].frames[1].move[0];
	})(JSON.parse(document.querySelector('#page-data').textContent).problems)`)
	v.Has("[data-on='"+from+"']", 1)
	king := v.Eval("document.querySelector('.board .king').closest('[data-on]').dataset.on")
	v.Click(spot(from), spot(king))
	v.Shows(".verdict", "Not to "+king+": nothing takes the King.")
	v.Click(spot(from))
	v.Shows(".verdict", "Your move")

	v.Click("[name=solution]", "[name=forward]", "[name=forward]", "[name=back]")
	v.Shows(".verdict", "Gote is to move. Step forward")
	for _, size := range [][2]int64{{844, 390}, {667, 330}, {390, 720}} {
		v.Resize(size[0], size[1])
		v.Eval("scrollTo(0, 0)")
		v.inSight(15, ".board", ".verdict", "[name=back]", "[name=retry]")
		v.Picture(fmt.Sprint("problem-", size[0]))
	}
	v.Resize(1280, 900)
}

func (v visit) readScores() {
	v.intercept("analyse", `new Response(JSON.stringify({depth: 1, nodes: 1, done: true,
		lines: [467, 400, -29999, -30996, 31995].map((score, i) => ({score, frames: [{move: (i + 1) + 'g' + (i + 1) + 'f', name: 'P'}]}))}) + '\n')`)
	v.Set("[name=lines]", "5")
	v.Click("[name=engine]")
	v.Shows(".engine .lines", "+467P+400P−29999P−CycleP+M5P")
	v.Shows(".engine", "1 node ·")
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
	v.intercept("open", "options.body.includes('ticks') ? new Response('run `oneking solve`', {status: 400}) : real()")
	v.enter("ticks")
	v.Shows("#alert code", "oneking solve")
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
