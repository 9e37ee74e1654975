package theory

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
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
	sparring *sparring // nil without Options.Against

	// findings holds the results of the pending tasks that were handed out; nil is not yet delivered.
	findings []*finding
	// searches counts the tasks applied, and delivered the new positions among findings.
	searches, delivered int
	saved               time.Time
	growth              Growth
}

func newGrower(o Options, t *Theory, last []searchRecord, line *rules.Game) (g *grower, err error) {
	g = &grower{options: o, manifest: &t.manifest, builder: newBuilder(t.graph), line: line}
	var lineText string
	if line != nil {
		if _, _, err := g.entryOfLine(); err != nil {
			return nil, err
		}
		lineText = line.String()
	}
	if s := &g.manifest.Schedule; s.Line != lineText || s.Against != o.Against || slices.ContainsFunc(s.Pending, g.stale) {
		s.Line, s.Against, s.Pending = lineText, o.Against, nil
	}
	if o.Against > 0 {
		if g.sparring, err = newSparring(g.builder, o.Weights, o.Against, o.Threads); err != nil {
			return nil, err
		}
	}
	if g.folder, err = newFolder(o.Out, t, last); err != nil {
		return nil, err
	}
	g.folder.sweep()
	return g, g.save()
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
	began := time.Now()
	runner := cmp.Or[work.Runner](g.options.Runner, work.Local{})
	job := &searchJob{g.manifest.Spec.Rules, g.options.Weights, g.manifest.Spec.Nodes}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var timer *time.Timer
	next := func() ([]work.Task, error) {
		g.applyFindings()
		// The budget never ends before the start is searched, so that there is a theory to read.
		if g.options.Budget > 0 && timer == nil && g.manifest.Positions > 0 {
			timer = time.AfterFunc(g.options.Budget-time.Since(began), func() { stop(errBudgetSpent) })
		}
		return g.nextRound(ctx)
	}
	err := work.Rounds(ctx, runner, job, next, g.deliver)
	if timer != nil {
		timer.Stop()
	}
	if err != nil && errors.Is(context.Cause(ctx), errBudgetSpent) && (errors.Is(err, errBudgetSpent) || errors.Is(err, context.Canceled)) {
		err = nil
	}
	g.applyFindings()
	g.growth.Seconds = time.Since(began).Seconds()
	if failed := g.save(); failed != nil {
		return failed
	}
	return err
}

func (g *grower) save() error {
	g.saved = time.Now()
	return g.folder.save()
}

// nextRound returns as many pending tasks as the theory has room for, planning more if there are none.
func (g *grower) nextRound(ctx context.Context) (tasks []work.Task, err error) {
	room := cmp.Or(g.options.Positions, MaxPositions) - g.manifest.Positions
	if room <= 0 {
		return nil, nil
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
	for i := 0; i < len(s.Pending) && room > 0; i++ {
		if g.builder.isNew(s.Pending[i]) {
			room--
		}
		r, _ := g.builder.request(s.Pending[i])
		text, err := json.Marshal(r)
		if err != nil {
			return nil, err
		}
		tasks = append(tasks, work.Task{Number: g.searches + i, Input: text})
	}
	g.findings = make([]*finding, len(tasks))
	return tasks, nil
}

func (g *grower) plan(ctx context.Context) ([]task, error) {
	b, s := g.builder, &g.manifest.Schedule
	if len(b.nodes) == 0 {
		return []task{rootTask}, nil
	}
	from := root
	if g.line != nil {
		id, moves, err := g.entryOfLine()
		switch {
		case err != nil:
			return nil, err
		case len(moves) > 0:
			return []task{{id, moves[0]}}, nil
		}
		from = id
	}
	switch {
	case g.sparring != nil:
		return g.sparring.plan(ctx, from, &s.Games)
	case g.line == nil:
		return b.plan(&s.Turn), nil
	}
	var r round
	b.addCheapest(&r, from, b.roundSize())
	return r.tasks, nil
}

// entryOfLine follows the line through the theory. It returns the node at which
// the line leaves it, and the moves that remain.
func (g *grower) entryOfLine() (id nodeID, moves []rules.Move, err error) {
	b, all := g.builder, g.line.Moves()
	_, startKey := b.runAfter(nil)
	joined := false
	for ply := 0; ply <= len(all) && !joined; ply++ {
		_, key := lastRun(*g.line.Start(), all[:ply])
		id, joined = b.index[key]
		joined, moves = joined || key == startKey, all[ply:]
	}
	if !joined {
		return 0, nil, input.Errorf("line: it passes through no position of the theory. Give it as moves from the theory's start, %s", g.manifest.Spec.Start)
	}
	for ; len(moves) > 0 && len(b.nodes) > 0; moves = moves[1:] {
		e := b.nodes[id].find(moves[0])
		if e != nil && e.child == repeats {
			return 0, nil, input.Errorf("line: %v at ply %d closes a cycle of checks, which a theory does not follow. End the line before it", e.move, len(all)-len(moves)+1)
		}
		if e == nil || e.child == leaf {
			if int(b.nodes[id].ply)+len(moves) > maxPly {
				return 0, nil, input.Errorf("line: it goes more than %d plies past the theory's start, which is the limit", maxPly)
			}
			break
		}
		id = e.child
	}
	return id, moves, nil
}

func (g *grower) deliver(task work.Task, result []byte) error {
	i := task.Number - g.searches
	t := g.manifest.Schedule.Pending[i]
	var f finding
	err := work.Unmarshal(result, &f)
	if err == nil {
		r, p := g.builder.request(t)
		err = f.check(p, r)
	}
	if err != nil {
		return fmt.Errorf("%w: search %d: %w", work.ErrBadResult, task.Number, err)
	}
	if g.findings[i] = &f; g.builder.isNew(t) {
		g.delivered++
	}
	if g.options.Progress != nil {
		g.options.Progress(Progress{g.manifest.Positions + g.delivered, g.options.Positions})
	}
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
		g.growth.Nodes += f.Nodes
		g.searches++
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
