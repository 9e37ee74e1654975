package study

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func replicated(t *testing.T) Options {
	t.Helper()
	o := onTheories(t)
	o.Replicas, o.Refit, o.MaxPlies = 2, ReplicaRefit(o.Weights, 12), 36
	o.Refit.Nodes, o.Refit.Pairs, o.Refit.Fit.Iterations = 10, 1, 2
	return o
}

func TestReplicasAreIndependentAndResume(t *testing.T) {
	whole := replicated(t)
	whole.Rules, whole.Nodes, whole.Games, whole.DepthPairs = []rules.Rules{rules.Standard, rules.NoTake}, []int64{10, 20}, 5, 2
	broken := whole
	broken.Out += "2"
	s := mustRun(t, whole)
	weights, theories := map[string]bool{}, map[string]bool{}
	for _, c := range s.Cells {
		for i, r := range c.Replicas {
			spec, _, err := dataset.RecordedSpec(filepath.Join(whole.Out, c.Datasets[i].Path))
			if err != nil || spec.Weights[0] != r.Weights || r.Weights.OtherRules || r.Games != 3-i || len(r.MainLine) == 0 {
				t.Errorf("%s has the replica %+v of %+v, %v", c.Name, r, spec, err)
			}
			weights[r.Weights.Hash], theories[spec.Settings["theory"]] = true, true
		}
		if _, deep := c.Figures[analysis.Depth]; c.Games != 5 || len(c.Replicas) != 2 || c.Evidence != analysis.OfReplicas || !deep {
			t.Errorf("%s has %d games of %d replicas, the evidence %s and %v", c.Name, c.Games, len(c.Replicas), c.Evidence, c.Figures)
		}
	}
	if len(weights) != 4 || len(theories) != 4 || s.Differences[0].Replicas != 2 {
		t.Errorf("two replicas under two rules have %d weights and %d theories, and differ by %+v", len(weights), len(theories), s.Differences[0])
	}

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	broken.OnStep = func(p progress.Step) {
		if strings.HasPrefix(p.Label, "refit no-take, replica 2") {
			stop()
		}
	}
	broken.Replicas, broken.Games, broken.DepthPairs, broken.Nodes = 1, 2, 1, whole.Nodes[:1]
	if one := mustRun(t, broken); one.Cells[0].Evidence != analysis.OfGames || !strings.Contains(one.Warnings[0], "One replica") {
		t.Errorf("one replica is evidence of %s, with the warnings %q", one.Cells[0].Evidence, one.Warnings)
	}
	broken.Replicas, broken.Games, broken.DepthPairs, broken.Nodes = 2, 5, 2, whole.Nodes
	if _, err := Run(ctx, broken); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	broken.OnStep, broken.Workers = nil, 3
	if mustRun(t, broken); !bytes.Equal(numbers(t, whole), numbers(t, broken)) {
		t.Error("the extended and resumed study differs")
	}
	broken.Replicas, broken.DepthPairs = 0, 0
	if _, err := Run(t.Context(), broken); !input.IsBad(err) || !strings.Contains(err.Error(), "has replicas") {
		t.Errorf("without its replicas it gives %v", err)
	}
}

// A fit of few steps is lost when a network is rounded to integers.
func TestSmallRefitsOfANetworkDiffer(t *testing.T) {
	o := replicated(t)
	network, err := eval.Load("nnue2")
	if err != nil {
		t.Fatal(err)
	}
	o.Rules, o.Weights, o.Refit = o.Rules[:1], network, ReplicaRefit(network, 40)
	o.Refit.Nodes, o.Refit.Pairs = 10, 1
	if r := mustRun(t, o).Cells[0].Replicas; *r[0].TheoryValue == *r[1].TheoryValue {
		t.Errorf("both theories have the value %d", *r[0].TheoryValue)
	}
}

func TestCopiesAreNoReplicas(t *testing.T) {
	o := replicated(t)
	o.Rules = o.Rules[:1]
	mustRun(t, o)
	folder := func(number string) string { return filepath.Join(o.Out, "replicas", number, "refit") }
	if err := os.CopyFS(filepath.Join(folder("3"), "standard"), os.DirFS(filepath.Join(folder("1"), "standard"))); err != nil {
		t.Fatal(err)
	}
	if err := os.RemoveAll(filepath.Join(folder("3"), "standard", "match")); err != nil {
		t.Fatal(err)
	}
	o.Replicas = 3
	if s := mustRun(t, o); s.Cells[0].Evidence != analysis.OfGames || !strings.Contains(strings.Join(s.Warnings, ""), "only 2 different theories") {
		t.Errorf("they are evidence of %s, with the warnings %q", s.Cells[0].Evidence, s.Warnings)
	}
}

func TestReplicasFromNothing(t *testing.T) {
	o := replicated(t)
	o.Rules, o.Replicas, o.Refit.Generations, o.MaxPlies = o.Rules[1:], 1, 1, 12
	o.Opening = selfplay.Opening{Policy: selfplay.Random}
	s := mustRun(t, o)
	trained, err := eval.Load(filepath.Join(o.Out, "replicas", "1", "refit", "ko", "run", "gen-001", "candidate.weights"))
	if err != nil || s.Cells[0].Replicas[0].Weights.Hash != trained.Hash() || s.Training != "1 generation of self-play" {
		t.Errorf("%+v played after %q, %v", s.Cells[0].Replicas[0].Weights, s.Training, err)
	}
}

// grown simulates a cell with a precision, whose replicas' true scores have some spread about 60%.
func grown(random *rand.Rand, precision, spread float64) (size, stats.Estimate) {
	type tally struct {
		chance      float64
		wins, games int
	}
	var replicas []tally
	c, s := cell{precision: precision}, &analysis.Summary{}
	z, more := c.firstSize(size{replicas: DefaultReplicas}), true
	for ; more; z, more = c.nextSize(z, s) {
		s = &analysis.Summary{Games: z.games}
		var scores []float64
		for i := range z.replicas {
			if i == len(replicas) {
				replicas = append(replicas, tally{chance: 0.6 + spread*random.NormFloat64()})
			}
			r := &replicas[i]
			for ; r.games < z.share(i+1); r.games++ {
				if random.Float64() < r.chance {
					r.wins++
				}
			}
			scores, s.SenteWins = append(scores, float64(r.wins)/float64(r.games)), s.SenteWins+r.wins
			s.Replicas = append(s.Replicas, analysis.Replica{SenteScore: stats.Exact(scores[i])})
		}
		s.GoteWins = s.Games - s.SenteWins
		s.SenteScore = stats.Rate(s.SenteWins, s.Games, float64(s.Games)).Across(scores)
	}
	return z, s.SenteScore
}

func TestPrecisionAddsWhatIsTheLimit(t *testing.T) {
	const trials, precision = 300, 0.03
	for spread, want := range map[int][2]float64{0: {6, 12}, 6: {16, 45}} {
		random := rand.New(rand.NewPCG(1, 2))
		covered, replicas, games := 0, 0.0, 0.0
		for range trials {
			z, score := grown(random, precision, float64(spread)/100)
			replicas, games = replicas+float64(z.replicas)/trials, games+float64(z.games)/trials
			if score.Margin() <= precision && !score.Excludes(0.6) {
				covered++
			}
		}
		t.Logf("a spread of %d points: %d of %d cover, with %.1f replicas and %.0f games", spread, covered, trials, replicas, games)
		if covered < 0.92*trials || replicas < want[0] || replicas > want[1] {
			t.Errorf("a spread of %d points: %d of %d cover, with %.1f replicas", spread, covered, trials, replicas)
		}
	}
}

func TestPrecisionGivesUpOnReplicasThatShareFewLines(t *testing.T) {
	s := &analysis.Summary{Games: 6000, SenteWins: 3000, GoteWins: 3000, SenteScore: stats.Score(3000, 0, 3000, 5)}
	for i := range settledReplicas {
		s.Replicas = append(s.Replicas, analysis.Replica{SenteScore: stats.Exact(0.49 + 0.02*float64(i%2))})
	}
	if next, more := (cell{precision: 0.03}).nextSize(size{settledReplicas, s.Games}, s); more {
		t.Errorf("asks for %+v", next)
	}
}

func TestPrecisionGrowsARealCell(t *testing.T) {
	o := replicated(t)
	o.Rules, o.Nodes, o.Precision = o.Rules[:1], []int64{5}, 0.15
	if c := mustRun(t, o).Cells[0]; marginOfError(c.Summary) > o.Precision || len(c.Replicas) <= o.Replicas {
		t.Errorf("%d replicas reach %v", len(c.Replicas), marginOfError(c.Summary))
	}
}

func TestRanksFollowTheRanges(t *testing.T) {
	var setups []analysis.Setup
	for _, r := range [][3]float64{{-900, -1000, -800}, {50, -100, 200}, {-300, -850, -150}, {2000, 1500, math.Inf(1)}} {
		setups = append(setups, analysis.Setup{Range: stats.Estimate{Value: r[0], Low: r[1], High: r[2]}})
	}
	rank(setups)
	var got [][2]int
	for _, s := range setups {
		got = append(got, s.Ranks)
	}
	if want := [][2]int{{1, 2}, {1, 3}, {2, 3}, {4, 4}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
