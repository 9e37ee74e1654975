package theory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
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
	DefaultNodes     = 200_000
	DefaultPositions = 1000
	MaxNodes         = 10_000_000_000
	MaxPositions     = 50_000_000
)

// Options says what to grow.
type Options struct {
	// Out is the theory's folder. An existing theory must have the same rules and weights.
	Out   string
	Rules rules.Rules
	// Weights are those to search with. Nil means "best".
	Weights *eval.Weights
	// Start is a POSITION, and Nodes is about how many each search takes. Left out,
	// they are those of the existing theory, or else "startpos" and DefaultNodes.
	Start string
	Nodes int64
	// Line, if given, is a POSITION below which all new searches are made. Its moves
	// are added to the theory.
	Line string
	// Against, if given, is the nodes a move of an opponent to prepare for. The new searches
	// then follow games between the theory and an engine with that limit.
	Against int64
	// Threads is how many of those games this machine plays at once. Zero means one for each core.
	Threads int
	// Positions is how many the theory should hold, and Budget the most time to spend.
	// With neither, it should hold DefaultPositions, or with Line or Against that many more.
	Positions int
	Budget    time.Duration
	// Upgrade accepts a theory that another engine grew. One that is large enough is
	// kept as it is. Any other is set aside and grown again, with a Note.
	Upgrade bool
	// Runner does the searches. Nil means this machine's cores.
	Runner   work.Runner
	Progress func(Progress)
	Note     func(text string)
}

// Progress counts a theory's positions. Total is 0 if only time limits the growth.
type Progress struct{ Positions, Total int }

// Growth is what one call of Grow did.
type Growth struct {
	// Added counts the new positions.
	Added   int     `json:"added"`
	Nodes   int64   `json:"nodes"`
	Seconds float64 `json:"seconds"`
	// Exhausted is set if it stopped because every line ends in a win, a loss or a repetition.
	Exhausted bool `json:"exhausted"`
}

func checkNodes(nodes int64) error {
	if nodes < 1 || nodes > MaxNodes {
		return input.Errorf("nodes is %d: give 1 to %d", nodes, int64(MaxNodes))
	}
	return nil
}

// Grow makes, resumes or extends the theory in a folder. If ctx ends it keeps what
// it has found. The result depends only on the options, Runner and Budget aside.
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
	t, last, err := o.openOrCreate(wanted)
	if err != nil {
		return nil, Growth{}, err
	}
	if o.Positions == 0 && o.Budget == 0 {
		if o.Positions = DefaultPositions; line != nil || o.Against > 0 {
			o.Positions += t.manifest.Positions
		}
	}
	if o.Positions > 0 && t.manifest.Positions >= o.Positions {
		return t, Growth{}, nil
	}
	if t.manifest.Spec.Engine != engine.Signature {
		_ = lock.Unlock()
		return o.growAgain(ctx, t.manifest.Spec)
	}
	g, err := newGrower(o, t, last, line)
	if err != nil {
		return nil, Growth{}, err
	}
	err = g.run(ctx)
	return t, g.growth, err
}

// claim locks a theory's folder. One that was copied without its hidden files is still a theory.
func claim(dir string) (*store.Folder, error) {
	if Is(dir) {
		return store.Lock(dir)
	}
	return store.Claim(dir, "theory")
}

// resolve checks the options, and returns the spec of a new theory and any line.
func (o *Options) resolve() (wanted Spec, line *rules.Game, err error) {
	switch {
	case o.Out == "":
		return wanted, nil, input.Errorf("a theory needs a folder: give --out DIR")
	case o.Positions < 0 || o.Positions > MaxPositions:
		return wanted, nil, input.Errorf("positions is %d: give 1 to %d", o.Positions, MaxPositions)
	case o.Budget < 0:
		return wanted, nil, input.Errorf("budget is %v: give a time above zero", o.Budget)
	case o.Against < 0 || o.Against > MaxNodes:
		return wanted, nil, input.Errorf("against is %d: give 1 to %d nodes", o.Against, int64(MaxNodes))
	case o.Weights == nil:
		if o.Weights, err = eval.Load("best"); err != nil {
			return wanted, nil, err
		}
	}
	start, err := parseOngoing("start", cmp.Or(o.Start, "startpos"), o.Rules)
	if err == nil && o.Line != "" {
		line, err = parseOngoing("line", o.Line, o.Rules)
	}
	if err != nil {
		return wanted, nil, err
	}
	wanted = Spec{o.Rules, start.String(), o.Weights.Name(), o.Weights.Hash(), engine.Signature, cmp.Or(o.Nodes, DefaultNodes)}
	return wanted, line, checkNodes(wanted.Nodes)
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

func (o *Options) openOrCreate(wanted Spec) (*Theory, []searchRecord, error) {
	if !Is(o.Out) {
		// The manifest is written before any shard, so shards without it are not ours to replace.
		if shards, _ := os.ReadDir(filepath.Join(o.Out, searchesDir)); len(shards) > 0 {
			return nil, nil, input.Errorf("the theory %s is damaged: %s is missing. Restore that file, or grow the theory again in a new folder", o.Out, manifestName)
		}
		t, err := newTheory(o.Out, manifest{Format: formatName, Version: formatVersion, Spec: wanted})
		return t, nil, err
	}
	t, last, err := openFolder(o.Out)
	if err != nil {
		return nil, nil, err
	}
	stored := t.manifest.Spec
	if o.Start == "" {
		wanted.Start = stored.Start
	}
	wanted.Nodes = cmp.Or(o.Nodes, stored.Nodes)
	if differences := stored.differences(wanted); differences != nil {
		return nil, nil, input.Errorf("the theory %s was grown with other settings: %s. Give the same ones, or another folder",
			o.Out, strings.Join(differences, "; "))
	}
	return t, last, nil
}

// growAgain deals with a theory that is too small, and that another engine grew.
func (o Options) growAgain(ctx context.Context, stored Spec) (*Theory, Growth, error) {
	why := fmt.Sprintf("the theory %s was grown by an engine (%d) that searches differently from this one (%d)", o.Out, stored.Engine, int64(engine.Signature))
	if !o.Upgrade {
		return nil, Growth{}, input.Errorf("%s: it can be read, but not extended. Grow a new one in another folder", why)
	}
	aside, err := store.SetAside(o.Out, fmt.Sprint("engine-", stored.Engine))
	if err != nil {
		return nil, Growth{}, err
	}
	if o.Note != nil {
		o.Note(fmt.Sprintf("%s: it is now in %s, and is grown again", why, aside))
	}
	o.Start, o.Nodes = stored.Start, stored.Nodes
	return Grow(ctx, o)
}

var errBudgetSpent = errors.New("the budget is spent")
