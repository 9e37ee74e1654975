package study

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"strconv"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/match"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// A replica is one independent repeat of a study, with a folder and a seed of its own.
// They count from 1. Number 0 is the whole of a study without replicas.
type replica struct {
	*run
	number int
}

// within returns a path from the study's folder, which may be moved.
func (r replica) within(parts ...string) string {
	if r.number == 0 {
		return path.Join(parts...)
	}
	return path.Join("replicas", strconv.Itoa(r.number), path.Join(parts...))
}

func (r replica) path(parts ...string) string { return filepath.Join(r.Out, r.within(parts...)) }

func (r replica) seed(part, name string) *uint64 {
	seed := r.result.Seed
	if r.number > 0 {
		seed = selfplay.DeriveSeed(seed, "replica", r.number)
	}
	return new(selfplay.DeriveSeed(seed, part, name))
}

// stage returns the host of a part of the replica's work.
func (r replica) stage(name string) work.Host {
	if r.number > 0 {
		name += ", replica " + strconv.Itoa(r.number)
	}
	return r.Within(name)
}

// playReplicas grows a cell until its replicas have its number of games or its precision.
func (r *run) playReplicas(ctx context.Context, c cell, stage string, read analysis.Options) (played analysis.Cell, err error) {
	var replicas []analysis.Replica
	for z, more := c.firstSize(size{r.Replicas, r.gamesOf(c)}), true; more; z, more = c.nextSize(z, played.Summary) {
		for i := range z.replicas {
			if i == len(replicas) {
				replicas = append(replicas, analysis.Replica{})
			}
			if games := z.share(i + 1); replicas[i].Games != games {
				if replicas[i], err = (replica{r, i + 1}).measure(ctx, c, stage, games); err != nil {
					return played, fmt.Errorf("replica %d: %w", i+1, err)
				}
			}
		}
		if played, err = analysis.Pool(ctx, replicas, read); err != nil {
			return played, err
		}
	}
	played.Refitted = c.weights == nil
	return played, nil
}

// measure plays what a replica lacks of its share of a cell.
func (r replica) measure(ctx context.Context, c cell, stage string, count int) (played analysis.Replica, err error) {
	games, read, err := r.gamesFor(ctx, c, stage)
	if err != nil {
		return played, err
	}
	games.Games, read.MaxGames = count, count
	if _, err := selfplay.Run(ctx, games); err != nil {
		return played, err
	}
	all, err := analysis.Load(ctx, []string{games.Out}, read)
	if err != nil {
		return played, err
	}
	all.Datasets[0].Path = r.within("cells", c.name)
	var depth match.Result
	if r.DepthPairs > 0 {
		if depth, err = r.depthMatch(ctx, c, games); err != nil {
			return played, fmt.Errorf("measuring the depth of %s: %w", c.name, err)
		}
	}
	return analysis.NewReplica(ctx, r.number, all, depth.Pairs, read)
}

// depthMatch plays twice a cell's nodes against its own, from the openings of its games.
func (r replica) depthMatch(ctx context.Context, c cell, games selfplay.Options) (match.Result, error) {
	player := func(nodes int64) selfplay.Player {
		return selfplay.Player{Weights: games.Weights, Params: games.Params, Limits: selfplay.Limits{Nodes: nodes}}
	}
	o := match.Options{
		A: player(2 * c.nodes), B: player(c.nodes), Pairs: size{r.Replicas, r.DepthPairs}.share(min(r.number, r.Replicas)),
		Out: r.path("depth", c.name), Upgrade: true, Setup: games.Setup, Host: games.Within("depth"),
	}
	o.Seed, o.Opening.Policy = r.seed("depth", c.name), cmp.Or(o.Opening.Policy, selfplay.Sampled)
	return match.Run(ctx, o)
}
