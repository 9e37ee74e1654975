package review

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/analysis/internal/replay"
	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/theory"
	"github.com/onekingshogi/oneking/selfplay/work"
)

const (
	// DefaultNodes is the search of each position, unless another is given.
	DefaultNodes = 200_000
	// MaxNodes is the most that may be given.
	MaxNodes = 1_000_000_000
	// maxPlies is the longest game that is reviewed.
	maxPlies = 2000

	formatVersion = 1
)

// Options configures a review. Weights and Theory must be set.
type Options struct {
	Weights *eval.Weights
	Params  engine.Params
	// Nodes is the search of each position, where 0 means DefaultNodes. The solver gets a quarter as many.
	Nodes int64
	// Theory values the opening's moves, if it has the game's rules.
	Theory *theory.Theory
	work.Host
}

// Mark grades a move by the winning chance that it lost. It is empty for a sound move.
type Mark string

// The marks, for losses from 5, 10 and 15 points in 100.
const (
	inaccuracy Mark = "inaccuracy"
	mistake    Mark = "mistake"
	blunder    Mark = "blunder"
)

func markOf(loss float64) Mark {
	switch {
	case loss >= 0.15:
		return blunder
	case loss >= 0.10:
		return mistake
	case loss >= 0.05:
		return inaccuracy
	}
	return ""
}

// Symbol returns the mark as records write it: "?!", "?", "??" or "".
func (m Mark) Symbol() string {
	return map[Mark]string{inaccuracy: "?!", mistake: "?", blunder: "??"}[m]
}

// Move is the verdict on one move. Moves are in USI form, and scores are for the mover.
type Move struct {
	// Ply counts from 0.
	Ply  int    `json:"ply"`
	Side string `json:"side"`
	Move string `json:"move"`
	// Best is Move, unless a better one was found. Line starts with it.
	Best string   `json:"best"`
	Line []string `json:"line"`
	// Score is that of Best, and PlayedScore that of Move.
	Score       int `json:"score"`
	PlayedScore int `json:"played_score"`
	// Loss is the difference of their winning chances, from 0 to 1.
	Loss float64 `json:"loss"`
	Mark Mark    `json:"mark"`
	// Theory says that the scores are the theory's.
	Theory bool `json:"theory"`
	// MissedWin is the plies of the proved win in Line, if no forced win is found after Move.
	MissedWin int `json:"missed_win"`
	// Comment says all this in words. It is empty if there is nothing to say.
	Comment string `json:"comment"`
}

// Player sums up one side's moves.
type Player struct {
	Side         string  `json:"side"`
	Moves        int     `json:"moves"`
	Inaccuracies int     `json:"inaccuracies"`
	Mistakes     int     `json:"mistakes"`
	Blunders     int     `json:"blunders"`
	MissedWins   int     `json:"missed_wins"`
	MeanLoss     float64 `json:"mean_loss"`
}

// Review is the verdict on a game.
type Review struct {
	Version  int         `json:"format_version"`
	Rules    rules.Rules `json:"rules"`
	Position string      `json:"position"`
	Weights  string      `json:"weights"`
	Nodes    int64       `json:"nodes"`
	// Opening is the name of the game's first moves. It is empty if the game begins elsewhere.
	Opening string `json:"opening"`
	// TheoryWeights are those of the theory, which may differ from Weights. It is empty if no move has the theory's scores.
	TheoryWeights string `json:"theory_weights"`
	Moves         []Move `json:"moves"`
	// Graph has Sente's score in each position, from the start to the last.
	Graph []int `json:"graph"`
	// LeftTheory is the ply of the move after which the theory has no position of the
	// game. It is nil if the game never was in the theory, or still is.
	LeftTheory *int `json:"left_theory"`
	// Players has Sente and then Gote.
	Players [2]Player `json:"players"`
}

// Game reviews the moves of a game, finished or not.
func Game(ctx context.Context, g *rules.Game, o Options) (*Review, error) {
	if g.Plies() == 0 {
		return nil, input.Errorf("the game has no move to review")
	}
	if g.Plies() > maxPlies {
		return nil, input.Errorf("the game has %d plies, and a review takes at most %d", g.Plies(), maxPlies)
	}
	o.Nodes = cmp.Or(o.Nodes, DefaultNodes)
	plies := pliesOf(g, o.Theory)
	if err := search(ctx, plies, o); err != nil {
		return nil, err
	}

	r := &Review{Version: formatVersion, Rules: g.Position().Rules(), Position: g.String(), Weights: o.Weights.Name(), Nodes: o.Nodes, Opening: openings.Name(g)}
	for i, p := range plies {
		score := p.found.Score
		if p.played != rules.NoMove {
			r.Moves = append(r.Moves, judge(p, plies[i+1]))
			score = r.Moves[i].Score
		}
		r.Graph = append(r.Graph, board.ForSente(score, p.game.Position().Side()))
	}
	if slices.ContainsFunc(r.Moves, func(m Move) bool { return m.Theory }) {
		r.TheoryWeights = o.Theory.Spec().Weights
	}
	r.noteTheory(plies)
	r.sumUp(plies)
	return r, nil
}

// ply is a position of the game, with what is known of it.
type ply struct {
	game *rules.Game
	// played is NoMove in the last position.
	played rules.Move
	// known holds the theory's moves, best first, if it has the position.
	known []theory.Move
	// listed is the move played among them, if the theory's values hold in this game and may judge it.
	listed *theory.Move
	found  finding
	// The second looks: another move than that played, and a longer search of this position.
	alternative, deeper *finding
}

func pliesOf(g *rules.Game, t *theory.Theory) []*ply {
	var plies []*ply
	game, seen, repeated := rules.NewGame(*g.Start()), map[uint64]bool{}, false
	for _, m := range append(slices.Clone(g.Moves()), rules.NoMove) {
		entry, _ := t.Probe(game)
		p := &ply{game: game.Clone(), played: m, known: entry.Moves}
		// The theory does not know that a position has stood before.
		key := game.Position().Key()
		repeated, seen[key] = repeated || seen[key], true
		if i := slices.IndexFunc(p.known, func(k theory.Move) bool { return k.Move == m }); i >= 0 && !repeated && theoryMayJudge(p.known[0], p.known[i]) {
			p.listed = &p.known[i]
		}
		if plies = append(plies, p); m != rules.NoMove {
			_ = game.Play(m) // g has played it
		}
	}
	return plies
}

// theoryMayJudge reports whether a move gets no mark by the theory's values, or else both of them are checked.
func theoryMayJudge(best, played theory.Move) bool {
	return best.Checked && played.Checked || markOf(lossOf(best.Value, played.Value)) == ""
}

func lossOf(best, played int) float64 {
	return math.Round(1e4*(eval.WinningChance(best)-eval.WinningChance(played))) / 1e4
}

// judge compares the move played in p, which led to next, with the best.
func judge(p, next *ply) Move {
	best, reply := cmp.Or(p.alternative, &p.found), cmp.Or(next.deeper, &next.found)
	if p.deeper != nil && p.deeper.Proved {
		best = p.deeper
	}
	m := Move{
		Ply: p.game.Plies(), Side: p.game.Position().Side().String(), Move: p.played.String(),
		Score: best.Score, PlayedScore: engine.ScoreBefore(reply.Score),
	}
	line := best.Line
	switch {
	case p.listed != nil && !best.Proved && !reply.Proved:
		m.Theory, m.Score, m.PlayedScore, line = true, p.known[0].Value, p.listed.Value, p.known[0].SearchedLine()
		if m.PlayedScore == m.Score {
			line = p.listed.SearchedLine()
		}
	case line[0] == p.played && best.Proved:
		m.PlayedScore = m.Score
	case best.Proved && best.Score < 0 && p.alternative == nil: // every move loses
		m.PlayedScore = min(m.PlayedScore, m.Score)
	case line[0] == p.played || m.PlayedScore >= m.Score:
		m.Score, line = m.PlayedScore, append([]rules.Move{p.played}, reply.Line...)
	}
	if best.provedWin() && m.PlayedScore < theory.Won {
		m.MissedWin = len(line)
	}
	m.Loss = lossOf(m.Score, m.PlayedScore)
	m.Mark = markOf(m.Loss)
	m.Line = replay.USIMoves(line)
	m.Best, m.Comment = m.Line[0], m.describe(p.game.Position().Western(line[0]))
	return m
}

func (r *Review) sumUp(plies []*ply) {
	r.Players = [2]Player{{Side: rules.Sente.String()}, {Side: rules.Gote.String()}}
	for i, m := range r.Moves {
		p := &r.Players[plies[i].game.Position().Side()]
		p.Moves++
		p.MeanLoss += (m.Loss - p.MeanLoss) / float64(p.Moves)
		switch m.Mark {
		case inaccuracy:
			p.Inaccuracies++
		case mistake:
			p.Mistakes++
		case blunder:
			p.Blunders++
		}
		if m.MissedWin > 0 {
			p.MissedWins++
		}
	}
}
