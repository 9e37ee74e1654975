package selfplay

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func TestWorkersChangeNothing(t *testing.T) {
	for _, policy := range []string{Sampled, Random} {
		one, eight := quick(t, 16), quick(t, 16)
		one.Opening.Policy, one.Workers, eight.Opening.Policy, eight.Workers = policy, 1, policy, 8
		_, want := played(t, one)
		if _, got := played(t, eight); len(want) != 16 || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: eight workers gave other games than one", policy)
		}
	}
}

func TestInterruptedAndExtendedRunsGiveTheSameFiles(t *testing.T) {
	whole, parts := quick(t, 200), quick(t, 200)
	whole.Nodes, whole.MaxPlies, parts.Nodes, parts.MaxPlies = 20, 30, 20, 30
	played(t, whole)

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	parts.Games, parts.Runner = 100, interrupting{after: 30, interrupt: interrupt}
	if _, err := Run(ctx, parts); !errors.Is(err, context.Canceled) || len(stored(t, parts.Out)) != 30 {
		t.Fatalf("the interruption gave %v, and kept %d games of 30", err, len(stored(t, parts.Out)))
	}
	parts.Runner, parts.Seed = nil, nil
	for _, step := range []struct{ games, played, held int }{{100, 70, 100}, {200, 100, 200}, {10, 0, 200}} {
		parts.Games = step.games
		if r, games := played(t, parts); r.Played != step.played || r.Games != step.games || len(games) != step.held || r.Seed != 7 {
			t.Errorf("%+v: got %+v and %d games", step, r, len(games))
		}
	}
	if a, b := must(dataset.Open(whole.Out)).Shards(), must(dataset.Open(parts.Out)).Shards(); !reflect.DeepEqual(a, b) {
		t.Errorf("the shards are %v, want %v", b, a)
	}
}

func TestDamagedShardIsPlayedAgain(t *testing.T) {
	o := quick(t, 6)
	_, want := played(t, o)
	if err := os.Truncate(filepath.Join(o.Out, "positions", "000000.arrow"), 100); err != nil {
		t.Fatal(err)
	}
	var notes string
	o.Games, o.OnWarning = 2, func(text string) { notes += text }
	if r, got := played(t, o); !reflect.DeepEqual(got, want) || r.Games != 2 || !strings.Contains(notes, "000000.arrow") {
		t.Errorf("got %d games, %+v and the notes %q", len(got), r, notes)
	}
}

func TestDrawnSeedsDiffer(t *testing.T) {
	a, b := quick(t, 2), quick(t, 2)
	a.Seed, b.Seed = nil, nil
	first, these := played(t, a)
	second, those := played(t, b)
	if first.Seed == second.Seed || first.Seed >= 1<<53 || reflect.DeepEqual(these, those) {
		t.Errorf("the seeds %d and %d gave the same games, or are too large", first.Seed, second.Seed)
	}
}

func TestOtherSettingsAreRefused(t *testing.T) {
	base := quick(t, 1)
	played(t, base)
	for name, change := range map[string]func(*Options){
		"nodes":         func(o *Options) { o.Nodes++ },
		"seed":          func(o *Options) { o.Seed = new(uint64(8)) },
		"rules":         func(o *Options) { o.Rules = rules.Ko },
		"start":         func(o *Options) { o.Start = "startpos moves 7g7f" },
		"opening":       func(o *Options) { o.Opening.Policy = Random },
		"opening-plies": func(o *Options) { o.Opening.Plies = None },
		"margin":        func(o *Options) { o.Opening.Margin = 7 },
		"choices":       func(o *Options) { o.Opening.Choices = 2 },
		"max-plies":     func(o *Options) { o.MaxPlies = 99 },
		"opening-file":  func(o *Options) { o.Opening.Policy = writeFile(t, "startpos") },
	} {
		o := base
		change(&o)
		if _, err := Run(t.Context(), o); !input.IsBad(err) || !strings.Contains(err.Error(), name+" is ") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestBadOptionsLeaveNoFolder(t *testing.T) {
	const stalemate = "4K4/9/9/9/9/9/9/9/9 b - 1"
	for want, change := range map[string]func(*Options){
		"games is 0":                    func(o *Options) { o.Games = 0 },
		"needs a limit":                 func(o *Options) { o.Nodes = 0 },
		"already over":                  func(o *Options) { o.Start = stalemate },
		"7g7f at ply 2":                 func(o *Options) { o.Start = "startpos moves 7g7f 7g7f" },
		"reach max-plies":               func(o *Options) { o.Start, o.MaxPlies = "startpos moves 7g7f", 1 },
		"not theory, sampled or random": func(o *Options) { o.Opening.Policy = "rnadom" },
		"holds no positions":            func(o *Options) { o.Opening.Policy = writeFile(t, "# none\n") },
		"line 3: the game is":           func(o *Options) { o.Opening.Policy = writeFile(t, "startpos\n\n"+stalemate) },
		"give one of them":              func(o *Options) { o.Start, o.Opening.Policy = "startpos moves 7g7f", writeFile(t, "startpos") },
		"no move for the start ":        func(o *Options) { o.Start, o.Opening.Policy = "startpos moves 1g1f", writeFile(t, testBook) },
	} {
		o := quick(t, 1)
		change(&o)
		_, err := Run(t.Context(), o)
		if _, absent := os.Stat(o.Out); !input.IsBad(err) || !strings.Contains(err.Error(), want) || absent == nil {
			t.Errorf("got %v, want %q and no folder", err, want)
		}
	}
}

func TestShardsFollowTheLimits(t *testing.T) {
	for _, c := range []struct {
		limits      Limits
		self, match int
	}{
		{Limits{Nodes: 1}, 2000, 2000}, {Limits{Nodes: 1000}, 500, 500}, {Limits{Nodes: 150_000}, 3, 2},
		{Limits{Nodes: MaxNodes}, 1, 2}, {Limits{MoveTime: 5e6}, 33, 32}, {Limits{Depth: MaxDepth}, 1, 2},
	} {
		p := Player{Limits: c.limits}
		if self, match := shardGames([]Player{p}), shardGames([]Player{p, p}); self != c.self || match != c.match {
			t.Errorf("%v: %d and %d games, want %d and %d", c.limits, self, match, c.self, c.match)
		}
	}
}

func BenchmarkRun(b *testing.B) {
	o := quick(b, b.N)
	o.Nodes, o.Workers = 1000, 1
	r := must(Run(b.Context(), o))
	b.ReportMetric(float64(r.Nodes)/r.Seconds, "nodes/s")
}

func TestADatasetWithNoGamesTakesOtherSettings(t *testing.T) {
	o := quick(t, 2)
	_, want := played(t, quick(t, 2))
	other := o
	other.Nodes *= 1000
	must(0, must(dataset.Create(o.Out, must(other.Job()).Spec())).Close())
	if _, games := played(t, o); !reflect.DeepEqual(games, want) {
		t.Error("the games differ from those of a new dataset")
	}
}
