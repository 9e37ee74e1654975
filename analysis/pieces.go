package analysis

import (
	"cmp"

	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// pieces are the kinds that a player can own. A hand holds the first handKinds.
var pieces = [...]rules.Kind{
	rules.Pawn, rules.Lance, rules.Knight, rules.Silver, rules.Gold, rules.Bishop, rules.Rook,
	rules.ProPawn, rules.ProLance, rules.ProKnight, rules.ProSilver, rules.Horse, rules.Dragon,
}

const (
	handKinds = 7
	// A row is Sente's surplus of each kind on the board and in hand, then who is
	// to move, and a constant.
	rowWidth = len(pieces) + handKinds + 2
	// Neighbouring positions are highly correlated, so one in five is enough. The
	// stride is odd so that both players are seen to move.
	sampleStride = 5
	samplePlies  = 200
)

// isSampled reports whether the regression takes the position at a ply. The choice
// must not depend on the game's length, which is tied to its outcome.
func (w *replayer) isSampled(ply int) bool {
	return ply >= w.game.RandomPlies && ply < samplePlies && uint64(ply)%sampleStride == w.hash%sampleStride
}

func appendMaterial(rows []int8, p *rules.Position) []int8 {
	for _, piece := range pieces {
		rows = append(rows, int8(p.Pieces(rules.Sente, piece).Count()-p.Pieces(rules.Gote, piece).Count()))
	}
	for _, piece := range pieces[:handKinds] {
		rows = append(rows, int8(p.Hand(rules.Sente).Count(piece)-p.Hand(rules.Gote).Count(piece)))
	}
	if p.Side() == rules.Sente {
		return append(rows, 1, 1)
	}
	return append(rows, -1, 1)
}

// pieceValues regresses outcomes on material in quiet positions, taking each
// finished game once however often it was played.
func pieceValues(games []dataset.Game, all []gameFacts) []PieceValue {
	// A cluster is a line of a theory, or else a single game.
	var clusters [][]stats.Game
	places := map[uint64]int{}
	var surplus [rowWidth]int // games that show each feature
	seen, decisive := make(map[uint64]bool, len(all)), false
	for i, f := range all {
		if g := &games[i]; g.Termination != rules.MaxPlies && len(f.material) > 0 && !seen[f.hash] {
			seen[f.hash], decisive = true, decisive || g.Result != rules.Draw
			countShown(&surplus, f.material)
			key := cmp.Or(f.line, f.hash)
			if _, found := places[key]; !found {
				places[key], clusters = len(clusters), append(clusters, nil)
			}
			clusters[places[key]] = append(clusters[places[key]], stats.Game{Rows: f.material, Outcome: float64(halfPoints(g)) / 2})
		}
	}
	if !decisive {
		clusters = nil
	}
	fit := stats.Logistic(clusters, rowWidth)
	elo := func(logit float64) float64 { return logit * stats.EloPerLogit }
	values := make([]PieceValue, len(pieces))
	for i, piece := range pieces {
		values[i] = PieceValue{Piece: piece.String(), Board: fit[i].Map(elo), BoardGames: surplus[i], Hand: stats.Unknown()}
		if i < handKinds {
			values[i].Hand, values[i].HandGames = fit[len(pieces)+i].Map(elo), surplus[len(pieces)+i]
		}
	}
	return values
}

// countShown adds one to the count of each feature that any of a game's rows has.
func countShown(counts *[rowWidth]int, rows []int8) {
	var shown [rowWidth]bool
	for i, x := range rows {
		shown[i%rowWidth] = shown[i%rowWidth] || x != 0
	}
	for i, is := range shown {
		counts[i] += oneIf(is)
	}
}
