package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/match"
	"github.com/onekingshogi/oneking/selfplay/work"
	"github.com/onekingshogi/oneking/tuning"
)

// Kind marks a run's folder, as for store.Claim.
const Kind = "run"

// BestName is the file in a run's folder that holds the best weights so far.
const BestName = "best.weights"

// Loop is a run whose folder this process holds.
type Loop struct {
	o       Options
	folder  *store.Folder
	seed    uint64
	records map[int]*record // the undamaged ones, by generation

	playSettings, matchSettings store.Settings
}

// Result is the state of a run.
type Result struct {
	Generations []Generation  `json:"generations"` // the finished ones
	Best        *eval.Weights `json:"-"`
	OutOfTime   bool          `json:"out_of_time"` // the budget ended the work
	// GainMatch is the last kept weights against the run's start, in games that did not choose
	// them. It is nil if none were kept. If it shows a loss, Best is the start again.
	GainMatch *match.Stats `json:"gain_match"`
	// Engines are the signatures of the engines that played the generations'
	// matches. A run that was continued after an upgrade has more than one.
	Engines []string `json:"engines"`

	network *eval.Weights // the latest network, promoted or not
}

// Open takes the folder o.Out, which must be new, empty, or a run's. It refuses
// one that has a writer, and one that other settings made, naming what differs.
// The caller must Close the result.
func Open(o Options) (l *Loop, err error) {
	if o.Selfplay.Weights == nil {
		if o.Selfplay.Weights, err = eval.Load("material"); err != nil {
			return nil, err
		}
	}
	began := firstSettings(o.Out)
	o.Selfplay.Opening = o.Selfplay.Opening.Resume(began["selfplay.opening"])
	o.Match.Opening = o.Match.Opening.Resume(began["match.opening"])
	o.Selfplay.Reporter = o.Selfplay.Once() // every stage would repeat a warning about the weights
	o.Match.Rules = o.Selfplay.Rules
	if o.Auto {
		limits := selfplay.Limits{Nodes: measureNodes}
		o.Match.A.Limits, o.Match.B.Limits, o.Match.Pairs, o.Match.SPRT = limits, limits, gainPairs, nil
		o.Selfplay.Nodes = o.step(1).nodes
	}
	l = &Loop{o: o, records: map[int]*record{}}
	if err := o.check(); err != nil {
		return nil, err
	}
	if err := l.describe(); err != nil {
		return nil, err
	}
	if l.folder, err = store.Claim(o.Out, Kind, BestName); err != nil {
		return nil, err
	}
	if err := l.loadRecords(); err != nil {
		return nil, errors.Join(err, l.Close())
	}
	return l, nil
}

// Seed returns the seed from which every stage derives its own.
func (l *Loop) Seed() uint64 { return l.seed }

// Folder returns the run's folder, for the outputs of later stages.
func (l *Loop) Folder() *store.Folder { return l.folder }

// Close lets other writers into the folder.
func (l *Loop) Close() error { return l.folder.Unlock() }

func generationName(n int) string { return fmt.Sprintf("gen-%03d", n) }

func (l *Loop) path(n int, name string) string {
	return filepath.Join(l.o.Out, generationName(n), name)
}

// host returns the host of generation n's stages.
func (l *Loop) host(n int) work.Host { return l.o.Selfplay.Within(fmt.Sprint("generation ", n)) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// keepAside renames a file that is about to be made again, since someone may have edited it.
func keepAside(path string) (err error) {
	if exists(path) {
		_, err = store.SetAside(path, "damaged")
	}
	return err
}

// loadRecords reads the generations that were begun, chooses the seed, and checks
// that their recorded settings match the options.
func (l *Loop) loadRecords() error {
	seed, damaged := l.o.Selfplay.Seed, ""
	for n := 1; exists(l.path(n, "")); n++ {
		r, path := new(record), recordFormat.Path(l.path(n, ""))
		found, err := recordFormat.Load(l.path(n, ""), r)
		if errors.Is(err, store.ErrDamaged) {
			damaged = path
			l.o.Selfplay.Warnf("%s is damaged, so that generation's fit and match are worked out again", path)
			err = keepAside(path)
		}
		if err != nil {
			return err
		}
		if !found {
			continue
		}
		l.records[n], seed = r, cmp.Or(seed, &r.Seed)
		l.seed = *seed
		now := l.settings(n, r.Fit != nil)
		now[engineSetting] = r.Settings[engineSetting]
		if err := store.RefuseDifferences(l.o.Out, store.Differences(r.Settings, now)); err != nil {
			return err
		}
	}
	if seed == nil && damaged != "" {
		return input.Errorf("%s held the run's seed: give that with --seed", damaged)
	}
	l.seed = *cmp.Or(seed, new(selfplay.DrawSeed()))
	return nil
}

// Run brings the run to its number of generations, or as far as the budget
// allows. It leaves the best weights in its folder, and plays them against the start.
func (l *Loop) Run(ctx context.Context) (Result, error) {
	budgeted := ctx
	if l.o.Budget > 0 {
		var cancel func()
		budgeted, cancel = context.WithDeadline(ctx, time.Now().Add(l.o.Budget))
		defer cancel()
	}
	result := Result{Generations: []Generation{}, Engines: []string{}, Best: l.o.Selfplay.Weights}
	if result.Best.Model() == tuning.Network {
		result.network = result.Best
	}
	for n := 1; n <= l.o.Generations || l.finished(n); n++ {
		// The budget must not cut short the reading of what is already done.
		within, fresh := ctx, !l.finished(n)
		if fresh {
			within = budgeted
		}
		if fresh && !l.finished(n+1) {
			if err := l.saveBest(result.Best); err != nil {
				return result, err
			}
		}
		err := l.generation(within, n, &result)
		if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
			result.OutOfTime = true
			break
		}
		if err != nil {
			return result, err
		}
		if l.o.OnGeneration != nil {
			l.o.OnGeneration(result.Generations[n-1])
		}
	}
	if err := l.saveBest(result.Best); err != nil {
		return result, err
	}
	gain, err := l.measureGain(ctx, result.Best)
	if result.GainMatch = gain; err != nil || gain == nil || !(gain.Elo.High < 0) {
		return result, err
	}
	result.Best = l.o.Selfplay.Weights
	return result, l.saveBest(result.Best)
}

func (l *Loop) finished(n int) bool { return l.records[n] != nil && l.records[n].Match != nil }

func (l *Loop) saveBest(w *eval.Weights) error {
	return l.folder.WriteFile(BestName, w.Encode())
}
