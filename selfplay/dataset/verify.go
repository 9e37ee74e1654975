package dataset

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
)

// ScanOptions are the options of work that reads a whole dataset.
type ScanOptions struct {
	// Workers is how many shards are read at once; 0 means one for each core.
	Workers int
	// Progress, if not nil, is told how many games are done. Calls do not overlap.
	Progress func(done, total int)
}

// Verify checks every file's hash, replays every game, and holds every row of
// both tables to the rules. It lists what is damaged, and any table that the
// manifest does not list. The error is only ever the context's.
func (d *Dataset) Verify(ctx context.Context, options ScanOptions) ([]Damage, error) {
	damages, err := d.scan(ctx, options, true, func([]Game) {})
	if err != nil {
		return nil, err
	}
	return append(damages, d.strays()...), nil
}

// scan reads shards in parallel, and shows visit the sound ones, one at a time and in any order.
func (d *Dataset) scan(ctx context.Context, options ScanOptions, replay bool, visit func([]Game)) ([]Damage, error) {
	var mu sync.Mutex
	done, total := 0, d.Games()
	return inspect(ctx, d.shards, options.Workers, func(s Shard) *Damage {
		games, damage := d.read(s, replay)
		mu.Lock()
		defer mu.Unlock()
		visit(games)
		if done += s.Count; options.Progress != nil {
			options.Progress(done, total)
		}
		return damage
	})
}

func (d *Dataset) checkHashes(ctx context.Context, workers int) ([]Damage, error) {
	return inspect(ctx, d.shards, workers, func(s Shard) *Damage {
		return d.load(s, func(*Encoded) *Damage { return nil })
	})
}

// inspect runs check on shards, with so many workers or else on all cores, and lists its finds in order.
func inspect(ctx context.Context, shards []Shard, workers int, check func(Shard) *Damage) ([]Damage, error) {
	if workers < 1 {
		workers = runtime.GOMAXPROCS(0)
	}
	found := make([]*Damage, len(shards))
	var group errgroup.Group
	group.SetLimit(workers)
	for i := 0; i < len(shards) && ctx.Err() == nil; i++ {
		group.Go(func() error {
			found[i] = check(shards[i])
			return nil
		})
	}
	_ = group.Wait() // no check returns an error
	var damages []Damage
	for _, damage := range found {
		if damage != nil {
			damages = append(damages, *damage)
		}
	}
	return damages, ctx.Err()
}

// strays finds the files that other tools would take for part of the dataset.
func (d *Dataset) strays() (found []Damage) {
	for _, t := range tables {
		entries, _ := os.ReadDir(t.folder(d.dir)) // without it, every shard has been named as missing
		for _, entry := range entries {
			path := filepath.Join(t.folder(d.dir), entry.Name())
			if !strings.HasSuffix(path, ".arrow") || strings.HasPrefix(entry.Name(), ".") {
				continue
			}
			var number int
			_, _ = fmt.Sscanf(entry.Name(), "%d", &number) // any other name differs from the path below
			if _, listed := d.current(number); !listed || path != t.path(d.dir, number) {
				found = append(found, Damage{Path: t.folder(d.dir), Cause: "it holds " + entry.Name() + ", which the manifest does not list; move that away"})
			}
		}
	}
	return found
}
