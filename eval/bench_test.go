package eval

import (
	"strconv"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

// BenchmarkEvaluator evaluates the children of some positions, as a search does.
func BenchmarkEvaluator(b *testing.B) {
	var positions []rules.Position
	eachPosition(2, func(p *rules.Position) {
		for _, m := range p.LegalMoves()[:min(8, len(p.LegalMoves()))] {
			var next rules.Position
			p.Play(m, &next)
			positions = append(positions, next)
		}
	})
	run := func(name string, w *Weights) {
		b.Run(name, func(b *testing.B) {
			e := NewEvaluator(w)
			for i := 0; b.Loop(); i++ {
				e.Evaluate(&positions[i%len(positions)])
			}
		})
	}
	run("linear", randomLinear(b))
	for _, width := range []int{32, 64, 128, 256, 512} {
		run(strconv.Itoa(width), randomOfWidth(b, width, false))
	}
	run("attacks", randomWithAttacks(b))
}
