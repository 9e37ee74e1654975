package theory

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// saveInterval is the least time between two saves. A kill loses that and a round at most.
const saveInterval = time.Second

// grower is one call of Grow: it plans rounds, applies their results and saves them.
type grower struct {
	options  Options
	manifest *manifest
	builder  *builder
	folder   *folder
	line     *rules.Game
	sparring *sparring // nil with no opponent
	replay   *replay   // nil except in a repair

	// findings holds the results of the pending tasks that were handed out; nil is not yet delivered.
	findings []*finding
	// delivered counts the new positions among findings.
	delivered int
	saved     time.Time
	growth    Growth
}

func newGrower(o Options, s *stored) (g *grower, err error) {
	g = &grower{options: o, manifest: &s.sound.manifest, builder: newBuilder(s.sound.graph)}
	if slices.ContainsFunc(g.manifest.Schedule.Pending, g.stale) {
		g.manifest.Schedule.Pending = nil
	}
	if g.folder, err = newFolder(s); err != nil {
		return nil, err
	}
	return g, g.followSchedule()
}

// begin turns the growth to another line or opponent.
func (g *grower) begin(next stage) error {
	g.manifest.Schedule.begin(next)
	return g.followSchedule()
}

// followSchedule sets up the schedule's line and opponent.
func (g *grower) followSchedule() (err error) {
	s := &g.manifest.Schedule
	if g.line, g.sparring = nil, nil; s.Line != "" {
		g.line, err = rules.ParseGame(s.Line, g.manifest.Spec.Rules)
	}
	if err == nil && s.Against > 0 {
		g.sparring, err = newSparring(g.builder, engine.Options{Weights: g.options.Weights, Params: g.options.Params}, s.Against, g.options.Workers)
	}
	return err
}

// stale reports whether a stored task cannot be done.
func (g *grower) stale(t task) bool {
	if t == rootTask || t.Position < root || int(t.Position) >= len(g.builder.nodes) {
		return true
	}
	n := &g.builder.nodes[t.Position]
	if t.Move == rules.NoMove {
		return n.rest == noRest
	}
	if e := n.find(t.Move); e != nil {
		return e.child != leaf
	}
	_, p := g.builder.request(t)
	return !p.IsLegal(t.Move)
}

func (g *grower) run(ctx context.Context) error {
	g.folder.sweep()
	if err := g.save(); err != nil {
		return err
	}
	settings := searchSettings{g.manifest.Spec.Rules, g.options.Weights, g.options.Params, g.manifest.Spec.Nodes}
	err := searchKind.Rounds(ctx, g.options.Host, settings, func() ([]request, error) { return g.nextRequests(ctx) }, g.deliver)
	g.applyFindings()
	if s := &g.manifest.Schedule; g.manifest.Positions >= s.Goal || g.growth.Exhausted {
		s.Goal = 0
	}
	return cmp.Or(g.save(), err)
}

func (g *grower) save() error {
	g.saved = time.Now()
	return g.folder.save()
}

// nextRequests returns the searches of the next round that needs any, or none when the growth is complete.
func (g *grower) nextRequests(ctx context.Context) (requests []request, err error) {
	for len(requests) == 0 {
		g.applyFindings()
		tasks, err := g.nextRound(ctx)
		if err != nil || len(tasks) == 0 {
			return nil, err
		}
		g.findings = make([]*finding, len(tasks))
		for i, t := range tasks {
			if g.replay != nil {
				if g.findings[i], err = g.replay.known(g.folder.searches()+i, t, g.builder); err != nil {
					return nil, err
				}
			}
			if g.findings[i] == nil {
				r, _ := g.builder.request(t)
				r.pending = i
				requests = append(requests, r)
			}
		}
	}
	return requests, nil
}

// nextRound returns as many pending tasks as the limits allow, planning more if there are none.
func (g *grower) nextRound(ctx context.Context) (tasks []task, err error) {
	positions, searches, err := g.room()
	if err != nil || positions <= 0 || searches <= 0 {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if time.Since(g.saved) >= saveInterval {
		if err := g.save(); err != nil {
			return nil, err
		}
	}
	s := &g.manifest.Schedule
	if len(s.Pending) == 0 {
		if s.Pending, err = g.plan(ctx); err != nil {
			return nil, err
		}
		g.growth.Exhausted = len(s.Pending) == 0
	}
	n := 0
	for ; n < min(len(s.Pending), searches) && positions > 0; n++ {
		if g.builder.isNew(s.Pending[n]) {
			positions--
		}
	}
	return s.Pending[:n], nil
}

// room returns how many more positions and searches the next round may have.
// In a replay it first begins any stage that is due.
func (g *grower) room() (positions, searches int, err error) {
	if g.replay == nil {
		positions = cmp.Or(g.options.Positions, MaxPositions) - g.manifest.Positions
		if positions <= 0 && g.builder.lacks(g.line) {
			positions = 1 // a line is added whole, whatever the limit
		}
		return positions, math.MaxInt, nil
	}
	for _, next := range g.replay.stages[min(len(g.manifest.Schedule.Stages), len(g.replay.stages)):] {
		if next.Searches > g.folder.searches() {
			return MaxPositions, min(next.Searches, g.replay.end) - g.folder.searches(), nil
		}
		if err := g.begin(next); err != nil {
			return 0, 0, err
		}
	}
	return MaxPositions, g.replay.end - g.folder.searches(), nil
}

func (g *grower) plan(ctx context.Context) ([]task, error) {
	b, s := g.builder, &g.manifest.Schedule
	if len(b.nodes) == 0 {
		return []task{rootTask}, nil
	}
	from := root
	if g.line != nil {
		id, moves, err := b.followLine(g.line)
		switch {
		case err != nil:
			return nil, err
		case len(moves) > 0:
			return []task{{id, moves[0]}}, nil
		}
		from = id
	}
	if g.sparring != nil {
		// A weak opponent may lose every game within the theory. The round is then planned as if there were none.
		if tasks, err := g.sparring.plan(ctx, from, &s.Games); err != nil || len(tasks) > 0 {
			return tasks, err
		}
	}
	if g.line == nil {
		return b.plan(&s.Turn), nil
	}
	var r round
	b.addRechecks(&r, from)
	b.addCheapest(&r, from, b.roundSize())
	return r.tasks, nil
}

func (g *grower) deliver(_ int, r request, f finding) error {
	t := g.manifest.Schedule.Pending[r.pending]
	_, p := g.builder.request(t)
	if err := f.check(p, r); err != nil {
		return fmt.Errorf("%w: the search of %s: %w", work.ErrBadResult, r.Run, err)
	}
	g.growth.Nodes += f.Nodes
	if g.findings[r.pending] = &f; g.builder.isNew(t) {
		g.delivered++
	}
	g.options.Progress(progress.Step{Label: "theory", Unit: "positions", Done: g.manifest.Positions + g.delivered, Total: g.options.Positions})
	return nil
}

// applyFindings adds the delivered results, in the order of their tasks and up to the first gap.
func (g *grower) applyFindings() {
	s := &g.manifest.Schedule
	var changed []nodeID
	for _, f := range g.findings {
		if f == nil {
			break
		}
		r := g.builder.apply(s.Pending[0], *f)
		changed, g.folder.records, s.Pending = append(changed, r.position), append(g.folder.records, r), s.Pending[1:]
	}
	g.findings, g.delivered = nil, 0
	if changed == nil {
		return
	}
	g.builder.update(changed)
	g.growth.Added += len(g.builder.nodes) - g.manifest.Positions
	g.manifest.Positions = len(g.builder.nodes)
	if len(s.Pending) == 0 {
		s.Pending = nil
		g.recordMilestone()
	}
}

// recordMilestone notes the start's value when the theory has grown by a quarter, or by
// a fiftieth if the best move has changed.
func (g *grower) recordMilestone() {
	now, history := g.builder.milestone(), g.manifest.History
	if len(history) > 0 {
		last := history[len(history)-1]
		if gain := now.Positions - last.Positions; 4*gain < last.Positions && (now.Move == last.Move || 50*gain < last.Positions) {
			return
		}
	}
	g.manifest.History = append(history, now)
}

func (g *graph) milestone() Milestone {
	return Milestone{len(g.nodes), int(g.nodes[root].value), g.ranked(root)[0].move.String()}
}
