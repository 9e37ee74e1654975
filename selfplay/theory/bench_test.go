package theory

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// timedRunner adds up the time that another runner spends between handing out a task and delivering it.
type timedRunner struct {
	answer func(work.Job) func(work.Task) []byte
	spent  time.Duration
}

func (r *timedRunner) Run(ctx context.Context, job work.Job, tasks work.Tasks, deliver func(work.Task, []byte) error) error {
	answer := r.answer(job)
	return fakeRunner(func(task work.Task) []byte {
		began := time.Now()
		defer func() { r.spent += time.Since(began) }()
		return answer(task)
	}).Run(ctx, job, tasks, deliver)
}

// invent answers a request without a search: a few legal moves, with scores spread as real ones are.
func invent(task work.Task) []byte {
	var r request
	_ = json.Unmarshal(task.Input, &r)
	p, moves := game(r.Run).Position(), r.Moves
	if moves == nil {
		moves = p.LegalMoves()
	}
	rng := rand.New(rand.NewPCG(p.Key(), uint64(len(moves))))
	f := finding{Depth: 1, Rest: rng.IntN(200) - 100}
	if r.Moves != nil {
		f.Rest -= 500
	}
	for _, i := range rng.Perm(len(moves))[:min(linesPerSearch, len(moves))] {
		next := *p
		if p.Play(moves[i], &next); !next.HasMoves() {
			f.Lines = append(f.Lines, engine.Line{Score: engine.Mate - 1, Moves: moves[i : i+1]})
			continue
		}
		f.Rest -= rng.IntN(200)
		f.Lines = append(f.Lines, engine.Line{Score: f.Rest, Moves: slices.Concat(moves[i:i+1], next.LegalMoves()[:1])})
	}
	if r.Moves == nil {
		f.Shallow = f.Lines[0].Moves[0]
	}
	return must(json.Marshal(f))
}

// BenchmarkBookkeeping gives the share of a growth's time that is not searching.
func BenchmarkBookkeeping(b *testing.B) {
	runner := &timedRunner{answer: func(job work.Job) func(work.Task) []byte {
		worker := must(job.NewWorker())
		return func(task work.Task) []byte { return must(worker(b.Context(), task)) }
	}}
	for b.Loop() {
		grown(b, Options{Out: b.TempDir(), Weights: must(eval.Load("best")), Nodes: defaultNodes, Positions: 100, Host: work.Host{Runner: runner}})
	}
	b.ReportMetric(100*(1-runner.spent.Seconds()/b.Elapsed().Seconds()), "%bookkeeping")
}

// BenchmarkLargeTheory grows a million positions from invented searches. At several sizes
// it gives the bookkeeping for a position, saves included, and what it takes to open the theory and work out its ranges.
func BenchmarkLargeTheory(b *testing.B) {
	o := quick(b, 0)
	for _, size := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			const timed = 5000
			runner := &timedRunner{answer: func(work.Job) func(work.Task) []byte { return invent }}
			var began time.Time
			o.Positions, o.Runner, o.OnStep = size, runner, func(p progress.Step) {
				if began.IsZero() && p.Done > size-timed {
					began, runner.spent = time.Now(), 0
				}
			}
			grown(b, o)
			bookkeeping := time.Since(began) - runner.spent

			var before, after runtime.MemStats
			var theory *Theory
			runtime.GC()
			runtime.ReadMemStats(&before)
			for b.Loop() {
				theory = must(Load(o.Out))
				theory.Probe(theory.Start())
			}
			runtime.GC()
			runtime.ReadMemStats(&after)
			b.ReportMetric(float64(after.HeapAlloc-before.HeapAlloc)/1e6, "MB-kept")
			b.ReportMetric(float64(bookkeeping.Microseconds())/timed, "µs-growth/position")
			runtime.KeepAlive(theory)
		})
	}
}
