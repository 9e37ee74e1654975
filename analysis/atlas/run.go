package atlas

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/cores"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/theory"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// MaxGames is the most games for one opening. All are in memory at once.
const MaxGames = 10_000

const (
	// The margin of an opening's lines widens, from the theory's default up to
	// BranchLoss, until they are enoughLines: fewer give an interval that says little.
	enoughLines = 20
	marginStep  = 100
	// rounds is the most lines that one opening's games follow.
	rounds = 120
)

// Options are the options of Run. Out, Theory, Weights, Games and Nodes must be set.
type Options struct {
	Out    string
	Theory *theory.Theory
	// Weights and Params play the games, at about Nodes a move, and try the traps.
	Weights *eval.Weights
	Params  engine.Params
	Nodes   int64
	// Games is how many each opening gets.
	Games int
	// Seed, if nil, is that of the folder that is resumed, or else is drawn.
	Seed *uint64
	// Publish, if not nil, writes the finished atlas to its folder.
	Publish func(*store.Folder, *Atlas) error

	work.Host
}

// The files of an atlas's folder that Publish writes, beside index.html.
const (
	JSONName = "atlas.json"
	CSVName  = "openings.csv"
)

// GamesDir returns the dataset in an atlas's folder.
func GamesDir(dir string) string { return filepath.Join(dir, "games") }

// Raise the version whenever the same theory and seed would give other openings or lines.
var stateFormat = store.Format{Name: "oneking-atlas", Version: 1}

// state is what decides the games' lines. Their dataset records the rest.
type state struct {
	Seed     uint64         `json:"seed"`
	Settings store.Settings `json:"settings"`
}

// Run plays the games that o.Out lacks, and returns the atlas. It refuses a folder that
// was begun with other settings, but for the number of games.
func Run(ctx context.Context, o Options) (_ *Atlas, err error) {
	if o.Games < 1 || o.Games > MaxGames {
		return nil, input.Errorf("games is %d: give 1 to %d for each opening", o.Games, MaxGames)
	}
	t := o.Theory
	a := &Atlas{
		FormatVersion: 1, Rules: t.Spec().Rules, Start: t.Start().String(), Weights: o.Weights.Name(), Nodes: o.Nodes,
		Theory:    Source{t.Name(), t.Positions(), t.Spec().Nodes, t.Spec().Weights, t.Hash(), t},
		NamesNote: openings.NamesNote, Openings: choose(t), Warnings: []string{},
	}
	var played []*Opening
	for i := range a.Openings {
		if a.Openings[i].Game.Result() == rules.Ongoing {
			played = append(played, &a.Openings[i])
		}
	}
	if played == nil {
		return nil, input.Errorf("the theory %s has no move after which the game goes on, so there is no opening to play", t.Name())
	}
	folder, err := store.Claim(o.Out, "atlas", "index.html", JSONName, CSVName)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, folder.Unlock()) }()
	if a.Seed, err = o.resume(folder); err != nil {
		return nil, err
	}
	games, err := o.play(ctx, played, a.Seed)
	if err != nil {
		return nil, err
	}
	err = cores.Each(ctx, o.Workers, len(a.Openings), func(i int) error { return a.Openings[i].measure(ctx, games[&a.Openings[i]]) })
	if err != nil {
		return nil, err
	}
	a.Games = o.Games * len(played)
	if warning := o.Weights.Warning(a.Rules); warning != "" {
		a.Warnings = append(a.Warnings, warning)
	}
	if a.Traps, err = o.traps(ctx); err != nil || o.Publish == nil {
		return a, err
	}
	return a, o.Publish(folder, a)
}

// resume checks the theory and the seed against the folder's, and returns the seed.
func (o Options) resume(folder *store.Folder) (uint64, error) {
	stored := state{Seed: selfplay.DrawSeed()}
	if _, err := folder.Resume(stateFormat, &stored); err != nil {
		return 0, err
	}
	now := state{*cmp.Or(o.Seed, &stored.Seed), store.Settings{}}
	now.Settings.Set("seed", now.Seed)
	now.Settings.SetLabelled("theory", o.Theory.Hash(), fmt.Sprintf("%s at size %d", o.Theory.Name(), o.Theory.Positions()))
	if dataset.RecordedGames(GamesDir(o.Out)) > 0 {
		return now.Seed, store.RefuseDifferences(o.Out, store.Differences(stored.Settings, now.Settings))
	}
	return now.Seed, stateFormat.Save(o.Out, now)
}

// play returns each opening's games. The openings take turns, so that more games
// extend all alike, and a cluster gets one long job.
func (o Options) play(ctx context.Context, all []*Opening, seed uint64) (map[*Opening][]dataset.Game, error) {
	lines := make([][]string, len(all))
	if err := cores.Each(ctx, o.Workers, len(all), func(i int) error { lines[i] = all[i].lines(o.Theory, seed); return nil }); err != nil {
		return nil, err
	}
	var list []byte
	for round := range rounds {
		for _, own := range lines {
			list = fmt.Appendln(list, own[round%len(own)])
		}
	}
	path, dir, total := filepath.Join(o.Out, ".lines.txt"), GamesDir(o.Out), o.Games*len(all)
	if err := store.WriteFile(path, list); err != nil {
		return nil, err
	}
	_, err := selfplay.Run(ctx, selfplay.Options{
		Out: dir, Games: total, Nodes: o.Nodes, Weights: o.Weights, Params: o.Params, Host: o.Host,
		Setup: selfplay.Setup{
			Rules: o.Theory.Spec().Rules, Seed: &seed, Vary: true,
			Opening: selfplay.Opening{Policy: path, Plies: selfplay.None, InOrder: true},
		},
	})
	if err != nil {
		return nil, err
	}
	loaded, err := analysis.Load(ctx, []string{dir}, analysis.Options{MaxGames: total, Workers: o.Workers})
	if err != nil {
		return nil, err
	}
	games := map[*Opening][]dataset.Game{}
	for _, g := range loaded.Games {
		opening := all[g.Index%len(all)]
		games[opening] = append(games[opening], g)
	}
	return games, nil
}

// lines sets the opening's margin, and returns its lines of good play as POSITIONs, in an
// order drawn from the seed. Where the theory ends with the opening, that is the only line.
func (o *Opening) lines(t *theory.Theory, seed uint64) []string {
	o.Margin = theory.DefaultMargin
	found := t.LinesFrom(o.Game, o.Margin)
	for found != nil && len(found) < enoughLines && o.Margin < BranchLoss {
		o.Margin += marginStep
		found = t.LinesFrom(o.Game, o.Margin)
	}
	if found == nil {
		return []string{o.Line}
	}
	byDraw := map[uint64][]rules.Move{}
	for i, line := range found {
		byDraw[selfplay.DeriveSeed(seed, o.Line, i)] = line
	}
	var lines []string
	for _, draw := range slices.Sorted(maps.Keys(byDraw))[:min(rounds, len(byDraw))] {
		game := o.Game.Clone()
		// A line may end the game by repeating the opening's own positions. It then stops short of that.
		if played := len(board.Follow(game, byDraw[draw])); game.Result() != rules.Ongoing {
			game = o.Game.Clone()
			board.Follow(game, byDraw[draw][:played-1])
		}
		lines = append(lines, game.String())
	}
	return lines
}
