package selfplay

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// Runner says where games are played: Local, or a cluster.Coordinator.
type Runner = work.Runner

// Host says where games are played, and who hears of their progress.
type Host = work.Host

// Step is what a Host's OnStep is told.
type Step = progress.Step

// Local is the Runner on this machine's cores.
type Local = work.Local

// Batch is consecutive games, played by one core.
type Batch struct {
	Games []dataset.Game
	// Nodes is how many the games' searches visited.
	Nodes int64
	// Notes give the reasons for forfeits on this machine.
	Notes []string
	// Encoded, if not nil, is the games as a whole shard that is ready to store.
	Encoded *dataset.Encoded
}

// Play plays the games in the ranges, or those that have an opening if a match runs out
// of them. Each game is delivered once, in any order, and calls of deliver do not overlap.
// Games from another machine are replayed under the rules first.
func (j *Job) Play(ctx context.Context, host Host, ranges []dataset.Range, deliver func(Batch) error) error {
	room := &playroom{job: j}
	defer room.close()
	var openingErr error
	tasks := func(ctx context.Context) iter.Seq2[int, gamesTask] {
		return func(yield func(int, gamesTask) bool) { openingErr = j.eachTask(ctx, host.Runner, ranges, yield) }
	}
	err := gamesKind.Stream(ctx, host, room, tasks, func(_ int, _ gamesTask, p playedGames) error {
		return deliver(Batch{p.Games, p.Nodes, p.notes, p.encoded})
	})
	return cmp.Or(err, openingErr)
}

// gamesKind has the version of its tasks' form. The job itself says how its games are played.
var gamesKind = work.NewKind("games", 1, (*playroom).start)

// playroom is a job with the players that its cores have started, so that outside engines can be stopped.
type playroom struct {
	job *Job

	mu      sync.Mutex
	runners []*gameRunner
}

func init() {
	work.SendAs(func(p *playroom) (*Job, error) { return p.job, nil }, func(j *Job) (*playroom, error) { return &playroom{job: j}, nil })
}

func (p *playroom) start() (work.Func[gamesTask, playedGames], error) {
	runner := new(gameRunner)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.runners = append(p.runners, runner)
	return func(ctx context.Context, task gamesTask) (played playedGames, err error) {
		if task.First < 0 || task.Count < 1 || task.Count > dataset.MaxShardGames {
			return played, fmt.Errorf("a task cannot have %d games from game %d", task.Count, task.First)
		}
		if runner.job, err = p.job.withOpenings(task.Range, []byte(task.Openings)); err != nil {
			return played, err
		}
		for index := task.First; index < task.End(); index++ {
			s, err := runner.play(ctx, index)
			if err != nil {
				return played, err
			}
			played.Games, played.notes = append(played.Games, s.record), append(played.notes, s.notes...)
			played.Nodes += s.nodes
		}
		if task.AsShard {
			played.encoded, err = dataset.Encode(p.job.Spec(), played.Games)
			played.Games = nil
		}
		return played, err
	}, nil
}

func (p *playroom) close() {
	for _, runner := range p.runners {
		runner.close()
	}
}

// playedGames is a task's output. It travels as a line of JSON, followed by the shard if it has one in place of Games.
type playedGames struct {
	Games []dataset.Game
	Nodes int64

	notes   []string
	encoded *dataset.Encoded
}

// MarshalBinary implements encoding.BinaryMarshaler.
func (p playedGames) MarshalBinary() ([]byte, error) {
	line, err := json.Marshal(p)
	if err != nil || p.encoded == nil {
		return line, err
	}
	shard, err := p.encoded.MarshalBinary()
	return slices.Concat(line, []byte("\n"), shard), err
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (p *playedGames) UnmarshalBinary(data []byte) error {
	line, shard, hasShard := bytes.Cut(data, []byte("\n"))
	if err := json.Unmarshal(line, p); err != nil || !hasShard {
		return err
	}
	p.encoded = new(dataset.Encoded)
	return p.encoded.UnmarshalBinary(shard)
}

// Verify is called by package work for games from another machine. It also decodes a shard's games.
func (p *playedGames) Verify(room *playroom, task gamesTask) (err error) {
	switch {
	case p.Nodes < 0 || task.AsShard != (p.encoded != nil):
		return errors.New("its node count is negative, or its games have the wrong form")
	case task.AsShard:
		p.Games, err = p.encoded.Verify(room.job.Spec())
	default:
		err = dataset.Check(room.job.setup.Rules, p.Games)
	}
	if err == nil && len(p.Games) != task.Count {
		err = fmt.Errorf("it has %d games", len(p.Games))
	}
	for i := 0; err == nil && i < len(p.Games); i++ {
		if index := p.Games[i].Index; index != task.First+i {
			err = fmt.Errorf("it has game %d in place of game %d", index, task.First+i)
		}
	}
	return err
}
