package server

import (
	"cmp"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

// openRequest is text that was typed at a position, or a file.
type openRequest struct {
	positionRequest
	Text string `json:"text"`
	File string `json:"file"` // its name
	Data []byte `json:"data"`
}

// open reads what a person gives the board, and returns it as a tree.
func (s *Server) open(request openRequest) (treeResponse, error) {
	r, continues, err := request.read()
	if err != nil {
		return treeResponse{}, err
	}
	t := treeOf(r)
	if moves := len(t.Steps) - 1; moves > record.BoardMoves {
		return treeResponse{}, input.Errorf("%s has %d moves, and the board holds at most %d", cmp.Or(request.File, "the text"), moves, record.BoardMoves)
	}
	response, err := s.tree(t)
	response.Continues = continues
	return response, err
}

func (o openRequest) read() (r *record.Record, continues bool, err error) {
	if o.File != "" {
		r, err = record.Parse(o.File, o.Data, o.Rules)
		return r, false, err
	}
	g, err := o.game()
	if err != nil {
		return nil, false, err
	}
	return record.Paste(o.Text, g)
}

func treeOf(r *record.Record) moveTree {
	t := moveTree{Start: rules.NewGame(r.Start).String(), Rules: r.Start.Rules(), Tags: r.Tags, Steps: stepsOf(&r.Root, nil)}
	if e := r.Ending; e.Result != rules.Ongoing && !e.Termination.ByRules() {
		t.Steps[len(r.MainLine())].Ending = &statedEnding{e.Result.String(), e.Termination.String()}
	}
	return t
}
