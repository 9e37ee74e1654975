package dataset

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// VerifyOptions are the options of Verify.
type VerifyOptions struct {
	// Workers is how many shards are checked at once; 0 means one for each core.
	Workers int
	// Progress, if not nil, is told how many games are done. Calls do not overlap.
	Progress func(done, total int)
}

// Verify checks every file's hash, replays every game, and holds every row of
// both tables to the rules. It lists what is damaged, and any table that the
// manifest does not list. The error is only ever the context's.
func (d *Dataset) Verify(ctx context.Context, options VerifyOptions) ([]Damage, error) {
	var mu sync.Mutex
	done, total := 0, d.Games()
	damages, err := inspect(ctx, d.shards, options.Workers, func(s Shard) *Damage {
		_, damage := d.read(s, true)
		mu.Lock()
		defer mu.Unlock()
		if done += s.Count; options.Progress != nil {
			options.Progress(done, total)
		}
		return damage
	})
	if err != nil {
		return nil, err
	}
	return append(damages, d.strays()...), nil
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
