package server

import (
	"context"
	"fmt"
	"strings"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

type saveResponse struct {
	Text string `json:"text"`
}

// save sends a tree as the text of a record.
func save(_ context.Context, t moveTree, send func(any)) error {
	r, err := t.record()
	if err != nil {
		return err
	}
	text, err := r.Encode()
	if err == nil {
		send(saveResponse{string(text)})
	}
	return err
}

// record puts into comments what a record cannot hold: illegal moves, and an ending
// anywhere but after the main line.
func (t moveTree) record() (*record.Record, error) {
	start, frames, err := t.replay()
	if err != nil {
		return nil, err
	}
	r := &record.Record{Start: start, Tags: t.Tags, Root: record.Node{Notes: record.Notes{Comment: t.Steps[0].Comment}}}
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
			remarks[last] = append(remarks[last], strings.TrimSpace(fmt.Sprintf("%d. %s%s %s", step.Ply, step.Move, step.Mark, step.Comment)))
			continue
		}
		m, _ := rules.ParseMove(step.Move) // replay has checked it
		n := last.Add(m)
		n.Mark, n.Comment, path = step.Mark, step.Comment, append(path, n)
		if frames[i].Result == "" {
			endings[n] = step.Ending
		}
	}
	end := &r.Root
	for len(end.Children) > 0 {
		end = end.Children[0]
	}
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

// apply makes e the record's ending, if the main line can have ended so.
func (e statedEnding) apply(r *record.Record) bool {
	g, err := r.Game()
	if err != nil {
		return false
	}
	r.Ending, err = g.PlayText(e.Result + " " + e.Termination)
	return err == nil
}
