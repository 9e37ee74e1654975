package server

import (
	"os"

	"github.com/chromedp/chromedp/kb"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

// These steps check that nothing that was entered is lost.

func (v visit) keepVariations() {
	v.paste("P-2f P-8d P-2e")
	v.paste("startpos moves 2g2f 9c9d")
	const tree = "P-2f P-8d (P-9d) P-2e"
	v.lists(tree)
	v.Click(".moves button", "[name=take-back]")
	v.at("startpos")
	v.lists(tree)

	v.Click("[name=forward]", "[name=delete]")
	v.lists("")
	v.Click("[name=undo]")
	v.lists(tree)
	v.Click("[name=redo]")
	v.lists("")
	v.Click("[name=undo]", ".variation button", "[name=main-line]", "[name=annotate]")
	v.Press("<b>ok")
	v.lists("P-2f P-9d <b>ok (P-8d P-2e)")
	v.Click("[name=undo]")
	v.lists("P-2f P-9d (P-8d P-2e)")
	v.Click("[name=redo]", ".variation button")
	v.Await("location.hash", "ply=2")
	v.Reload()
	v.lists("P-2f P-9d <b>ok (P-8d P-2e)")
	v.at("2g2f 8c8d")

	v.Click(tab("record"), "[name=reset]")
	v.lists("")
	v.Reload()
	v.ready()
	v.Click(tab("record"), "[name=forget]", "#alert [name=act]", "[name=restore]")
	v.lists("P-2f P-9d <b>ok (P-8d P-2e)")
}

func (v visit) switchRules() {
	v.paste(openBoard + " moves 5e6e")
	v.paste(openBoard + " moves 5e4e 4e5e 5e6e")
	const tree = "K-6e (K-4e K-5e K-6e)"
	v.Click("[name=in-force]", "[name=no-hand]")
	v.Shows("[name=in-force]", "no-hand")
	v.lists(tree)
	v.Click("[name=ko]")
	v.Shows("#alert", "strike out 2 moves, from 4e5e: ko forbids")
	v.at("moves 5e4e")
	v.Reload()
	v.Has(".moves button:disabled", 2)
	v.Click(tab("rules"), "[name=ko]")
	v.lists(tree)
	v.Has(".moves button:disabled", 0)
}

func (v visit) finishAGame() {
	v.paste("9/8P/9/9/9/1n7/p8/2g6/K6P1 b - 1")
	v.Click(tab("play"), "[name=here]")
	v.move("2i", "2h")
	const ending = "Gote wins by checkmate. The engine has won."
	v.Shows(".play-state", ending)
	mate := v.Eval("document.querySelector('.moves').lastChild.lastChild.textContent")
	v.Press(kb.Home)
	v.Shows(".play-state", ending)
	v.move("1b", "1a")
	v.lists("P-2h (P-1a+) " + mate)

	v.Press(kb.Home)
	v.Click("[name=here]")
	v.Shows(".play-state", "Your move")
	v.lists("P-2h (P-1a+) " + mate)
	v.move("2i", "2h")
	v.Shows(".play-state", ending)
	v.Click("[name=take-back]")
	v.Shows(".play-state", "Your move")
	v.lists("P-1a+")
}

func (v visit) keepAGame() {
	// A game that goes on from a stored one takes neither its result nor its scores.
	v.Click(tab("games"), "#games-panel [data-game='0']")
	v.Shows(".caption", "Sente wins")
	v.Click(tab("play"))
	v.Set("[name=side]", "gote")
	v.Click("[name=here]")
	v.Shows(".play-state", "Your move")
	v.Shows(".caption", "Your own line")
	v.Has(".notation [hidden] > .graph", 1)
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
	v.Click("[name=resign]")
	v.Shows(".play-state", "Sente wins by resignation. The engine has won.")
	v.Click("[name=undo]")
	stillOn()
}

func (v visit) saveAndOpen() {
	v.paste(`[Sente "Aya"] 1. P-2f {A } 2. P-8d?! (2. P-9d) 3. P-2e 1-0`)
	const tree = "P-2f A P-8d?! (P-9d) P-2e Sente wins by resignation."
	v.lists(tree)
	file := v.Download("[name=save]")
	saved, err := record.Load(file, rules.Ko)
	if err != nil || saved.Start.Rules() != rules.Standard || saved.Ending.Result != rules.SenteWins || len(saved.MainLine()[0].Children) != 2 {
		v.t.Fatalf("the file holds %+v, %v", saved, err)
	}
	v.Click("[name=reset]")
	v.lists("")
	v.Upload("[name=file]", file)
	v.lists(tree)
	v.Shows(".caption", "Aya – ?")

	if err := os.WriteFile(file, []byte("P-2f\nP-2e"), 0o666); err != nil {
		v.t.Fatal(err)
	}
	v.Upload("[name=file]", file)
	v.refused("line 2: illegal move P-2e")
	v.lists(tree)
}

// Changing what is stored stands for a second tab with the same record.
func (v visit) shareTheStorage() {
	v.move("2g", "2f")
	v.lists("P-2f")
	v.Eval("((key) => localStorage.setItem(key, localStorage.getItem(key).replace('2g2f', '1g1f')))(history.state.key)")
	v.move("8c", "8d")
	v.Click(tab("record"), "[name=restore]")
	v.lists("P-1f")
	v.Click("#alert [name=act]")
	v.lists("P-2f P-8d")
}
