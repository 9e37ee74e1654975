package review

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"

	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/analysis/internal/page"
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

// Folder is a review's folder, which this process alone may write to.
type Folder struct {
	*store.Folder
	dir string
}

// Claim locks a folder, which must be new, empty or an earlier review's. The caller must unlock it.
func Claim(dir string) (*Folder, error) {
	f, err := store.Claim(dir, "review")
	if err != nil {
		return nil, err
	}
	return &Folder{f, dir}, nil
}

// Write stores a review, the record that it has annotated, and a page of both.
func (f *Folder) Write(r *Review, annotated *record.Record) error {
	text, err := annotated.Encode()
	if err != nil {
		return err
	}
	numbers, err := json.MarshalIndent(r, "", " ")
	if err != nil {
		return err
	}
	return errors.Join(
		store.WriteFile(filepath.Join(f.dir, RecordName), text),
		store.WriteFile(filepath.Join(f.dir, jsonName), append(numbers, '\n')),
		store.WriteStream(filepath.Join(f.dir, PageName), page.Page{Title: "game review", Folder: "review", Data: newPageData(r, annotated)}.Write))
}

// pageData is ReviewedGame in web/review/main.js.
type pageData struct {
	Review *Review           `json:"review"`
	Start  string            `json:"start"`
	Steps  []pageStep        `json:"steps"`
	Names  [2]string         `json:"names"`
	Ending map[string]string `json:"ending,omitempty"`
}

type pageStep struct {
	Ply     int         `json:"ply"`
	Frame   board.Frame `json:"frame"`
	Mark    string      `json:"mark,omitempty"`
	Comment string      `json:"comment,omitempty"`
}

func newPageData(r *Review, rec *record.Record) *pageData {
	g := rules.NewGame(rec.Start)
	d := &pageData{Review: r, Start: g.String(), Names: [2]string{"Sente", "Gote"}}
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
	d.Steps = append(d.Steps, pageStep{g.Plies(), frame, n.ShownMark(), strings.Join(strings.Fields(n.Before+" "+n.Comment+" "+n.After+" "+n.Review.Comment), " ")})
	here := g.Save()
	for _, child := range n.Children {
		next, _ := board.Play(g, child.Move) // Encode has checked it
		d.addSteps(g, child, next)
		g.Rewind(here)
	}
}
