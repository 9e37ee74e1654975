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
	"github.com/onekingshogi/oneking/tuning"
	"github.com/onekingshogi/oneking/tuning/internal/settings"
)

// BestName is the file in a run's folder that holds the best weights so far.
const BestName = "best.weights"

// Loop is a run whose folder this process holds.
type Loop struct {
	o       Options
	folder  *store.Folder
	seed    uint64
	records map[int]*record // the undamaged ones, by generation

	playSettings, matchSettings settings.Named
	noted                       map[string]bool
}

// Result is the state of a run.
type Result struct {
	Generations []Generation  `json:"generations"` // the finished ones
	Best        *eval.Weights `json:"-"`
	OutOfTime   bool          `json:"out_of_time"` // the budget ended the work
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
	l = &Loop{o: o, records: map[int]*record{}, noted: map[string]bool{}}
	if err := o.check(); err != nil {
		return nil, err
	}
	if err := l.describe(); err != nil {
		return nil, err
	}
	if l.folder, err = store.Claim(o.Out, "run"); err != nil {
		return nil, err
	}
	if err := l.loadRecords(); err != nil {
		return nil, errors.Join(err, l.Close())
	}
	return l, nil
}

// Seed returns the seed from which every stage derives its own.
func (l *Loop) Seed() uint64 { return l.seed }

// Close lets other writers into the folder.
func (l *Loop) Close() error { return l.folder.Unlock() }

func generationName(n int) string { return fmt.Sprintf("gen-%03d", n) }

func (l *Loop) path(n int, name string) string {
	return filepath.Join(l.o.Out, generationName(n), name)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// loadRecords reads the generations that were begun, chooses the seed, and checks
// that their recorded settings match the options.
func (l *Loop) loadRecords() error {
	seed, damage := l.o.Selfplay.Seed, error(nil)
	for n := 1; exists(l.path(n, "")); n++ {
		r, err := readRecord(l.path(n, ""))
		if errors.Is(err, errDamaged) {
			damage = err
			l.note(fmt.Sprintf("%v, so that generation's fit and match are worked out again", err))
		} else if err != nil {
			return err
		}
		if r == nil {
			continue
		}
		l.records[n], seed = r, cmp.Or(seed, &r.Seed)
		l.seed = *seed
		now := l.settings(n, r.Fit != nil)
		now[engineSetting] = r.Settings[engineSetting]
		if differences := settings.Differences(r.Settings, now); differences != "" {
			return input.Errorf("%s was made with other settings: %s; give the earlier ones to go on, or another --out to start afresh",
				l.path(n, ""), differences)
		}
	}
	if seed == nil && damage != nil {
		return input.Errorf("%w, and it held the run's seed: give that with --seed (config.yaml has it)", damage)
	}
	l.seed = *cmp.Or(seed, new(selfplay.DrawSeed()))
	return nil
}

// Run brings the run to its number of generations, or as far as the budget
// allows, and leaves the best weights in its folder.
func (l *Loop) Run(ctx context.Context) (Result, error) {
	work := ctx
	if l.o.Budget > 0 {
		var cancel func()
		work, cancel = context.WithDeadline(ctx, time.Now().Add(l.o.Budget))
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
			within = work
		}
		err := l.generation(within, n, &result)
		if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
			result.OutOfTime = true
			break
		}
		if err == nil && fresh && !l.finished(n+1) {
			err = l.saveBest(result.Best)
		}
		if err != nil {
			return result, err
		}
		if l.o.OnGeneration != nil {
			l.o.OnGeneration(result.Generations[n-1])
		}
	}
	return result, l.saveBest(result.Best)
}

func (l *Loop) finished(n int) bool { return l.records[n] != nil && l.records[n].Match != nil }

func (l *Loop) saveBest(w *eval.Weights) error {
	return store.WriteFile(filepath.Join(l.o.Out, BestName), w.Encode())
}

// note passes each text on once, since every stage would repeat a warning about the weights.
func (l *Loop) note(text string) {
	if l.o.Selfplay.Note != nil && !l.noted[text] {
		l.noted[text] = true
		l.o.Selfplay.Note(text)
	}
}

func (l *Loop) progress(p Progress) {
	if l.o.Progress != nil {
		l.o.Progress(p)
	}
}
