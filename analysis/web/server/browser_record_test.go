package server

import (
	"os"
	"strings"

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

	v.Has(".switches input", len(rules.Table()))
	v.Click("[name=mutual-draw]")
	v.Shows("[name=in-force]", "mutual-draw,no-hand")
	v.Click("[name=first-checker]")
	v.Shows("[name=in-force]", "Rules: no-hand,first-checker")
	v.Picture("serve-switches")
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

// saves checks how the saved file ends, whatever its line breaks, and returns its path.
func (v visit) saves(want string) string {
	v.t.Helper()
	v.Click(tab("record"))
	file := v.Download("[name=save]")
	text, err := os.ReadFile(file)
	if words := func(text string) string { return strings.Join(strings.Fields(text), " ") }; err != nil || !strings.HasSuffix(words(string(text)), words(want)) {
		v.t.Fatalf("the file holds\n%s, %v; want it to end with\n%s", text, err, want)
	}
	return file
}

func (v visit) keepEveryNote() {
	v.paste(everyNote)
	v.lists("Ahead. First. P-2f! $14 Review: my own words. Before. P-8d? Mine. After. Review: P-1d was best. Gote wins by resignation. (P-1d P-2e) (Or P-9d $16)")
	v.Picture("serve-notes")
	v.Click("[name=last]", "[name=annotate]")
	v.Set("[name=comment]", "Edited.")
	v.Reload()
	v.ready()
	v.saves(strings.Replace(everyNote, "Mine.", "Edited.", 1))
}

func (v visit) pasteNextMoves() {
	v.paste("P-2f {Kept.} P-8d P-9f P-9d")
	v.Click("[name=last]")
	v.paste("5. P-1f {New.} (5. P-2e) 6. P-1d")
	v.lists("P-2f Kept. P-8d P-9f P-9d P-1f New. (P-2e) P-1d")
	v.at("9c9d 1g1f 1c1d")
}

// missedMate is a game in which Gote's first move misses a mate in one.
const missedMate = "9/8P/9/9/9/1n7/p8/2g6/K6P1 w RBG 1 moves 7h6h {Mine.} B*6f"

func (v visit) reviewAGame() {
	v.paste(missedMate)
	const before = "G-6h Mine. B*6f"
	v.lists(before)
	v.Click("[name=review]")
	v.Shows("#alert", "Gote: 1 blunder, 0 mistakes, 0 inaccuracies")
	v.Shows(".moves", "G-6h??Mine.Review: Blunder")
	v.Has(".variation", 1)
	v.Shows(".graph output", "Ply 0 of 2: score −M1")
	v.Picture("serve-review")
	reviewed := v.Eval("document.querySelector('.moves').textContent")
	v.Click("#alert [name=close]", "[name=review]")
	v.Shows("#alert", "Gote: 1 blunder")
	v.Await("document.querySelector('.moves').textContent + '$'", reviewed+"$")
	v.Click("[name=undo]")
	v.Has("#alert:empty", 1)
	v.Click("[name=undo]")
	v.lists(before)
}

func (v visit) editDuringAReview() {
	v.paste(missedMate)
	// Each answer waits for release(), and the page edits the record meanwhile.
	for _, route := range []string{"review", "annotate"} {
		v.intercept(route, "new Promise((resolve) => { window.release = () => resolve(real()); })")
	}
	release := func(edit func()) {
		v.Await("typeof window.release", "function")
		edit()
		v.Eval("release(), window.release = undefined")
	}
	v.Click("[name=review]")
	release(func() { v.Click("[name=last]", "[name=delete]") })
	release(func() {
		v.Click("[name=annotate]")
		v.Set("[name=mark]", "!?")
	})
	release(func() {})
	v.Shows("#alert", "Gote: 1 blunder")
	v.Shows(".moves", "G-6h!?Mine.Review: Blunder")
	v.Has(".moves > button", 1)
}

// The fixture is a browser's storage as the release 1a0d9da left it.
func (v visit) openReleasedRecords() {
	stored, err := os.ReadFile("testdata/browser-1a0d9da.json")
	if err != nil {
		v.t.Fatal(err)
	}
	v.Eval("Object.assign(localStorage, " + string(stored) + ")")
	restore := func(key string) {
		v.Eval("history.replaceState({key: 'oneking-record-" + key + "'}, '')")
		v.Reload()
		v.ready()
	}
	v.Click(tab("record"))
	v.Has("[name=restore]", 3)
	v.Click("[name=restore]")
	v.lists("P-1f G-7b")
	v.Shows(".play-state", "Your move")
	restore("3752014448-1891782920")
	v.Shows("[name=in-force]", "ko")
	v.Has(".moves button:disabled", 2)
	restore("2740312064-902231773")
	v.Has(".graph", 1)
	v.saves(`[Sente "Aya"] {First.} 1. G-6h?? {Mine. Review: Blunder: the winning chance falls from 100% to 20%. P-9h+ won at once.}
		(1. P-9h+) 2. B*6f!? (2. B*5e {Other.}) 1-0 resignation`)
	v.Click("[name=review]")
	v.Shows("#alert", "Gote: 1 blunder")
	v.Await("document.querySelector('.moves').textContent.split('Review: Blunder').length", "2")
}
