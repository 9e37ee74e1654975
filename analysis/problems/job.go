package problems

import (
	"context"
	"encoding/json"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/solver"
	"github.com/onekingshogi/oneking/selfplay/work"
)

const (
	jobKind = "problems"
	// method changes when a game would give another problem.
	method         = 1
	solverMemoryMB = 32
)

// job makes problems. A task's input is a game's POSITION, and its result a Problem or null.
type job struct {
	Method int         `json:"method"`
	Solver int         `json:"solver"`
	Rules  rules.Rules `json:"rules"`
	Nodes  int64       `json:"nodes"`
}

func newJob(r rules.Rules, nodes int64) (job, error) {
	if nodes < 1 || nodes > MaxNodes {
		return job{}, input.Errorf("%d nodes for each question to the solver: give from 1 to %d", nodes, MaxNodes)
	}
	return job{method, solver.Signature, r, nodes}, nil
}

func init() {
	work.Register(jobKind, func(text []byte, _ work.Fetch) (work.Job, error) {
		var theirs job
		if err := work.Unmarshal(text, &theirs); err != nil {
			return nil, err
		}
		ours, err := newJob(theirs.Rules, theirs.Nodes)
		if err == nil && ours != theirs {
			err = work.ErrOtherBuild
		}
		return ours, err
	})
}

func (job) Kind() string { return jobKind }

func (j job) Encode() ([]byte, work.Files, error) {
	text, err := json.Marshal(j)
	return text, nil, err
}

func (j job) NewWorker() (work.Worker, error) {
	s, err := solver.New(solverMemoryMB)
	return func(ctx context.Context, task work.Task) ([]byte, error) {
		g, err := rules.ParseGame(string(task.Input), j.Rules)
		if err != nil {
			return nil, err
		}
		return json.Marshal(judge{ctx, s, j.Nodes}.compose(g))
	}, err
}
