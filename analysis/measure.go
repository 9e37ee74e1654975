package analysis

import (
	"github.com/onekingshogi/oneking/analysis/internal/replay"
	"github.com/onekingshogi/oneking/analysis/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// Indexes into tally.ratios. From kingTime on there is one for each square.
const (
	length = iota
	branching
	checks
	kingMoves
	drops
	captures
	crossChecks
	checkRuns
	leadChanges
	decidedPly
	decidedShare
	kingTime
	numRatios = kingTime + squares
)

const squares = rules.NumSquares

// tally holds whole-number sums over games, so tallies merge in any order.
type tally struct {
	ratios          [numRatios]stats.Ratio
	mates           [squares]int
	wins, comebacks int // among games with scores
}

func (t *tally) merge(o *tally) {
	for i := range t.ratios {
		t.ratios[i].Merge(o.ratios[i])
	}
	for i := range t.mates {
		t.mates[i] += o.mates[i]
	}
	t.wins += o.wins
	t.comebacks += o.comebacks
}

// gameFacts is what is kept of each game after it has been replayed.
type gameFacts struct {
	hash                   uint64 // equal for copies
	start                  uint64
	crossChecks, checkRuns int
	material               []int8 // rows for the regression of piece values
}

// replayer follows one game, position by position.
type replayer struct {
	gameFacts
	game   *dataset.Game
	counts [numRatios]int
	cross  int    // plies in a row that gave check
	run    [2]int // each player's moves in a row that gave check
	first  rules.Color
	king   rules.Square
}

// add replays a game into the tally.
func (t *tally) add(g *dataset.Game, r rules.Rules) (gameFacts, error) {
	w := replayer{game: g}
	if err := replay.Walk(g, r, len(g.Moves), w.visit); err != nil {
		return gameFacts{}, err
	}
	plies := len(g.Moves)
	t.ratios[length].Add(plies, 1)
	for i := branching; i <= captures; i++ {
		t.ratios[i].Add(w.counts[i], plies)
	}
	t.ratios[crossChecks].Add(w.crossChecks, 1)
	t.ratios[checkRuns].Add(w.checkRuns, 1)
	for i := kingTime; i < numRatios; i++ {
		t.ratios[i].Add(w.counts[i], plies+1)
	}
	if g.Termination == rules.Checkmate {
		t.mates[w.king]++
	}
	t.addDrama(g, w.first)
	return w.gameFacts, nil
}

func (w *replayer) visit(ply int, p *rules.Position) {
	w.king = p.King()
	w.counts[kingTime+int(w.king)]++
	if ply == 0 {
		w.first, w.start = p.Side(), p.Key()
		w.hash = uint64(replay.Continuation(w.game, 0).Add(w.start))
	} else {
		w.afterMove(p.InCheck(), ply%2)
	}
	if ply == len(w.game.Moves) {
		return
	}
	m := w.game.Moves[ply]
	w.counts[branching] += p.CountMoves()
	if m.IsDrop() {
		w.counts[drops]++
	} else if m.From() == w.king {
		w.counts[kingMoves]++
	}
	if p.IsCapture(m) {
		w.counts[captures]++
	} else if !p.InCheck() && w.isSampled(ply) {
		w.material = appendMaterial(w.material, p)
	}
}

func (w *replayer) afterMove(check bool, player int) {
	if !check {
		w.cross, w.run[player] = 0, 0
		return
	}
	w.counts[checks]++
	w.cross++
	w.run[player]++
	w.crossChecks, w.checkRuns = max(w.crossChecks, w.cross), max(w.checkRuns, w.run[player])
}

// addDrama counts a game's lead changes and comeback from the engine's scores.
// first is the side to move at ply 0.
func (t *tally) addDrama(g *dataset.Game, first rules.Color) {
	// Scores are turned to the winner's view, or in a draw to the first mover's.
	outcome := g.Result.Outcome(first)
	view := 1
	if outcome < 0 {
		view = -1
	}
	var leader, changes, worst int
	decided, scored := -1, false
	for ply := range g.Moves {
		score, known := replay.Score(g, ply)
		if !known {
			continue
		}
		score *= view * (1 - 2*(ply%2))
		scored, worst = true, min(worst, score)
		if lead := max(-1, min(1, score/LeadScore)); lead != 0 {
			if lead == -leader {
				changes++
			}
			leader = lead
		}
		if score < LeadScore {
			decided = -1
		} else if decided < 0 {
			decided = ply
		}
	}
	if !scored {
		return
	}
	t.ratios[leadChanges].Add(changes, 1)
	if outcome == 0 {
		return
	}
	if decided < 0 {
		decided = len(g.Moves)
	}
	t.ratios[decidedPly].Add(decided, 1)
	t.ratios[decidedShare].Add(decided, len(g.Moves))
	t.wins++
	if worst <= -ComebackScore {
		t.comebacks++
	}
}
