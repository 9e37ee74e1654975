package theory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// The defaults and limits of Options.
const (
	defaultNodes     = 200_000
	DefaultPositions = 1000
	MaxNodes         = 10_000_000_000
	MaxPositions     = 50_000_000
)

// Options says what to grow. Out and Weights must be set, and the numbers be within the limits above.
type Options struct {
	// Out is the theory's folder. A theory with any position must have the same rules, weights and parameters,
	// but may be from another version of the engine.
	Out     string
	Rules   rules.Rules
	Weights *eval.Weights
	// Params are those of every search, an opponent's too.
	Params engine.Params
	// Start is a POSITION, and Nodes is about how many each search takes. Left out,
	// they are those of the existing theory, or else "startpos" and 200,000.
	Start string
	Nodes int64
	// Line, if given, is a POSITION below which all new searches are made. Its moves
	// are added to the theory, even if that takes it past Positions.
	Line string
	// Against, if given, is the nodes a move of an opponent to prepare for. The new searches
	// then follow games between the theory and an engine with that limit.
	Against int64
	// Positions is how many the theory should hold, and Budget the most time to spend.
	// With neither, it should hold DefaultPositions, or with Line or Against that many more;
	// but an unfinished growth with the same Line and Against keeps its own goal. Without
	// Line, Against or other Positions, an unfinished growth also keeps its line and opponent.
	Positions int
	Budget    time.Duration
	work.Host
}

// Growth is what one call of Grow did.
type Growth struct {
	// Added counts the new positions.
	Added   int     `json:"added"`
	Nodes   int64   `json:"nodes"`
	Seconds float64 `json:"seconds"`
	// Exhausted is set if it stopped because every line, below Options.Line if that is given,
	// ends in a win, a loss or a repetition.
	Exhausted bool `json:"exhausted"`
}

// Grow makes, resumes, repairs or extends the theory in a folder. If ctx ends, it keeps
// what it has found. Runner, Threads and interruptions do not change the result.
func Grow(ctx context.Context, o Options) (*Theory, Growth, error) {
	wanted, line, err := o.resolve()
	if err != nil {
		return nil, Growth{}, err
	}
	lock, err := claim(o.Out)
	if err != nil {
		return nil, Growth{}, err
	}
	defer func() { _ = lock.Unlock() }()
	s, err := o.openOrCreate(wanted, line)
	if err == nil {
		err = o.Accept()
	}
	if err != nil {
		return nil, Growth{}, err
	}

	began := time.Now()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if o.Budget > 0 {
		defer time.AfterFunc(o.Budget, func() { stop(errBudgetSpent) }).Stop()
	}
	t, growth, err := o.grow(ctx, s, line)
	growth.Seconds = time.Since(began).Seconds()
	if errors.Is(context.Cause(ctx), errBudgetSpent) && (errors.Is(err, errBudgetSpent) || errors.Is(err, context.Canceled)) {
		err = budgetError(t, line)
	}
	return t, growth, err
}

var errBudgetSpent = errors.New("the budget ended")

// budgetError says what a growth lacks when its budget ends. That is nothing, as a rule.
func budgetError(t *Theory, line *rules.Game) error {
	switch {
	case t == nil:
		return fmt.Errorf("%w during the repair: the same command goes on with it", errBudgetSpent)
	case t.Positions() == 0:
		return fmt.Errorf("%w during the first search, so the theory has no position yet: give a longer budget", errBudgetSpent)
	case t.graph.lacks(line):
		return fmt.Errorf("%w before the whole line was added: the same command goes on with it", errBudgetSpent)
	}
	return nil
}

// grow repairs and extends a stored theory. It returns no theory if the repair is unfinished.
func (o Options) grow(ctx context.Context, s *stored, line *rules.Game) (_ *Theory, repair Growth, err error) {
	if err := s.manifest.write(o.Out); err != nil { // the spare copy may be damaged or missing
		return nil, repair, err
	}
	if err := s.mendFirstShard(); err != nil {
		return nil, repair, err
	}
	if s.damage != nil {
		if repair, err = o.repair(ctx, s); err == nil {
			s, err = openFolder(o.Out)
		}
		if err != nil {
			return nil, repair, err
		}
	}
	if last := s.manifest.Schedule; last.Goal > s.sound.Positions() && o.Line == "" && o.Against == 0 && cmp.Or(o.Positions, last.Goal) == last.Goal {
		o.Line, o.Against = last.Line, last.Against
	}
	if o.isReached(s.sound, line) {
		return s.sound, repair, nil
	}
	o.Positions = o.goal(s.sound)
	g, err := newGrower(o, s)
	if err != nil {
		return nil, repair, err
	}
	schedule := &g.manifest.Schedule
	if schedule.Line != o.Line || schedule.Against != o.Against {
		if err := g.begin(stage{g.folder.searches(), schedule.Turn, schedule.Games, o.Line, o.Against}); err != nil {
			return nil, repair, err
		}
	}
	if o.Positions > 0 {
		schedule.Goal = o.Positions
	}
	g.growth = repair
	err = g.run(ctx)
	return s.sound, g.growth, err
}

// goal returns how many positions a theory should hold, or 0 if only the budget limits it.
func (o Options) goal(t *Theory) int {
	switch s := t.manifest.Schedule; {
	case o.Positions > 0 || o.Budget > 0:
		return o.Positions
	case s.Goal > t.Positions() && s.Line == o.Line && s.Against == o.Against:
		return s.Goal
	case o.Line != "" || o.Against > 0:
		return min(t.Positions()+DefaultPositions, MaxPositions)
	}
	return DefaultPositions
}

// isReached reports whether a theory has all that the options ask for.
func (o Options) isReached(t *Theory, line *rules.Game) bool {
	goal := o.goal(t)
	return goal > 0 && t.Positions() >= goal && !t.graph.lacks(line)
}

// claim locks a theory's folder. One that was copied without its hidden files is still a theory.
func claim(dir string) (*store.Folder, error) {
	if hasManifest(dir) {
		return store.Lock(dir)
	}
	return store.Claim(dir, "theory")
}

// resolve returns the spec of a new theory, and the line if there is one.
func (o *Options) resolve() (wanted Spec, line *rules.Game, err error) {
	start, err := parseOngoing("start", cmp.Or(o.Start, "startpos"), o.Rules)
	if err == nil && o.Line != "" {
		if line, err = parseOngoing("line", o.Line, o.Rules); err == nil {
			o.Line = line.String()
		}
	}
	if err != nil {
		return wanted, nil, err
	}
	return Spec{o.Rules, start.String(), o.Weights.Name(), o.Weights.Hash(), engine.Signature, cmp.Or(o.Nodes, defaultNodes), o.Params.String()}, line, nil
}

func parseOngoing(name, position string, r rules.Rules) (*rules.Game, error) {
	game, err := rules.ParseGame(position, r)
	switch {
	case err != nil:
		return nil, input.Errorf("%s: %w", name, err)
	case game.Result() != rules.Ongoing:
		return nil, input.Errorf("%s: the game is already over there, by %v", name, game.Termination())
	case game.Plies() > rules.MaxGamePlies/2:
		return nil, input.Errorf("%s: it has %d moves, and the limit is %d", name, game.Plies(), rules.MaxGamePlies/2)
	}
	return game, nil
}

// openOrCreate returns the folder's theory, if it agrees with the options, or else a new one.
func (o *Options) openOrCreate(wanted Spec, line *rules.Game) (s *stored, err error) {
	if hasManifest(o.Out) {
		s, err = openFolder(o.Out)
	} else if shards, _ := os.ReadDir(filepath.Join(o.Out, searchesDir)); len(shards) > 0 {
		// The manifest is written before any shard, so these are not ours to replace.
		err = beyondRepair(o.Out, manifestName, os.ErrNotExist)
	} else {
		s, err = newStored(o.Out, wanted)
	}
	if err != nil {
		return nil, err
	}
	if o.Start == "" {
		wanted.Start = s.manifest.Spec.Start
	}
	wanted.Nodes = cmp.Or(o.Nodes, s.manifest.Spec.Nodes)
	if len(s.manifest.Shards) == 0 && s.manifest.Spec != wanted { // with no search, it takes any settings
		s.manifest.Spec, s.manifest.Schedule = wanted, schedule{}
		err = s.load()
	} else {
		err = store.RefuseDifferences(o.Out, store.Differences(s.manifest.Spec.settings(), wanted.settings()))
	}
	if err == nil && line != nil && s.damage == nil {
		_, _, err = s.sound.graph.followLine(line)
	}
	if err == nil && s.fromSpare {
		err = store.RestoreFromSpare(filepath.Join(o.Out, manifestName))
	}
	return s, err
}
