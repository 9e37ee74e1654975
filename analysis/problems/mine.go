package problems

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/onekingshogi/oneking/analysis/internal/replay"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/work"
)

const (
	// DefaultNodes is the solver's limit for each question, unless another is given.
	DefaultNodes = 100_000
	// MaxNodes is the most that may be given.
	MaxNodes = 1_000_000_000
	// DefaultKeep is the most problems in a set, unless another number is given.
	DefaultKeep = 500
)

// Options configures Mine. A zero field has the default given beside it.
type Options struct {
	// Data names the datasets.
	Data []string
	// Out is the folder to write, or to resume in.
	Out string
	// Games is how many of the won games are mined, from the first; all.
	Games int
	// Keep is the most problems in the set; DefaultKeep.
	Keep int
	// Nodes limits each question to the solver; the folder's, or DefaultNodes. More finds longer problems.
	Nodes int64
	work.Host
}

// Mine makes at most one problem from each won game of the datasets, which must have
// the same rules. It writes the best of them to the folder, as JSON and as a page.
// Games that an earlier call has mined there are not mined again.
func Mine(ctx context.Context, o Options) (_ *Set, err error) {
	r, games, err := wonGames(ctx, o.Data, o.Games)
	if err != nil {
		return nil, err
	}
	folder, err := store.Claim(o.Out, "problem set", JSONName, PageName)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, folder.Unlock()) }()
	mined, err := openCheckpoint(folder, o.Out, settings{r, o.Nodes})
	if err != nil {
		return nil, err
	}
	if err := o.Accept(); err != nil {
		return nil, err
	}
	if err := mined.add(ctx, games, o); err != nil {
		return nil, err
	}

	var found []*Problem
	for _, game := range games {
		if p := mined.Games[gameKey(game)]; p != nil {
			found = append(found, p)
		}
	}
	found = distinct(found)
	set := &Set{Version: formatVersion, Rules: r, Games: len(games), Found: len(found), Problems: choose(found, cmp.Or(o.Keep, DefaultKeep))}
	return set, set.write(folder)
}

var errEnough = errors.New("enough games")

// wonGames returns the datasets' rules, and the POSITION of each distinct game that was won on the board.
func wonGames(ctx context.Context, paths []string, most int) (r rules.Rules, games []string, err error) {
	seen := map[string]bool{}
	for i, path := range paths {
		data, err := dataset.Open(path)
		if err != nil {
			return r, nil, err
		}
		if i > 0 && data.Spec().Rules != r {
			return r, nil, input.Errorf("%s has the rules %s, and %s has %s: mine each alone", paths[0], r, path, data.Spec().Rules)
		}
		r = data.Spec().Rules
		err = data.Each(ctx, func(g *dataset.Game) error {
			if most > 0 && len(games) >= most {
				return errEnough
			}
			if text := replay.PositionText(g, len(g.Moves)); g.Result != rules.Draw && g.Termination.ByRules() && !seen[text] {
				games, seen[text] = append(games, text), true
			}
			return nil
		})
		if err != nil && !errors.Is(err, errEnough) {
			return r, nil, err
		}
	}
	if len(games) == 0 {
		err = input.Errorf("no game was won on the board, so there is nothing to mine: play some with `oneking selfplay`")
	}
	return r, games, err
}

// add mines the games that the checkpoint lacks.
func (c *checkpoint) add(ctx context.Context, games []string, o Options) error {
	var missing []request
	for _, game := range games {
		if _, mined := c.Games[gameKey(game)]; !mined {
			missing = append(missing, request{game, c.Unproved[gameKey(game)]})
		}
	}
	if len(missing) == 0 {
		return nil
	}
	done := len(games) - len(missing)
	count := o.Counter("problems", "games")
	count(done, len(games))
	err := miningKind.Run(ctx, o.Host, c.Settings, slices.All(missing), func(_ int, r request, p *Problem) error {
		if p != nil {
			if _, err := p.study(c.Settings.Rules); err != nil {
				return fmt.Errorf("%w: %w", work.ErrBadResult, err)
			}
		}
		c.Games[gameKey(r.Game)] = p
		delete(c.Unproved, gameKey(r.Game))
		done++
		count(done, len(games))
		return c.saveIfDue()
	})
	return errors.Join(err, checkpointFormat.Save(c.dir, c))
}
