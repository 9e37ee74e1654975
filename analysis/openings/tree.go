package openings

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"github.com/onekingshogi/oneking/analysis/internal/group"
	"github.com/onekingshogi/oneking/analysis/internal/replay"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

const (
	defaultPlies = 40
	// chunk is how many games, or buckets of visits, a goroutine takes at once.
	chunk = 512
)

// Options says how to build a tree.
type Options struct {
	Rules   rules.Rules // that the games were played under
	Plies   int         // moves of each game to take in; 0 means 40
	Workers int         // 0 means all cores; the tree does not depend on it
	// FromTheory says that the games follow the lines of a theory, after StartPlies
	// given moves. A line's moves then count as chosen, and intervals count lines.
	FromTheory bool
	StartPlies int
}

// Tree is the opening tree of some games. It is safe for concurrent use.
type Tree struct {
	rules  rules.Rules
	plies  int
	games  []dataset.Game
	visits []visit // sorted by key, then game
	root   uint64
	values map[uint64]nodeValue
	traps  []Trap

	lines      []uint64 // of each game, if the games are from a theory
	startPlies int
}

// visit is a game's first arrival at a position.
type visit struct {
	key  uint64
	game uint32
	ply  uint16
	move rules.Move // NoMove if the game ended here
}

// Build indexes games, which the tree keeps and the caller must not change. A
// game's ID in the tree is its place in the slice.
func Build(ctx context.Context, games []dataset.Game, o Options) (*Tree, error) {
	t := &Tree{rules: o.Rules, plies: cmp.Or(o.Plies, defaultPlies), games: games}
	if o.FromTheory {
		t.lines, t.startPlies = make([]uint64, len(games)), o.StartPlies
		for id := range games {
			t.lines[id] = games[id].Line()
		}
	}
	keys, err := t.replayAll(ctx, o.Workers)
	if err != nil {
		return nil, err
	}
	if err := t.index(ctx, o.Workers, keys); err != nil {
		return nil, err
	}
	starts, most := map[uint64]int{}, 0
	for _, game := range keys {
		starts[game[0]]++
		if starts[game[0]] > most {
			t.root, most = game[0], starts[game[0]]
		}
	}
	return t, t.backUp(ctx)
}

// Rules returns the rules of the tree's games.
func (t *Tree) Rules() rules.Rules { return t.rules }

// Plies returns how many moves of each game the tree holds.
func (t *Tree) Plies() int { return t.plies }

// replayAll returns the keys of each game's positions within the tree's reach.
func (t *Tree) replayAll(ctx context.Context, workers int) ([][]uint64, error) {
	keys := make([][]uint64, len(t.games))
	return keys, replay.Each(ctx, workers, len(t.games), chunk, func(id int) error {
		g := &t.games[id]
		keys[id] = make([]uint64, min(t.plies, len(g.Moves)+1))
		return replay.Walk(g, t.rules, t.plies, func(ply int, p *rules.Position) {
			if ply < t.plies {
				keys[id][ply] = p.Key()
			}
		})
	})
}

// index sorts the visits. A counting sort on the key's top bits comes first, which
// keeps the time nearly linear in the number of games.
func (t *Tree) index(ctx context.Context, workers int, keys [][]uint64) error {
	const shift = 48
	each := func(do func(visit)) {
		for id, game := range keys {
			moves := t.games[id].Moves
			for ply, key := range game {
				v := visit{key, uint32(id), uint16(ply), rules.NoMove}
				if ply < len(moves) {
					v.move = moves[ply]
				}
				do(v)
			}
		}
	}
	bounds := make([]int, 1<<(64-shift)+1)
	each(func(v visit) { bounds[v.key>>shift+1]++ })
	for i := 1; i < len(bounds); i++ {
		bounds[i] += bounds[i-1]
	}
	visits, next := make([]visit, bounds[len(bounds)-1]), slices.Clone(bounds)
	each(func(v visit) {
		visits[next[v.key>>shift]] = v
		next[v.key>>shift]++
	})
	err := replay.Each(ctx, workers, len(bounds)-1, chunk, func(b int) error {
		slices.SortFunc(visits[bounds[b]:bounds[b+1]], func(x, y visit) int {
			if x.key != y.key {
				return cmp.Compare(x.key, y.key)
			}
			return cmp.Or(cmp.Compare(x.game, y.game), cmp.Compare(x.ply, y.ply))
		})
		return nil
	})
	t.visits = slices.CompactFunc(visits, func(x, y visit) bool { return x.key == y.key && x.game == y.game })
	return err
}

// visitsTo returns the visits to one position.
func (t *Tree) visitsTo(key uint64) []visit {
	from := sort.Search(len(t.visits), func(i int) bool { return t.visits[i].key >= key })
	rest := t.visits[from:]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].key > key })]
}

// frequent returns the visits to each position that at least minGames reached:
// the earliest positions first, and of those the most played.
func (t *Tree) frequent(minGames int) [][]visit {
	type position struct {
		visits []visit
		ply    uint16
	}
	var positions []position
	for from, to := 0, 0; from < len(t.visits); from = to {
		for to < len(t.visits) && t.visits[to].key == t.visits[from].key {
			to++
		}
		if visits := t.visits[from:to]; len(visits) >= minGames {
			positions = append(positions, position{visits, earliest(visits).ply})
		}
	}
	slices.SortFunc(positions, func(x, y position) int {
		return cmp.Or(cmp.Compare(x.ply, y.ply), cmp.Compare(len(y.visits), len(x.visits)), cmp.Compare(x.visits[0].key, y.visits[0].key))
	})
	groups := make([][]visit, len(positions))
	for i, p := range positions {
		groups[i] = p.visits
	}
	return groups
}

// earliest returns the visit that stands for a position: the first game to
// reach it in the fewest plies.
func earliest(visits []visit) visit {
	return slices.MinFunc(visits, func(x, y visit) int { return cmp.Compare(x.ply, y.ply) })
}

// byMove groups a position's visits by the move played, the most played first.
// Games that ended there are left out.
func byMove(visits []visit) [][]visit {
	groups := group.By(visits, func(v visit) rules.Move { return v.move })
	slices.SortStableFunc(groups, func(x, y []visit) int { return cmp.Compare(len(y), len(x)) })
	return slices.DeleteFunc(groups, func(g []visit) bool { return g[0].move == rules.NoMove })
}

// position returns a visit's position, or the one so many plies after it. It checks no
// move, since Build has checked all within the tree's reach.
func (t *Tree) position(v visit, after int) *rules.Position {
	g := &t.games[v.game]
	p, _ := replay.Start(g, t.rules)
	for _, m := range g.Moves[:int(v.ply)+after] {
		p.Play(m, &p)
	}
	return &p
}

// firstChosen returns the ply of the first move in a game that a player or its theory chose.
func (t *Tree) firstChosen(game uint32) int {
	if t.lines != nil {
		return t.startPlies
	}
	return t.games[game].RandomPlies
}

// countChosen counts the visits whose move was the player's own choice.
func (t *Tree) countChosen(visits []visit) int {
	n := 0
	for _, v := range visits {
		if int(v.ply) >= t.firstChosen(v.game) {
			n++
		}
	}
	return n
}
