package theory

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/work"
)

const (
	// A search lists its best linesPerSearch moves, but none that is more than
	// listMargin below the best.
	linesPerSearch = 4
	listMargin     = 1000
	// shallowNodes is the search whose mistakes are traps.
	shallowNodes = 1000
	// trapLoss is the least that a trap gives away.
	trapLoss = 600
	// refutationPlies is how much of a refutation is kept.
	refutationPlies = 9
)

// request is a task's input.
type request struct {
	// Run is a POSITION.
	Run string `json:"run"`
	// Moves keeps the search to these. Without it, the position is new.
	Moves []rules.Move `json:"moves,omitempty"`
	// All asks for every move's score.
	All bool `json:"all,omitempty"`

	pending int // the index of its task in the round
}

// finding is a task's result.
type finding struct {
	Lines []engine.Line `json:"lines"`
	// Rest is the most that the other moves searched may score.
	Rest    int        `json:"rest"`
	Shallow rules.Move `json:"shallow"`
	Depth   int        `json:"depth"`
	Nodes   int64      `json:"nodes"`
}

// searchKind is the work of searching a theory's positions.
var searchKind = work.NewKind("theory", 2, searchSettings.start)

type searchSettings struct {
	Rules   rules.Rules
	Weights *eval.Weights
	Params  engine.Params
	Nodes   int64
}

func (s searchSettings) start() (work.Func[request, finding], error) {
	if err := work.CheckNodes(s.Nodes, MaxNodes); err != nil {
		return nil, err
	}
	// About an entry for each node, since the table is cleared for every position.
	e, err := engine.New(engine.Options{Weights: s.Weights, Params: s.Params, HashKB: int(max(16, min(s.Nodes/64, 256<<10)))})
	return func(ctx context.Context, r request) (finding, error) {
		run, err := rules.ParseGame(r.Run, s.Rules)
		if err != nil {
			return finding{}, err
		}
		if run.Result() != rules.Ongoing {
			return finding{}, errors.New("the game is over in the position to search")
		}
		return s.analyse(ctx, e, run, r), nil
	}, err
}

// analyse answers a request. In a new position it also scores the move that a
// shallow search prefers, so that traps need no later search.
func (s searchSettings) analyse(ctx context.Context, e *engine.Engine, run *rules.Game, r request) (f finding) {
	e.NewGame()
	if r.Moves == nil {
		quick := e.Search(ctx, run, engine.Limits{Nodes: min(shallowNodes, s.Nodes)})
		f.Shallow, f.Nodes = quick.Lines[0].Moves[0], quick.Nodes
	}
	limits := engine.Limits{Lines: linesPerSearch, Margin: listMargin, RootMoves: r.Moves}
	if r.All {
		limits.Lines, limits.Margin = engine.MaxLines, 0
	}
	result := searchAbout(ctx, e, run, limits, s.Nodes)
	f.Depth, f.Nodes = result.Depth, f.Nodes+result.Nodes
	for _, line := range result.Lines {
		f.add(line.Score, line.Moves)
	}
	if f.Rest = f.Lines[len(f.Lines)-1].Score; len(f.Lines) < limits.Lines {
		f.Rest = max(min(f.Rest, f.Lines[0].Score-listMargin, Won-1), min(f.Rest, 1-Won))
	}
	if f.Shallow != rules.NoMove && !slices.ContainsFunc(f.Lines, func(l engine.Line) bool { return l.Moves[0] == f.Shallow }) {
		result = searchAbout(ctx, e, run, engine.Limits{RootMoves: []rules.Move{f.Shallow}}, s.Nodes/4+1)
		f.Nodes += result.Nodes
		f.add(min(result.Lines[0].Score, f.Rest), result.Lines[0].Moves)
	}
	return f
}

// add lists a move with its reply, or with its refutation if it is a trap.
func (f *finding) add(score int, moves []rules.Move) {
	if !engine.IsMate(score) {
		score = max(-Won, min(score, Won))
	}
	plies := 2
	if moves[0] == f.Shallow && len(f.Lines) > 0 && f.Lines[0].Score-score >= trapLoss {
		plies = 1 + refutationPlies
	}
	f.Lines = append(f.Lines, engine.Line{Score: score, Moves: slices.Clone(moves[:min(plies, len(moves))])})
}

// searchAbout searches about that many nodes on average. A search for several lines can use
// only finished iterations, so it stops at the end of one, unless that takes twice the nodes.
func searchAbout(ctx context.Context, e *engine.Engine, run *rules.Game, limits engine.Limits, nodes int64) engine.Result {
	enough, stop := context.WithCancel(ctx)
	defer stop()
	bounded := limits
	bounded.Nodes = 2 * nodes
	bounded.OnIteration = func(r engine.Result) {
		if 3*r.Nodes >= 2*nodes {
			stop()
		}
	}
	if result := e.Search(enough, run, bounded); result.Depth > 0 {
		return result
	}
	limits.Depth = 1 // every move must have been looked at
	return e.Search(ctx, run, limits)
}

// check reports what is wrong with a finding, which may come from another machine.
func (f *finding) check(p *rules.Position, r request) error {
	var listed []rules.Move
	for _, line := range f.Lines {
		switch {
		case len(line.Moves) == 0 || len(line.Moves) > 1+refutationPlies || !legalLine(*p, line.Moves):
			return errors.New("a line is not legal")
		case slices.Contains(listed, line.Moves[0]) || r.Moves != nil && !slices.Contains(r.Moves, line.Moves[0]):
			return fmt.Errorf("%v was not asked for, or comes twice", line.Moves[0])
		case !validScore(line.Score):
			return fmt.Errorf("%d is no score", line.Score)
		}
		listed = append(listed, line.Moves[0])
	}
	if listed == nil || !validScore(f.Rest) || f.Depth < 1 || f.Depth > engine.MaxDepth || f.Nodes < 0 ||
		r.Moves == nil && !slices.Contains(listed, f.Shallow) {
		return errors.New("it is not a search's result")
	}
	return nil
}

func validScore(score int) bool {
	size := max(score, -score)
	return size <= Won || engine.IsMate(score) && size < engine.Mate
}

func legalLine(p rules.Position, moves []rules.Move) bool {
	for _, m := range moves {
		if !p.IsLegal(m) {
			return false
		}
		p.Play(m, &p)
	}
	return true
}
