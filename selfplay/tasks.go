package selfplay

import (
	"context"

	"github.com/onekingshogi/oneking/selfplay/dataset"
)

const (
	// tasksPerShard makes the longest task about a second of one core.
	tasksPerShard = 16
	// remoteTasksPerShard makes the shortest task for another machine worth its round trip.
	remoteTasksPerShard = 128
	// taskShare keeps a task to this fraction of the games before it, and of those after it.
	// So a small job has work for every core, a test that ends early wastes few games, and
	// all cores finish together.
	taskShare = 64
	// openingsAhead is how many games' openings a match draws at once, on all cores.
	openingsAhead = 64
)

// gamesTask asks for a range of games.
type gamesTask struct {
	dataset.Range
	// Openings are a match's. They depend on all earlier ones, so the coordinator draws them.
	Openings string
	// AsShard has the worker encode the games, which costs twice as much as checking them.
	AsShard bool
}

// Games lets a cluster count games.
func (t gamesTask) Games() int { return t.Count }

// A cluster is a Runner that knows how many cores it has had so far.
type cluster interface{ Cores() int }

// eachTask cuts the ranges into tasks, until yield returns false or the openings run out.
func (j *Job) eachTask(ctx context.Context, runner Runner, ranges []dataset.Range, yield func(int, gamesTask) bool) error {
	shard, least := shardGames(j.players), 1
	machines, remote := runner.(cluster)
	if remote {
		least = max(shard/remoteTasksPerShard, 1)
	}
	before, after := 0, 0
	for _, r := range ranges {
		after += r.Count
	}
	for _, r := range ranges {
		for first := r.First; first < r.End(); {
			size := max(min(before/taskShare, after/taskShare, shard/tasksPerShard), least)
			// The first shard goes in pieces while workers join, and so do the last two for each core.
			asShard := remote && j.paired == nil && first%shard == 0 && r.End()-first >= shard && before >= shard && after > 2*machines.Cores()*shard
			if asShard {
				size = shard
			}
			end, err := j.playable(ctx, min(r.End(), (first+size+openingsAhead-1)/openingsAhead*openingsAhead))
			if err != nil || end <= first {
				return err
			}
			games := dataset.Range{First: first, Count: min(size, end-first)}
			openings, err := j.openings(ctx, games)
			if err != nil || !yield(first, gamesTask{games, string(openings), asShard}) {
				return err
			}
			first, before, after = games.End(), before+games.Count, after-games.Count
		}
	}
	return nil
}
