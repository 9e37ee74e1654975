//go:build unix

package solver

import (
	"context"
	"math"
	"syscall"
	"testing"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// timeEach gives find a second of CPU time for each long win, and reports the share found
// and the geometric mean of the times. A win that is not found counts as a second.
func timeEach(b *testing.B, prepare func(), find func(ctx context.Context, g *rules.Game) bool) {
	games := longWins(b)
	var found, logSum, total float64
	for b.Loop() {
		found, logSum, total = 0, 0, 0
		for _, g := range games {
			prepare()
			ctx, cancel := context.WithCancel(b.Context())
			began := cpuTime()
			go func() {
				for ; ctx.Err() == nil && cpuTime()-began < time.Second; time.Sleep(50 * time.Millisecond) {
				}
				cancel()
			}()
			won, took := find(ctx, g), cpuTime()-began
			if cancel(); won && took <= time.Second {
				found++
			} else {
				took = time.Second
			}
			logSum, total = logSum+math.Log(took.Seconds()*1000), total+took.Seconds()
		}
	}
	b.ReportMetric(100*found/float64(len(games)), "%found")
	b.ReportMetric(math.Exp(logSum/float64(len(games))), "geomean-ms")
	b.ReportMetric(total, "cpu-s")
}

// BenchmarkLongWins compares the solver with the engine's search. The engine has found a
// win when it scores a mate or, more generously, when it judges a cycle of checks as won.
func BenchmarkLongWins(b *testing.B) {
	b.Run("solver", func(b *testing.B) {
		s := newSolver(b, 64)
		timeEach(b, func() {}, func(ctx context.Context, g *rules.Game) bool {
			return s.SolveFor(ctx, g, g.Position().Side(), Limits{ChecksOnly: true, AnyLength: true}).Outcome == Win
		})
	})
	weights, err := eval.Load("best")
	if err != nil {
		b.Fatal(err)
	}
	e, err := engine.New(engine.Options{Weights: weights})
	if err != nil {
		b.Fatal(err)
	}
	for name, wins := range map[string]func(score int) bool{
		"engine-mate":   func(score int) bool { return score > 0 && engine.IsMate(score) },
		"engine-judged": func(score int) bool { return score > eval.MaxScore },
	} {
		b.Run(name, func(b *testing.B) {
			timeEach(b, e.NewGame, func(ctx context.Context, g *rules.Game) (found bool) {
				ctx, cancel := context.WithCancel(ctx)
				defer cancel()
				e.Search(ctx, g, engine.Limits{OnIteration: func(r engine.Result) {
					if found = found || wins(r.Lines[0].Score); found {
						cancel()
					}
				}})
				return found
			})
		})
	}
}
