package analysis

import (
	"github.com/onekingshogi/oneking/analysis/internal/replay"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// Indexes into tally.ratios. From kingTime and from kingMated there is one for each square.
const (
	length = iota
	branching
	checks
	kingMoves
	drops
	captures
	crossChecks
	checkRuns
	scoreDrama
	chanceDrama = scoreDrama + dramaRatios
	kingTime    = chanceDrama + dramaRatios
	kingMated   = kingTime + squares
	numRatios   = kingMated + squares
)

const squares = rules.NumSquares

// tally holds whole-number sums over games, so tallies merge in any order.
type tally struct {
	ratios [numRatios]stats.Ratio
	// samples holds the same observations by line, if the games are from a theory.
	samples []stats.Lines
	line    uint64 // of the game that is being added
}

func newTally(byLine bool) *tally {
	if byLine {
		return &tally{samples: make([]stats.Lines, numRatios)}
	}
	return &tally{}
}

func (t *tally) observe(ratio, x, y int) {
	t.ratios[ratio].Add(float64(x), float64(y))
	if t.samples != nil {
		t.samples[ratio].Add(t.line, x, y)
	}
}

func (t *tally) merge(o *tally) {
	for i := range t.ratios {
		t.ratios[i].Merge(o.ratios[i])
	}
	for i := range t.samples {
		t.samples[i].Merge(&o.samples[i])
	}
}

// gameFacts is what is kept of each game after it has been replayed.
type gameFacts struct {
	hash                   uint64 // equal for copies
	start                  uint64
	line                   uint64 // equal for games on one line of a theory; 0 for other openings
	crossChecks, checkRuns int
	king                   rules.Square // where it stood last
	forcedEnd              bool         // the last move was the only legal one
	material               []int8       // rows for the regression of piece values
}

// replayer follows one game, position by position.
type replayer struct {
	gameFacts
	game   *dataset.Game
	counts [kingMated]int
	cross  int    // plies in a row that gave check
	run    [2]int // each player's moves in a row that gave check
	first  rules.Color
}

// add replays a game into the tally.
func (t *tally) add(g *dataset.Game, r rules.Rules) (gameFacts, error) {
	w := replayer{game: g}
	if err := replay.Walk(g, r, len(g.Moves), w.visit); err != nil {
		return gameFacts{}, err
	}
	if t.samples != nil {
		w.line = g.Line()
		t.line = w.line
	}
	plies := len(g.Moves)
	t.observe(length, plies, 1)
	for i := branching; i <= captures; i++ {
		t.observe(i, w.counts[i], plies)
	}
	t.observe(crossChecks, w.crossChecks, 1)
	t.observe(checkRuns, w.checkRuns, 1)
	for i := kingTime; i < kingMated; i++ {
		t.observe(i, w.counts[i], plies+1)
	}
	if g.Termination == rules.Checkmate {
		for sq := range squares {
			t.observe(kingMated+sq, oneIf(sq == int(w.king)), 1)
		}
	}
	t.addDrama(g, w.first, byScore)
	t.addDrama(g, w.first, byChance)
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
	legal := p.CountMoves()
	w.counts[branching] += legal
	w.forcedEnd = legal == 1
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
