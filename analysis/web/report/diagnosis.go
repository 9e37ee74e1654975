package report

import (
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/analysis/web"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/diagram"
	"github.com/onekingshogi/oneking/tuning/diagnose"
)

// PublishDiagnosis writes index.html and diagnosis.json.
func PublishDiagnosis(folder *store.Folder, r *diagnose.Result) error {
	return publish(folder, "diagnosis", r, diagnosisPage{r}, web.Page{Title: "diagnosis of " + r.Weights.Name})
}

// DiagnosisText summarises a diagnosis for a terminal.
func DiagnosisText(r *diagnose.Result) string {
	p, text := diagnosisPage{r}, new(strings.Builder)
	fmt.Fprintln(text, p.Basis())
	for _, f := range p.Findings() {
		fmt.Fprintf(text, "%s %s\n", f.Headline, f.Detail)
	}
	for _, table := range p.Tables() {
		fmt.Fprintf(text, "\n%s\tpositions\tto scores\tto outcomes\tthe search's\n", table.Heading)
		for _, g := range table.Groups {
			losses := p.Losses(g)
			fmt.Fprintf(text, "%s\t%d\t%s\t%s\t%s\n", g.Name, g.Positions, losses[0].Value, losses[1].Value, losses[2].Value)
		}
	}
	return terminalText(strings.Split(strings.TrimSuffix(alignColumns(text.String()), "\n"), "\n"))
}

// diagnosisPage is what templates/diagnosis.html shows.
type diagnosisPage struct{ *diagnose.Result }

// orUnknown reads a mean that may be missing.
func orUnknown(m *stats.Estimate) stats.Estimate {
	if m == nil {
		return stats.Unknown()
	}
	return *m
}

func (p diagnosisPage) Basis() string {
	return fmt.Sprintf("The weights %s on %s, under the rules %s: %s measured, of %s.",
		p.Weights, strings.Join(p.Data, ", "), p.Rules, prose.Plural(p.Overall.Positions, "position"), prose.Count(p.Positions))
}

func lossInterval(loss stats.Estimate) string {
	if !loss.Bounded() {
		return "There are too few games for an interval."
	}
	return "The 95% interval: " + nats.interval(loss) + "."
}

func (p diagnosisPage) Findings() (list []finding) {
	all := p.Overall
	if all.OutcomeLoss != nil {
		detail := fmt.Sprintf("%s A coin has %s.", lossInterval(*all.OutcomeLoss), nats.number(math.Ln2))
		if all.SearchLoss != nil {
			detail += fmt.Sprintf(" The search's scores have %s.", nats.number(all.SearchLoss.Value))
		}
		list = append(list, finding{fmt.Sprintf("The loss to outcomes is %s.", nats.number(all.OutcomeLoss.Value)), detail})
	}
	if all.ScoreLoss != nil {
		list = append(list, finding{fmt.Sprintf("The loss to scores is %s.", nats.number(all.ScoreLoss.Value)),
			lossInterval(*all.ScoreLoss) + " It is 0 where the static value agrees with the search."})
	}
	if p.FittedScale != nil {
		list = append(list, finding{fmt.Sprintf("The values fit a scale of %.0f.", *p.FittedScale),
			fmt.Sprintf("Calibrated values have %d. A larger scale means that they are too sure of these games' outcomes, and a smaller one too timid.", eval.Scale)})
	}
	return list
}

// Curve is the calibration plot.
func (p diagnosisPage) Curve() *chart {
	outcomes, scores := series{name: "outcomes"}, series{name: "the search's scores"}
	for _, g := range p.Calibration {
		if g.Predicted == nil {
			continue
		}
		x := 100 * g.Predicted.Value
		outcomes.points = append(outcomes.points, point{x, orUnknown(g.Observed)})
		scores.points = append(scores.points, point{x, orUnknown(g.Searched)})
	}
	if len(outcomes.points) == 0 {
		return nil
	}
	ideal := series{"calibrated", []point{pointAt(0, 0), pointAt(100, 1)}}
	return plot{title: "What happened, by what was predicted", xLabel: "the static value's chance, %", unit: percent, series: []series{outcomes, scores, ideal}}.draw()
}

type diagnosisTable struct {
	Title, Heading, Note string
	Groups               []diagnose.Group
}

func (p diagnosisPage) Tables() []diagnosisTable {
	return slices.DeleteFunc([]diagnosisTable{
		{"By phase", "Phase", "", p.Phase},
		{"By material", "The mover is", "Material is counted by the material weights, in which a pawn is 100.", p.Material},
		{"By the King's rank", "The King is on", "Rank 1 is the mover's own back rank.", p.KingRank},
	}, func(t diagnosisTable) bool { return len(t.Groups) == 0 })
}

// Losses are a group's to scores and to outcomes, and the search's to outcomes.
func (diagnosisPage) Losses(g diagnose.Group) (losses [3]figure) {
	for i, m := range []*stats.Estimate{g.ScoreLoss, g.OutcomeLoss, g.SearchLoss} {
		losses[i] = figure{Value: unknown}
		if m != nil {
			losses[i] = nats.figure(*m)
		}
	}
	return losses
}

// Squares maps the loss by the King's square. It leaves blank those of too few
// games, and is nil if all are.
func (p diagnosisPage) Squares() *heatMap {
	against, loss := "scores", func(g diagnose.Group) stats.Estimate { return orUnknown(g.ScoreLoss) }
	if p.Overall.ScoreLoss == nil {
		against, loss = "outcomes", func(g diagnose.Group) stats.Estimate { return orUnknown(g.OutcomeLoss) }
	}
	known, most := map[string]diagnose.Group{}, 0.0
	for _, g := range p.KingSquare {
		if loss(g).Bounded() {
			known[g.Name], most = g, max(most, loss(g).Value)
		}
	}
	if most == 0 {
		return nil
	}
	h := &heatMap{Title: "Loss to " + against + " by the King's square, in thousandths"}
	for s := range rules.Square(rules.NumSquares) {
		square := heatSquare{X: squareSide * (9 - s.File()), Y: squareSide * (s.Rank() - 1), Label: s.String() + ": too few games"}
		if g, found := known[s.String()]; found {
			e := loss(g)
			square.Shade, square.Text = int(math.Ceil(5*e.Value/most)), fmt.Sprintf("%.0f", 1000*e.Value)
			square.Label = fmt.Sprintf("%s: %s in %s", s, nats.estimate(e), prose.Plural(g.Positions, "position"))
		}
		h.Squares = append(h.Squares, square)
	}
	return h
}

func (p diagnosisPage) Board(sfen string) (template.HTML, error) {
	position, err := rules.ParseSFEN(sfen, p.Rules)
	if err != nil {
		return "", err
	}
	return template.HTML(diagram.SVG(&position, diagram.Options{})), nil
}

// Fate is the verb for an outcome from -1 to 1.
func (diagnosisPage) Fate(outcome int) string { return [...]string{"lost", "drew", "won"}[outcome+1] }
