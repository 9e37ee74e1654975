package selfplay

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"sync"

	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/work"
)

const (
	// tasksPerShard makes the longest task about a second of one core.
	tasksPerShard = 16
	// taskShare keeps a task to this fraction of the games before it, and of those after it.
	// So a small job has work for every core, a test that ends early wastes few games, and
	// all cores finish together.
	taskShare = 64
	// openingsAhead is how many games' openings a match draws at once, on all cores.
	openingsAhead = 64
)

// Batch is consecutive games, played by one core.
type Batch struct {
	Games []dataset.Game
	// Nodes is how many the games' searches visited.
	Nodes int64
	// Notes give the reasons for forfeits on this machine.
	Notes []string `json:"-"`
}

// Play plays the games in the ranges, or those that have an opening if a match runs out
// of them. Each game is delivered once, in any order, and calls of deliver do not overlap.
// Games from another machine are replayed under the rules first. A nil runner means Local.
func (j *Job) Play(ctx context.Context, runner Runner, ranges []dataset.Range, deliver func(Batch) error) error {
	if old, ok := runner.(legacyRunner); ok && !isWorkRunner(runner) {
		return j.playLegacy(ctx, old, ranges, deliver)
	}
	room := &playroom{job: j}
	defer room.close()
	var openingErr error
	tasks := func(ctx context.Context) iter.Seq2[int, gamesTask] {
		return func(yield func(int, gamesTask) bool) { openingErr = j.eachTask(ctx, ranges, yield) }
	}
	err := gamesKind.Stream(ctx, WorkRunner(runner, 0), room, tasks, func(_ int, _ gamesTask, played playedGames) error { return deliver(Batch(played)) })
	return cmp.Or(err, openingErr)
}

// gamesKind has the version of its tasks' form. The job itself says how its games are played.
var gamesKind = work.NewKind("games", 1, (*playroom).start)

// gamesTask asks for a range of games. A match's openings are drawn in order, so they come with it.
type gamesTask struct {
	dataset.Range
	Openings string
}

// Games lets a cluster count games.
func (t gamesTask) Games() int { return t.Count }

// eachTask cuts the ranges into tasks, until yield returns false or the openings run out.
func (j *Job) eachTask(ctx context.Context, ranges []dataset.Range, yield func(int, gamesTask) bool) error {
	before, after := 0, 0
	for _, r := range ranges {
		after += r.Count
	}
	for _, r := range ranges {
		for first := r.First; first < r.End(); {
			size := max(min(before/taskShare, after/taskShare, j.ShardGames()/tasksPerShard), 1)
			end, err := j.playable(ctx, min(r.End(), (first+size+openingsAhead-1)/openingsAhead*openingsAhead))
			if err != nil || end <= first {
				return err
			}
			games := dataset.Range{First: first, Count: min(size, end-first)}
			openings, err := j.openings(ctx, games)
			if err != nil || !yield(first, gamesTask{games, string(openings)}) {
				return err
			}
			first, before, after = games.End(), before+games.Count, after-games.Count
		}
	}
	return nil
}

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
			played.Games, played.Notes = append(played.Games, s.record), append(played.Notes, s.notes...)
			played.Nodes += s.nodes
		}
		return played, nil
	}, nil
}

func (p *playroom) close() {
	for _, runner := range p.runners {
		runner.close()
	}
}

// playedGames is a task's output.
type playedGames Batch

// Verify is called by package work for games from another machine.
func (p playedGames) Verify(room *playroom, task gamesTask) error {
	if len(p.Games) != task.Count || p.Nodes < 0 {
		return fmt.Errorf("it has %d games of %d nodes", len(p.Games), p.Nodes)
	}
	for i, g := range p.Games {
		if g.Index != task.First+i {
			return fmt.Errorf("it has game %d in place of game %d", g.Index, task.First+i)
		}
	}
	return dataset.Check(room.job.Rules(), p.Games)
}
