package report

import (
	"encoding/json"
	"html"
	"math"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/testgames"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
)

func testGeneration(n int, elo stats.Estimate, promoted bool) Generation {
	return Generation{Number: n, Elo: elo, Promoted: promoted, Loss: []LossPoint{{0, 0.69, 0.69}, {1, 0.6, 0.62}}, Pieces: []PieceValue{{"rook", 900 + n, 950}}}
}

func TestHistoryIsPlotted(t *testing.T) {
	page := written(t, summaryOf(t, analysis.Conditions{}, testgames.Random(5, 1, rules.Standard)...), Options{History: []Generation{
		testGeneration(1, stats.Estimate{Value: 200, Low: 170, High: 230}, true),
		testGeneration(2, stats.Estimate{Value: math.NaN(), Low: math.NaN(), High: -300}, false),
	}})
	for _, want := range []string{"&#43;200 (&#43;170 to &#43;230)", "at most −300", "Loss in generation 1", "rook: 902", "Of 2 generations, 1 gave"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestOnlyAFreshMatchShowsAGain(t *testing.T) {
	summary := summaryOf(t, analysis.Conditions{}, testgames.Random(5, 1, rules.Standard)...)
	for _, c := range []struct {
		fresh             stats.Estimate
		headline, verdict string
	}{
		{stats.Estimate{Value: 53, Low: -69, High: 190}, "Training showed no clear gain.", "unclear"},
		{stats.Estimate{Value: -51, Low: -90, High: -12}, "Training lost 51 Elo.", "lost"},
		{stats.Estimate{Value: 40, Low: 10, High: 70}, "Training gained 40 Elo.", "gained"},
		{stats.Estimate{Value: math.NaN(), Low: 120, High: math.Inf(1)}, "Training gained more than", "gained"},
		{stats.Estimate{Value: math.NaN(), Low: -80, High: math.Inf(1)}, "Training showed no clear gain.", "unclear"},
	} {
		lucky := testGeneration(1, stats.Estimate{Value: 300, Low: 200, High: 400}, true)
		lucky.AgainstStart = Measure(100, c.fresh)
		history := []Generation{lucky}
		numbers, err := json.Marshal(history)
		if err != nil || !strings.Contains(string(numbers), `"verdict":"`+c.verdict) || Gain(history).Low != c.fresh.Low {
			t.Errorf("%v: a gain of %v in %s, %v", c.fresh, Gain(history), numbers, err)
		}
		for _, text := range []string{BalanceText(summary, history), html.UnescapeString(written(t, summary, Options{History: history}))} {
			if !strings.Contains(text, c.headline) {
				t.Errorf("%v: no %q in\n%.2000s", c.fresh, c.headline, text)
			}
		}
	}
}
