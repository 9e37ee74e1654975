package server

import "github.com/chromedp/chromedp/kb"

func (v visit) finishAGame() {
	v.paste("9/8P/9/9/9/1n7/p8/2g6/K6P1 b - 1")
	v.Click(tab("play"), "[name=here]")
	v.move("2i", "2h")
	const ending = "Gote wins by checkmate. The engine has won."
	v.Shows(".play-state", ending)
	mate := v.Eval("document.querySelector('.moves').lastChild.lastChild.textContent")
	v.Click("[name=review]")
	v.Shows(".graph output", "score 0-1")
	v.Click("[name=undo]")
	v.Press(kb.Home)
	v.Shows(".play-state", ending)
	v.move("1b", "1a")
	v.lists("P-2h (P-1a+) " + mate)

	v.Click(".moves > button:last-child", "[name=take-back]")
	v.Shows(".play-state", "Your move")
	v.lists("P-1a+")
}

func (v visit) saveTheGameAsPlayed() {
	v.paste("8K/6G2/8P/7N1/9/9/p8/9/7P1 b - 1")
	v.Click(tab("play"), "[name=here]")
	v.move("2i", "2h")
	v.Has(".moves button", 2)
	v.Press(kb.Home)
	v.move("1c", "1b")
	v.Click("[name=stay]")
	v.Shows(".play-state", "You have won")
	v.Shows(".moves > button", "P-1b")
	v.Shows(".variation", "P-2h")
	v.saves(") 1-0 checkmate")

	// Moves that are tried after a resignation leave the result as it is.
	v.paste("P-2f P-8d 0-1 resignation")
	v.Click("[name=last]")
	v.move("2f", "2e")
	file := v.saves("1. P-2f 2. P-8d (2. P-8d 3. P-2e) 0-1 resignation")
	v.Click("[name=reset]")
	v.lists("")
	v.Upload("[name=file]", file)
	v.lists("P-2f P-8d Gote wins by resignation. P-2e")
}

func (v visit) playFromAnEnding() {
	v.paste(goteMates + " moves 9g9h")
	v.Click(tab("play"), "[name=here]")
	v.Shows("#alert", "The game is over in this position")
	v.Has(".play-state:empty", 1)

	v.paste("P-2f P-8d 0-1 resignation")
	v.Click("[name=last]", tab("play"), "[name=here]")
	v.Shows(".play-state", "Your move")
	v.Shows(".status", "Sente to move")
	v.saves(`[Sente "Human"] [Gote "oneking (material, level 3)"] 1. P-2f 2. P-8d *`)
	v.Click("#alert [name=act]")
	v.lists("P-2f P-8d Gote wins by resignation.")
}

func (v visit) chooseSideAndLevel() {
	const menus = "document.querySelector('[name=side]').value + ' ' + document.querySelector('[name=level]').value"
	v.Click(tab("play"), "[name=new]")
	v.Shows(".play-state", "Your move")
	v.Set("[name=side]", "gote")
	v.Set("[name=level]", "200")
	v.move("2g", "2f")
	v.Has(".moves button", 2)
	v.Await(menus, "gote 200")
	v.Click("[name=new]")
	v.Has(".moves button", 1)
	v.Shows(".status", "Gote to move")
	v.Shows(".play-state", "Your move")
}

func (v visit) keepAGame() {
	// A game that goes on from a stored one takes neither its result nor its scores.
	v.Click(tab("games"), "#games-panel [data-game='0']")
	v.Shows(".caption", "Sente wins")
	v.Click(tab("play"))
	v.Set("[name=side]", "gote")
	v.Click("[name=here]")
	v.Shows(".play-state", "Your move")
	v.Has(".caption:empty", 1)
	v.Has(".graph", 0)
	for _, panel := range []string{".engine", "#explorer-panel", "#theory-panel"} {
		v.Shows(panel, "No hints")
	}
	v.Has(".openings, .theory table", 0)
	v.Picture("serve-play")
	line := v.Eval("document.querySelector('[name=position]').value")
	stillOn := func() {
		v.t.Helper()
		v.Shows(".play-state", "Your move")
		v.at(line)
		v.Await("document.querySelector('[name=side]').value + location.hash.includes('view=gote')", "gotetrue")
	}
	v.Reload()
	stillOn()
	v.Click(tab("rules"), "[name=no-hand]")
	v.Shows("[name=in-force]", "no-hand")
	stillOn()
	v.Click(tab("games"), "#games-panel [data-game='1']")
	v.Shows("#alert", "Your game against the engine is kept")
	v.Click("#alert [name=act]")
	stillOn()
	v.Click("[name=resign]", "[name=cancel]")
	v.Has("dialog", 0)
	stillOn()
	v.Click("[name=resign]", "[name=anyway]")
	v.Shows(".play-state", "Sente wins by resignation. The engine has won.")
	v.Click("[name=undo]")
	stillOn()
}
