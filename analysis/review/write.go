package review

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/analysis/web"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

// The files of a review's folder.
const (
	PageName   = "index.html"
	RecordName = "game.txt"
	jsonName   = "review.json"
)

// Claim locks a folder for Write. It must be new, empty, or an earlier review's whose files
// nobody has edited. The caller must unlock it.
func Claim(dir string) (*store.Folder, error) {
	return store.Claim(dir, "review", RecordName, jsonName, PageName)
}

// Write stores the review, the record that it has annotated, and a page of both.
func (r *Review) Write(folder *store.Folder, annotated *record.Record) error {
	text, err := annotated.Encode()
	if err != nil {
		return err
	}
	numbers, err := json.MarshalIndent(r, "", " ")
	if err != nil {
		return err
	}
	return errors.Join(
		folder.WriteFile(RecordName, text),
		folder.WriteFile(jsonName, append(numbers, '\n')),
		folder.WriteStream(PageName, web.Page{Title: "game review", Script: "review", Data: newPageData(r, annotated)}.Write))
}

// pageData is ReviewedGame in analysis/web/assets/review/main.js.
type pageData struct {
	Review *Review           `json:"review"`
	Start  string            `json:"start"`
	Steps  []pageStep        `json:"steps"`
	Names  [2]string         `json:"names"`
	Ending map[string]string `json:"ending,omitempty"`
	// NamesNote goes with the opening's name.
	NamesNote string `json:"names_note"`
}

type pageStep struct {
	Ply     int         `json:"ply"`
	Frame   board.Frame `json:"frame"`
	Mark    string      `json:"mark,omitempty"`
	Comment string      `json:"comment,omitempty"`
}

func newPageData(r *Review, rec *record.Record) *pageData {
	g := rules.NewGame(rec.Start)
	d := &pageData{Review: r, Start: g.String(), Names: [2]string{"Sente", "Gote"}, NamesNote: openings.NamesNote}
	for _, tag := range rec.Tags {
		for c := range rules.Color(2) {
			if strings.EqualFold(tag.Name, c.String()) {
				d.Names[c] = tag.Value
			}
		}
	}
	if e := rec.Ending; e.Result != rules.Ongoing && !e.Termination.ByRules() {
		d.Ending = map[string]string{"result": e.Result.String(), "termination": e.Termination.String()}
	}
	d.addSteps(g, &rec.Root, board.Now(g))
	return d
}

func (d *pageData) addSteps(g *rules.Game, n *record.Node, frame board.Frame) {
	comment := strings.Join(strings.Fields(strings.Join([]string{n.Before, n.Comment, n.After, n.Review.Comment}, " ")), " ")
	d.Steps = append(d.Steps, pageStep{g.Plies(), frame, n.ShownMark(), comment})
	here := g.Save()
	for _, child := range n.Children {
		next, _ := board.Play(g, child.Move) // Encode has checked it
		d.addSteps(g, child, next)
		g.Rewind(here)
	}
}
