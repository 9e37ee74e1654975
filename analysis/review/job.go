package review

import (
	"context"
	"errors"
	"slices"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/engine/solver"
	"github.com/onekingshogi/oneking/selfplay/work"
)

const (
	solverMemoryMB = 16
	// deeperFactor multiplies the nodes of a deeper request.
	deeperFactor = 3
)

// request is a task's input.
type request struct {
	Position string `json:"position"`
	Deeper   bool   `json:"deeper,omitempty"`
	// Only asks for the score of one move, and Except for that of the best but one.
	// Both take it from a search of the position after the move.
	Only   rules.Move `json:"only,omitempty"`
	Except rules.Move `json:"except,omitempty"`

	subject *ply // stays with the caller
}

// finding is a task's result: a line, and its score for the side to move.
type finding struct {
	Score int          `json:"score"`
	Line  []rules.Move `json:"line"`
	// Proved says that the solver has proved the score, and that Line ends the game.
	Proved bool `json:"proved"`
}

func (f finding) provedWin() bool { return f.Proved && f.Score > 0 }

// settings is what all of a review's tasks share.
type settings struct {
	Rules   rules.Rules
	Weights *eval.Weights
	Params  engine.Params
	Nodes   int64
}

var searchKind = work.NewKind("review", 1, settings.start)

func (s settings) start() (work.Func[request, finding], error) {
	if err := work.CheckNodes(s.Nodes, MaxNodes); err != nil {
		return nil, err
	}
	// About an entry for each node, since the table is cleared for every position.
	e, err := engine.New(engine.Options{Weights: s.Weights, Params: s.Params, HashKB: int(max(16, min(s.Nodes/64, 256<<10)))})
	if err != nil {
		return nil, err
	}
	prover, err := solver.New(solverMemoryMB)
	return func(ctx context.Context, r request) (finding, error) {
		g, err := rules.ParseGame(r.Position, s.Rules)
		if err != nil {
			return finding{}, err
		}
		return analyst{e, prover, s.Nodes}.answer(ctx, g, r)
	}, err
}

// analyst values positions.
type analyst struct {
	engine *engine.Engine
	solver *solver.Solver
	nodes  int64
}

func (a analyst) answer(ctx context.Context, g *rules.Game, r request) (finding, error) {
	if r.Deeper {
		a.nodes *= deeperFactor
	}
	move := r.Only
	if r.Except != rules.NoMove {
		others := slices.DeleteFunc(g.Position().LegalMoves(), func(m rules.Move) bool { return m == r.Except })
		if len(others) == 0 || g.Result() != rules.Ongoing {
			return finding{}, errors.New("the position has no other move")
		}
		a.engine.NewGame()
		move = a.engine.Search(ctx, g, engine.Limits{Nodes: a.nodes, RootMoves: others}).Lines[0].Moves[0]
	}
	if move == rules.NoMove {
		return a.value(ctx, g), nil
	}
	if err := g.Play(move); err != nil {
		return finding{}, err
	}
	f := a.value(ctx, g)
	return finding{engine.ScoreBefore(f.Score), append([]rules.Move{move}, f.Line...), f.Proved}, nil
}

// value asks the solver for a win by checks, and otherwise the engine.
func (a analyst) value(ctx context.Context, g *rules.Game) finding {
	if g.Result() != rules.Ongoing {
		return finding{Score: g.Result().Outcome(g.Position().Side()) * engine.Mate, Proved: true}
	}
	solverNodes := a.nodes/4 + 1
	if f, proved := provedFinding(a.solver.Solve(ctx, g, solver.Limits{ChecksOnly: true, Nodes: solverNodes})); proved {
		return f
	}
	a.engine.NewGame()
	best := a.engine.Search(ctx, g, engine.Limits{Nodes: a.nodes}).Lines[0]
	if engine.IsMate(best.Score) { // with quiet moves, it seems
		plies := engine.Mate - max(best.Score, -best.Score)
		if f, proved := provedFinding(a.solver.Solve(ctx, g, solver.Limits{Plies: plies, AnyLength: true, Nodes: a.nodes})); proved {
			return f
		}
	}
	line, end := slices.Clone(best.Moves), g.Clone()
	if illegal := slices.IndexFunc(line, func(m rules.Move) bool { return end.Play(m) != nil }); illegal >= 0 {
		line = line[:illegal] // it runs on past a repetition
	}
	return finding{Score: best.Score, Line: line}
}

func provedFinding(r solver.Result) (finding, bool) {
	f := finding{engine.Mate - len(r.Line), r.Line, true}
	if r.Outcome == solver.Loss {
		f.Score = -f.Score
	}
	return f, r.Outcome == solver.Win || r.Outcome == solver.Loss
}
