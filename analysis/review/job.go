package review

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/engine/solver"
	"github.com/onekingshogi/oneking/selfplay/work"
)

const (
	jobKind        = "review"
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
}

// finding is a task's result: a line, and its score for the side to move.
type finding struct {
	Score int          `json:"score"`
	Line  []rules.Move `json:"line"`
	// Proved says that the solver has proved the score, and that Line ends the game.
	Proved bool `json:"proved"`
}

func (f finding) provedWin() bool { return f.Proved && f.Score > 0 }

type job struct {
	rules   rules.Rules
	weights *eval.Weights
	params  engine.Params
	nodes   int64
}

type wireJob struct {
	Rules   rules.Rules   `json:"rules"`
	Weights work.Weights  `json:"weights"`
	Params  engine.Params `json:"params,omitzero"`
	Nodes   int64         `json:"nodes"`
	Solver  int           `json:"solver"`
}

func init() { work.Register(jobKind, decodeJob) }

func (j *job) Kind() string { return jobKind }

func (j *job) Encode() ([]byte, work.Files, error) {
	files := work.Files{}
	weights, err := files.AddWeights(j.weights, j.rules)
	if err != nil {
		return nil, nil, err
	}
	text, err := json.Marshal(wireJob{j.rules, weights, j.params, j.nodes, solver.Signature})
	return text, files, err
}

func decodeJob(text []byte, fetch work.Fetch) (work.Job, error) {
	var w wireJob
	if err := work.Unmarshal(text, &w); err != nil {
		return nil, err
	}
	if w.Solver != solver.Signature {
		return nil, work.ErrOtherBuild
	}
	if err := checkNodes(w.Nodes); err != nil {
		return nil, err
	}
	weights, err := w.Weights.Load(fetch, w.Rules)
	return &job{w.Rules, weights, w.Params, w.Nodes}, err
}

func (j *job) NewWorker() (work.Worker, error) {
	// About an entry for each node, since the table is cleared for every position.
	e, err := engine.New(engine.Options{Weights: j.weights, Params: j.params, HashKB: int(max(16, min(j.nodes/64, 256<<10)))})
	if err != nil {
		return nil, err
	}
	s, err := solver.New(solverMemoryMB)
	return func(ctx context.Context, task work.Task) ([]byte, error) {
		var r request
		if err := work.Unmarshal(task.Input, &r); err != nil {
			return nil, err
		}
		g, err := rules.ParseGame(r.Position, j.rules)
		if err != nil {
			return nil, err
		}
		f, err := analyst{e, s, j.nodes}.answer(ctx, g, r)
		if err != nil {
			return nil, err
		}
		return json.Marshal(f)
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
	return finding{scoreBefore(f.Score), append([]rules.Move{move}, f.Line...), f.Proved}, nil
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
