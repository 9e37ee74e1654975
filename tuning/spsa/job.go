package spsa

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// job is a match in which each pair has its own parameters. A task's number is that of
// its pair, and its input is both sides' parameters as JSON. Its result is one digit:
// the first side's half points.
type job struct{ games *selfplay.Job }

func init() {
	work.Register(job{}.Kind(), func(text []byte, fetch work.Fetch) (work.Job, error) {
		games, err := selfplay.DecodeJob(text, fetch)
		return job{games}, err
	})
}

func (job) Kind() string { return "spsa" }

func (j job) Encode() ([]byte, work.Files, error) { return j.games.Encode() }

func (j job) NewWorker() (work.Worker, error) {
	return func(ctx context.Context, task work.Task) ([]byte, error) {
		var sides []engine.Params
		if err := work.Unmarshal(task.Input, &sides); err != nil {
			return nil, err
		}
		if len(sides) != 2 {
			return nil, errors.New("the task does not give two sides' parameters")
		}
		halfPoints, err := j.games.PlayPair(ctx, task.Number, sides[0], sides[1])
		return []byte{'0' + byte(halfPoints)}, err
	}, nil
}

func newTask(pair int, sides [2]engine.Params) work.Task {
	input, _ := json.Marshal(sides) // parameters always encode
	return work.Task{Number: pair, Input: input}
}

// netWins reads a result as the first side's wins less its losses.
func netWins(result byte) int { return int(result) - '2' }

func validResult(result byte) bool { return '0' <= result && result <= '4' }
