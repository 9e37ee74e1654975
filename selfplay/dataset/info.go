package dataset

import (
	"context"

	"github.com/onekingshogi/oneking/rules"
)

// A Tally counts games by how they ended.
type Tally struct {
	Games     int `json:"games"`
	Positions int `json:"positions"`
	SenteWins int `json:"sente_wins"`
	GoteWins  int `json:"gote_wins"`
	// Draws leaves out the Unfinished games, which were stopped at the ply limit.
	Draws      int `json:"draws"`
	Unfinished int `json:"unfinished"`
	// Terminations counts by name those that occurred.
	Terminations map[string]int `json:"terminations"`
}

func newTally() Tally { return Tally{Terminations: map[string]int{}} }

func (t *Tally) add(g *Game) {
	t.Games++
	t.Positions += len(g.Moves)
	t.Terminations[g.Termination.String()]++
	switch {
	case g.Result == rules.SenteWins:
		t.SenteWins++
	case g.Result == rules.GoteWins:
		t.GoteWins++
	case g.Termination == rules.MaxPlies:
		t.Unfinished++
	default:
		t.Draws++
	}
}

// Info describes a dataset.
type Info struct {
	Dir     string `json:"dataset"`
	Version int    `json:"format_version"`
	Program string `json:"program"`
	Spec
	Tally
	Shards int   `json:"shards"`
	Bytes  int64 `json:"bytes"`
	// Missing counts the games that are absent though later ones are there.
	Missing int `json:"missing"`
	// Open is true if a writer is adding shards, or was killed while it did.
	Open bool `json:"open"`
}

// Info reads every game, and sums them up. A damaged shard is an error.
func (d *Dataset) Info(ctx context.Context, options ScanOptions) (Info, error) {
	info := Info{
		Dir: d.dir, Version: d.header.Version, Program: d.header.Program, Spec: d.header.Spec,
		Tally: newTally(), Shards: len(d.shards), Open: d.open,
	}
	damages, err := d.scan(ctx, options, false, func(games []Game) {
		for i := range games {
			info.add(&games[i])
		}
	})
	if err != nil {
		return Info{}, err
	}
	if len(damages) > 0 {
		return Info{}, d.damageError(&damages[0])
	}
	for _, s := range d.shards {
		info.Bytes += s.GamesFile.Bytes + s.PositionsFile.Bytes
		info.Missing = s.End() - info.Games
	}
	return info, nil
}
