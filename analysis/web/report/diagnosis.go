package report

import (
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"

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
		for _, row := range table.Rows {
			fmt.Fprintf(text, "%s\t%d\t%s\t%s\t%s\n", row.Name, row.Positions, row.Losses[0].Value, row.Losses[1].Value, row.Losses[2].Value)
		}
	}
	return alignColumns(text.String())
}

// diagnosisPage is what templates/diagnosis.html shows.
type diagnosisPage struct{ *diagnose.Result }

var nats = unit{scale: 1, digits: 3}

func meanEstimate(m *stats.Estimate) stats.Estimate {
	if m == nil {
		return stats.Unknown()
	}
	return *m
}

func (p diagnosisPage) Basis() string {
	return fmt.Sprintf("The weights %s on %s, under the rules %s: %s measured, of %s.",
		p.Weights, strings.Join(p.Data, ", "), p.Rules, plural(p.Overall.Positions, "position"), count(p.Positions))
}

func (p diagnosisPage) Findings() (list []finding) {
	all := p.Overall
	if all.OutcomeLoss != nil {
		detail := fmt.Sprintf("The 95%% interval: %s. A coin has %s.", nats.interval(meanEstimate(all.OutcomeLoss)), nats.number(math.Ln2))
		if all.SearchLoss != nil {
			detail += fmt.Sprintf(" The search's scores have %s.", nats.number(all.SearchLoss.Value))
		}
		list = append(list, finding{fmt.Sprintf("The loss to outcomes is %s.", nats.number(all.OutcomeLoss.Value)), detail})
	}
	if all.ScoreLoss != nil {
		list = append(list, finding{fmt.Sprintf("The loss to scores is %s.", nats.number(all.ScoreLoss.Value)),
			fmt.Sprintf("The 95%% interval: %s. It is 0 where the static value agrees with the search.", nats.interval(meanEstimate(all.ScoreLoss)))})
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
		outcomes.points = append(outcomes.points, point{x, meanEstimate(g.Observed)})
		scores.points = append(scores.points, point{x, meanEstimate(g.Searched)})
	}
	if len(outcomes.points) == 0 {
		return nil
	}
	ideal := series{"calibrated", []point{pointAt(0, 0), pointAt(100, 1)}}
	return plot{title: "What happened, by what was predicted", xLabel: "the static value's chance, %", unit: percent, series: []series{outcomes, scores, ideal}}.draw()
}

type diagnosisTable struct {
	Title, Heading, Note string
	Rows                 []diagnosisRow
}

type diagnosisRow struct {
	Name      string
	Positions int
	Losses    [3]figure // to scores, to outcomes, and the search's to outcomes
}

func (p diagnosisPage) Tables() (tables []diagnosisTable) {
	add := func(title, heading, note string, groups []diagnose.Group) {
		table := diagnosisTable{Title: title, Heading: heading, Note: note}
		for _, g := range groups {
			row := diagnosisRow{Name: g.Name, Positions: g.Positions}
			for i, m := range []*stats.Estimate{g.ScoreLoss, g.OutcomeLoss, g.SearchLoss} {
				if row.Losses[i].Value = unknown; m != nil {
					row.Losses[i] = figure{nats.number(m.Value), nats.interval(meanEstimate(m))}
				}
			}
			table.Rows = append(table.Rows, row)
		}
		if len(groups) > 0 {
			tables = append(tables, table)
		}
	}
	add("By phase", "Phase", "", p.Phase)
	add("By material", "The mover is", "Material is counted by the material weights, in which a pawn is 100.", p.Material)
	add("By the King's rank", "The King is on", "Rank 1 is the mover's own back rank.", p.KingRank)
	return tables
}

// Squares maps the loss by the King's square. It leaves blank those of too few
// games, and is nil if all are.
func (p diagnosisPage) Squares() *heatMap {
	against, loss := "scores", func(g diagnose.Group) stats.Estimate { return meanEstimate(g.ScoreLoss) }
	if p.Overall.ScoreLoss == nil {
		against, loss = "outcomes", func(g diagnose.Group) stats.Estimate { return meanEstimate(g.OutcomeLoss) }
	}
	h, known := &heatMap{Title: "Loss to " + against + " by the King's square, in thousandths"}, newExtent()
	for _, g := range p.KingSquare {
		if loss(g).Bounded() {
			known.include(loss(g).Value)
		}
	}
	if known.high <= 0 {
		return nil
	}
	for s := range rules.Square(rules.NumSquares) {
		square := heatSquare{X: squareSide * (9 - s.File()), Y: squareSide * (s.Rank() - 1), Label: s.String() + ": too few games"}
		if i := slices.IndexFunc(p.KingSquare, func(g diagnose.Group) bool { return g.Name == s.String() }); i >= 0 && loss(p.KingSquare[i]).Bounded() {
			e := loss(p.KingSquare[i])
			square.Shade, square.Text = int(math.Ceil(5*e.Value/known.high)), fmt.Sprintf("%.0f", 1000*e.Value)
			square.Label = fmt.Sprintf("%s: %s in %s", s, nats.estimate(e), plural(p.KingSquare[i].Positions, "position"))
		}
		h.Squares = append(h.Squares, square)
	}
	return h
}

type diagnosisMiss struct {
	Board               template.HTML
	Values, Place, SFEN string
}

func (p diagnosisPage) Misses() ([]diagnosisMiss, error) {
	var list []diagnosisMiss
	for _, m := range p.Worst {
		position, err := rules.ParseSFEN(m.SFEN, p.Rules)
		if err != nil {
			return nil, err
		}
		values := fmt.Sprintf("Static %s (%s)", engineScore(&m.Static), percent.number(m.Predicted))
		if m.Score != nil {
			values += fmt.Sprintf(", search %s (%s)", engineScore(m.Score), percent.number(m.Target))
		}
		place := fmt.Sprintf("%s, game %d", m.Source, m.Game)
		if m.Ply != nil {
			place += fmt.Sprintf(", ply %d", *m.Ply)
		}
		if m.Move != "" {
			place += ". The move played was " + m.Move
		}
		if m.Outcome != nil {
			place += ". The mover " + [...]string{"lost", "drew", "won"}[*m.Outcome+1]
		}
		list = append(list, diagnosisMiss{template.HTML(diagram.SVG(&position, diagram.Options{})), values, place + ".", m.SFEN})
	}
	return list, nil
}
