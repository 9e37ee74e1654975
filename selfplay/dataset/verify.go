package dataset

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/onekingshogi/oneking/internal/cores"
	"github.com/onekingshogi/oneking/internal/progress"
)

// ScanOptions are the options of work that reads a whole dataset.
type ScanOptions struct {
	// Workers is how many shards are read at once; 0 means one for each core.
	Workers int
	progress.Reporter
}

// Verify checks every file's hash, replays every game, and checks every row of both
// tables against the replay. It lists the damaged files, and any table that the
// manifest does not list. The only error that it returns is the context's.
func (d *Dataset) Verify(ctx context.Context, options ScanOptions) ([]Damage, error) {
	damages, err := d.scan(ctx, options, true, func([]Game) {})
	if err != nil {
		return nil, err
	}
	if d.usedSpare {
		damages = append(damages, Damage{Path: filepath.Join(d.dir, manifestName), Cause: "only its spare copy can be read"})
	}
	return append(damages, d.unlistedFiles()...), nil
}

// scan reads shards in parallel, and calls visit with the games of each, one call at a
// time and in any order. A damaged shard gives no games.
func (d *Dataset) scan(ctx context.Context, options ScanOptions, replay bool, visit func([]Game)) ([]Damage, error) {
	var mu sync.Mutex
	done, total := 0, d.Games()
	return checkShards(ctx, d.shards, options.Workers, func(s Shard) *Damage {
		games, damage := d.read(s, replay)
		mu.Lock()
		defer mu.Unlock()
		visit(games)
		done += s.Count
		options.Progress(progress.Step{Label: "reading", Unit: "games", Done: done, Total: total})
		return damage
	})
}

func (d *Dataset) checkHashes(ctx context.Context, workers int) ([]Damage, error) {
	return checkShards(ctx, d.shards, workers, func(s Shard) *Damage {
		return d.load(s, func(*Encoded) *Damage { return nil })
	})
}

// checkShards runs check on each shard in parallel, and returns the damage in shard
// order. Zero workers means one for each core.
func checkShards(ctx context.Context, shards []Shard, workers int, check func(Shard) *Damage) ([]Damage, error) {
	found := make([]*Damage, len(shards))
	err := cores.Each(ctx, workers, len(shards), func(i int) error {
		found[i] = check(shards[i])
		return nil
	})
	var damages []Damage
	for _, damage := range found {
		if damage != nil {
			damages = append(damages, *damage)
		}
	}
	return damages, err
}

// unlistedFiles finds .arrow files that the manifest does not list, which other tools
// would read as part of the dataset.
func (d *Dataset) unlistedFiles() (found []Damage) {
	for _, t := range tableKinds {
		entries, _ := os.ReadDir(t.folder(d.dir)) // if the folder is missing, its shards are already reported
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
