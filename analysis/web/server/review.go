package server

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/analysis/review"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// reviewInfo is a review's progress. The last one sent has the rest of the fields.
type reviewInfo struct {
	Done    int            `json:"done"`
	Total   int            `json:"total"`
	Review  *review.Review `json:"review,omitempty"`
	Summary string         `json:"summary,omitempty"`
}

// review judges the moves that lead to a position.
func (s *Server) review(ctx context.Context, at positionRequest, send func(any)) error {
	g, err := at.game()
	if err != nil {
		return err
	}
	o := review.Options{
		Weights: s.options.Weights, Params: s.options.Params, Theory: s.options.Theory, Nodes: s.options.ReviewNodes,
		Host: work.Host{Workers: max(1, s.options.Threads)},
	}
	o.OnStep = func(step progress.Step) { send(reviewInfo{Done: step.Done, Total: step.Total}) }
	var found *review.Review
	// A review has engines of its own, and borrows one only to count as a search.
	if busy := s.engines.withEngine(ctx, func(*engine.Engine) { found, err = review.Game(ctx, g, o) }); busy != nil {
		return busy
	}
	if err == nil {
		send(reviewInfo{Review: found, Summary: summaryOf(found)})
	}
	return err
}

type annotateRequest struct {
	moveTree
	Review review.Review `json:"review"`
}

// annotate returns a tree with a review's notes and lines in place of an earlier review's.
// It is a route of its own because the tree may be edited while a review runs.
func (s *Server) annotate(request annotateRequest) (treeResponse, error) {
	t := request.moveTree
	if _, _, err := t.replay(); err != nil {
		return treeResponse{}, err
	}
	r := new(record.Record)
	path := []*record.Node{&r.Root}
	endings := map[*record.Node]*statedEnding{} // has every node that was sent
	for _, step := range t.Steps {
		if step.Ply > 0 {
			m, _ := rules.ParseMove(step.Move) // replay has checked it
			path = append(path[:step.Ply], path[step.Ply-1].Add(m))
		}
		path[step.Ply].Notes, endings[path[step.Ply]] = step.Notes, step.Ending
	}
	request.Review.Annotate(r)
	for n, e := range endings {
		if e != nil { // a better line stops where a game ended
			n.Children = slices.DeleteFunc(n.Children, func(child *record.Node) bool {
				_, sent := endings[child]
				return !sent
			})
		}
	}
	t.Steps = stepsOf(&r.Root, endings)
	return s.tree(t)
}

func summaryOf(r *review.Review) string {
	var sides []string
	for i, p := range r.Players {
		sides = append(sides, fmt.Sprintf("%s: %s, %s, %s", prose.Capital(rules.Color(i).String()),
			prose.Plural(p.Blunders, "blunder"), prose.Plural(p.Mistakes, "mistake"), prose.Plural(p.Inaccuracies, "inaccuracy")))
	}
	return strings.Join(sides, ". ")
}
