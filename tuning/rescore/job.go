package rescore

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// job searches one game in each task. The result has, for each ply that was
// searched, the score as a little-endian int16 and then the depth as a byte.
type job struct {
	Rules  rules.Rules   `json:"rules"`
	Nodes  int64         `json:"nodes"`
	Params engine.Params `json:"params"`

	weights *eval.Weights
}

const bytesPerPly = 3

// encodedJob is a job as workers receive it.
type encodedJob struct {
	job
	Weights work.Weights `json:"weights"`
}

// taskInput is a game, and the first of its plies to search.
type taskInput struct {
	Position string `json:"position"`
	First    int    `json:"first"`
}

func init() { work.Register(job{}.Kind(), decodeJob) }

func decodeJob(text []byte, fetch work.Fetch) (_ work.Job, err error) {
	var e encodedJob
	if err := work.Unmarshal(text, &e); err != nil {
		return nil, err
	}
	if err := checkNodes(e.Nodes); err != nil {
		return nil, err
	}
	e.weights, err = e.Weights.Load(fetch, e.Rules)
	return e.job, err
}

func checkNodes(nodes int64) error {
	if nodes < 1 || nodes > selfplay.MaxNodes {
		return input.Errorf("nodes is %d: give 1 to %d", nodes, int64(selfplay.MaxNodes))
	}
	return nil
}

func (job) Kind() string { return "rescore" }

func (j job) Encode() ([]byte, work.Files, error) {
	files := work.Files{}
	weights, err := files.AddWeights(j.weights, j.Rules)
	if err != nil {
		return nil, nil, err
	}
	text, err := json.Marshal(encodedJob{j, weights})
	return text, files, err
}

func (j job) NewWorker() (work.Worker, error) {
	e, err := engine.New(engine.Options{Weights: j.weights, HashKB: engine.HashFor(j.Nodes), Params: j.Params})
	return func(ctx context.Context, task work.Task) ([]byte, error) { return j.search(ctx, e, task) }, err
}

func (j job) search(ctx context.Context, e *engine.Engine, task work.Task) (result []byte, err error) {
	var in taskInput
	if err := work.Unmarshal(task.Input, &in); err != nil {
		return nil, err
	}
	whole, err := rules.ParseGame(in.Position, j.Rules)
	if err != nil {
		return nil, err
	}
	e.NewGame()
	game := rules.NewGame(*whole.Start())
	for ply, m := range whole.Moves() {
		if ply >= in.First {
			r := e.Search(ctx, game, engine.Limits{Nodes: j.Nodes})
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			result = binary.LittleEndian.AppendUint16(result, uint16(r.Lines[0].Score))
			result = append(result, uint8(min(r.Depth, math.MaxUint8)))
		}
		if err := game.Play(m); err != nil {
			return nil, err
		}
	}
	return result, nil
}

// firstSearched skips the leading plies that were not the engine's choice and
// have no score. No fit learns from those.
func firstSearched(g *dataset.Game) int {
	if scored := slices.IndexFunc(g.Scores[:g.RandomPlies], func(s int16) bool { return s != dataset.NoScore }); scored >= 0 {
		return scored
	}
	return g.RandomPlies
}

func newTask(g *dataset.Game) work.Task {
	words := []string{"sfen", g.Start, "moves"}
	for _, m := range g.Moves {
		words = append(words, m.String())
	}
	text, _ := json.Marshal(taskInput{strings.Join(words, " "), firstSearched(g)}) // a string and a number always encode
	return work.Task{Number: g.Index, Input: text}
}

// setScores puts a task's result into its game, and returns the number of plies
// searched. It leaves the game as it was if the result is not valid.
func setScores(g *dataset.Game, result []byte) (int, error) {
	first := firstSearched(g)
	searched := len(g.Moves) - first
	if len(result) != searched*bytesPerPly {
		return 0, fmt.Errorf("%w: game %d has %d bytes of scores for %d plies", work.ErrBadResult, g.Index, len(result), searched)
	}
	scores, depths := slices.Clone(g.Scores[:first]), slices.Clone(g.Depths[:first])
	for ply := range slices.Chunk(result, bytesPerPly) {
		score := int16(binary.LittleEndian.Uint16(ply))
		if score < -engine.Mate || score > engine.Mate {
			return 0, fmt.Errorf("%w: game %d has the score %d", work.ErrBadResult, g.Index, score)
		}
		scores, depths = append(scores, score), append(depths, ply[2])
	}
	g.Scores, g.Depths = scores, depths
	return searched, nil
}
