package sample

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/onekingshogi/oneking/eval/origin"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// A locator identifies a source's game by its number there, as [dataset.Spec.Locator] does.
type locator func(game int) (id string, index int)

// DatasetHash identifies the games and scores of a dataset: it is the SHA-256 of its position
// files' hashes, each on a line.
func DatasetHash(d *dataset.Dataset) string {
	sum := sha256.New()
	for _, shard := range d.Shards() {
		fmt.Fprintln(sum, shard.PositionsFile.SHA256)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// noteGame records that the sources hold a game.
func (s *Sources) noteGame(locate locator, game int, table bool) {
	id, index := locate(game)
	if n := len(s.games); n > 0 {
		if last := &s.games[n-1]; last.ID == id && last.Table == table && last.First+last.Count == index {
			last.Count++
			return
		}
	}
	s.games = append(s.games, origin.Games{ID: id, First: index, Count: 1, Table: table})
}

// Games lists the games of the set, for the origin of weights that learn from it.
func (s *Set) Games() []origin.Games {
	games := slices.Clone(s.games)
	for i := range games {
		games[i].Validation = s.Validation
	}
	return games
}

// Exclude marks the games that some weights were fitted to. A Set counts them
// as Fitted, and Walk does not keep them.
func (s *Sources) Exclude(fitted []origin.Games) {
	s.fitted = map[string][]origin.Games{}
	for _, g := range fitted {
		s.fitted[g.ID] = append(s.fitted[g.ID], g)
	}
}

// wasFitted reports whether Exclude named a game. A game that the fit held out is not
// one, but only a source of the same form can tell which those were.
func (s *Set) wasFitted(q *sequence) bool {
	if len(s.fitted) == 0 {
		return false
	}
	id, index := q.locate(int(q.game))
	return slices.ContainsFunc(s.fitted[id], func(g origin.Games) bool {
		return g.Has(index) && (g.Table != q.table || !heldOut(q.key, g.Validation))
	})
}
