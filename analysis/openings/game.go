package openings

import "github.com/onekingshogi/oneking/analysis/internal/replay"

// Game is a whole stored game, ready to show.
type Game struct {
	ID    int      `json:"id"`    // its place among the tree's games
	Index int      `json:"index"` // its number in the dataset that holds it
	Start string   `json:"start"` // SFEN
	Moves []string `json:"moves"`
	// Scores holds, for each move, the engine's score of the position before it,
	// for the side to move; nil where nothing was searched.
	Scores       []*int `json:"scores"`
	OpeningPlies int    `json:"opening_plies"`
	RandomPlies  int    `json:"random_plies"` // leading moves that were not the player's choice
	Result       string `json:"result"`
	Termination  string `json:"termination"`
}

// Game returns the game with the given ID, which must be one of the tree's.
func (t *Tree) Game(id int) Game {
	g := &t.games[id]
	scores := make([]*int, len(g.Moves))
	for ply := range scores {
		if score, known := replay.Score(g, ply); known {
			scores[ply] = &score
		}
	}
	return Game{
		ID: id, Index: g.Index, Start: g.Start, Moves: replay.USIMoves(g.Moves), Scores: scores,
		OpeningPlies: g.OpeningPlies, RandomPlies: g.RandomPlies,
		Result: g.Result.String(), Termination: g.Termination.String(),
	}
}
