package study

import (
	"context"
	"fmt"
	"slices"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/selfplay"
)

// variationsOf returns a cell with half and twice its margin, and played by the other weights.
func (r *run) variationsOf(base cell) (cells []cell) {
	base.precision = r.precisionAt(base.nodes)
	for _, margin := range []int{r.Opening.Margin / 2, min(2*r.Opening.Margin, selfplay.MaxMargin)} {
		if c := base; margin > 0 && margin != r.Opening.Margin {
			c.name, c.margin = fmt.Sprintf("%s-margin-%d", base.name, margin), margin
			cells = append(cells, c)
		}
	}
	if c, other := base, r.Sensitivity.Weights; other != nil && other.Hash() != r.Weights.Hash() {
		c.name, c.weights = fmt.Sprintf("%s-weights-%.8s", base.name, other.Hash()), other
		cells = append(cells, c)
	}
	return cells
}

// addSensitivity plays the variations of the focus, once the grid is played.
func (r *run) addSensitivity(ctx context.Context, grid []cell) error {
	at := max(0, slices.IndexFunc(grid, func(c cell) bool { return c.nodes == r.FocusNodes }))
	for _, c := range r.variationsOf(grid[at]) {
		played, err := r.complete(ctx, c, c.name)
		if err != nil {
			return err
		}
		condition := "margin"
		if c.weights != nil {
			condition = "weights"
		}
		r.result.Sensitivity = append(r.result.Sensitivity, analysis.Variation{Cell: played, Difference: played.Minus(r.result.Cells[at], condition)})
	}
	return nil
}
