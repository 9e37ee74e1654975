package server

import (
	"context"
	"fmt"
	"strings"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/analysis/review"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// reviewInfo is a review's progress. The last one sent has the rest of the fields.
type reviewInfo struct {
	Done    int           `json:"done"`
	Total   int           `json:"total"`
	Tree    *treeResponse `json:"tree,omitempty"`
	Scores  []int         `json:"scores,omitempty"` // Sente's, by ply
	Summary string        `json:"summary,omitempty"`
}

// review annotates a tree's main line.
func (s *Server) review(ctx context.Context, t moveTree, send func(any)) error {
	r, err := t.record()
	if err != nil {
		return err
	}
	g, err := r.Game()
	if err != nil {
		return err
	}
	o := review.Options{
		Weights: s.options.Weights, Params: s.options.Params, Theory: s.options.Theory, Nodes: s.options.ReviewNodes,
		Runner:   work.Local{Workers: max(1, s.options.Threads)},
		Progress: func(done, total int) { send(reviewInfo{Done: done, Total: total}) },
	}
	var found *review.Review
	// A review has engines of its own, and borrows one only to count as a search.
	if busy := s.engines.withEngine(ctx, func(*engine.Engine) { found, err = review.Game(ctx, g, o) }); busy != nil {
		return busy
	}
	if err != nil {
		return err
	}
	found.Annotate(r)
	annotated, err := s.judge(treeOf(r))
	if err == nil {
		send(reviewInfo{Tree: &annotated, Scores: found.Graph, Summary: summaryOf(found)})
	}
	return err
}

func summaryOf(r *review.Review) string {
	var sides []string
	for i, p := range r.Players {
		sides = append(sides, fmt.Sprintf("%s: %s, %s, %s", sideName(rules.Color(i)),
			prose.Plural(p.Blunders, "blunder"), prose.Plural(p.Mistakes, "mistake"), prose.Plural(p.Inaccuracies, "inaccuracy")))
	}
	return strings.Join(sides, ". ")
}
