package server

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

type saveResponse struct {
	Text string `json:"text"`
}

// save returns a tree as the text of a record.
func save(t moveTree) (saveResponse, error) {
	r, err := t.record()
	if err != nil {
		return saveResponse{}, err
	}
	text, err := r.Encode()
	return saveResponse{string(text)}, err
}

// record puts into comments what a record cannot hold: illegal moves, and an ending
// in a variation.
func (t moveTree) record() (*record.Record, error) {
	start, frames, err := t.replay()
	if err != nil {
		return nil, err
	}
	r := &record.Record{Start: start, Tags: t.Tags, Root: record.Node{Notes: t.Steps[0].Notes}}
	remarks := map[*record.Node][]string{}
	endings := map[*record.Node]*statedEnding{&r.Root: t.Steps[0].Ending}
	path := []*record.Node{&r.Root} // by ply, as far as the current line is legal
	for i := 1; i < len(t.Steps); i++ {
		step, branches := t.Steps[i], t.Steps[i].Ply <= len(path)
		path = path[:min(len(path), step.Ply)]
		last := path[len(path)-1]
		if frames[i].Illegal != "" {
			if branches {
				remarks[last] = append(remarks[last], fmt.Sprintf("Illegal under %s:", t.Rules))
			}
			remarks[last] = append(remarks[last], step.text())
			continue
		}
		m, _ := rules.ParseMove(step.Move) // replay has checked it
		n := last.Add(m)
		n.Notes, path = step.Notes, append(path, n)
		if frames[i].Result == "" {
			endings[n] = step.Ending
		}
	}
	end := cutAtEnding(&r.Root, endings)
	for n, e := range endings {
		if e != nil && (n != end || !e.apply(r)) {
			remarks[n] = append(remarks[n], fmt.Sprintf("Result: %s, %s.", e.Result, e.Termination))
		}
	}
	for n, texts := range remarks {
		n.Comment += " " + strings.Join(texts, " ")
	}
	return r, nil
}

// text writes a step for a comment.
func (s treeStep) text() string {
	words := []string{s.Before, fmt.Sprintf("%d. %s%s", s.Ply, s.Move, s.ShownMark())}
	for _, glyph := range s.Glyphs {
		words = append(words, fmt.Sprintf("$%d", glyph))
	}
	words = append(words, s.Comment, s.After, s.Review.Comment)
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// cutAtEnding ends the main line where the game ended, and returns its last node. As in
// PGN, moves that were tried after a resignation become a variation that repeats the last move.
func cutAtEnding(n *record.Node, endings map[*record.Node]*statedEnding) *record.Node {
	for len(n.Children) > 0 {
		parent := n
		if n = n.Children[0]; endings[n] != nil && len(n.Children) > 0 {
			parent.Children = slices.Insert(parent.Children, 1, &record.Node{Move: n.Move, Children: n.Children})
			n.Children = nil
		}
	}
	return n
}

// apply makes e the record's ending, if the main line can have ended so.
func (e statedEnding) apply(r *record.Record) bool {
	g, err := r.Game()
	if err != nil {
		return false
	}
	r.Ending, err = g.PlayText(e.Result + " " + e.Termination)
	return err == nil
}
