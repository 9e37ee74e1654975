package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
)

// training is a run's history, which templates/training.html shows. It is not empty.
type training []Generation

// gain is the finding on the whole of the training.
func (t training) gain() finding {
	m := t[len(t)-1].AgainstStart
	if m == nil {
		return finding{"Training gained nothing.", "The run kept the weights that it began with."}
	}
	a := finding{Detail: fmt.Sprintf("Against the weights that the run began with, the trained ones have an Elo of %s, in %s that played no part in choosing them.",
		elo.estimate(m.Elo), prose.Plural(m.Pairs, "pair"))}
	if m.Verdict == "lost" {
		a.Detail += " So the run keeps the weights that it began with."
	}
	switch {
	case m.Verdict == "unclear":
		a.Headline = "Training showed no clear gain."
	case m.Elo.Known():
		a.Headline = fmt.Sprintf("Training %s %s Elo.", m.Verdict, whole.number(math.Abs(m.Elo.Value)))
	default:
		a.Headline = fmt.Sprintf("Training %s more than its match could measure.", m.Verdict)
	}
	return a
}

// Verdict says in a sentence how the newest weights did.
func (t training) Verdict() string {
	last, fate := t[len(t)-1], "were not kept"
	if last.Opponent != "" {
		return fmt.Sprintf("Every fit was kept. Against the built-in %s, the newest weights have an Elo of %s.", last.Opponent, elo.estimate(last.Elo))
	}
	if last.Promoted {
		fate = "were kept"
	}
	text := fmt.Sprintf("The newest weights %s: the match that decided it, against the best before them, gave, in Elo, %s.", fate, elo.estimate(last.Elo))
	if len(t) > 1 {
		kept := slices.DeleteFunc(slices.Clone(t), func(g Generation) bool { return !g.Promoted })
		text = fmt.Sprintf("Of %d generations, %d gave weights that were kept. %s", len(t), len(kept), text)
	}
	return text
}

// Opponent names the fixed opponent of the matches, or is empty if they decided which weights were kept.
func (t training) Opponent() string { return t[0].Opponent }

// Elo plots each generation's match.
func (t training) Elo() *chart {
	matches, names := series{name: "against " + cmp.Or(t.Opponent(), "the best before it")}, make([]string, len(t))
	for i, g := range t {
		matches.points = append(matches.points, point{float64(i), g.Elo})
		names[i] = strconv.Itoa(g.Number)
	}
	return plot{title: "Elo by generation", xLabel: "generation", unit: elo, level: new(0.0), names: names, series: []series{matches}}.draw()
}

// Losses plots each generation's fit, the newest first.
func (t training) Losses() []*chart {
	var charts []*chart
	for _, g := range slices.Backward(t) {
		train, validation := series{name: "training"}, series{name: "validation"}
		// Thinning keeps the page small however long the fits were.
		for i, l := range g.Loss {
			if i%(1+len(g.Loss)/200) != 0 && i != len(g.Loss)-1 {
				continue
			}
			train.points = append(train.points, pointAt(l.Step, l.Train))
			if l.Validation != 0 {
				validation.points = append(validation.points, pointAt(l.Step, l.Validation))
			}
		}
		p := plot{title: fmt.Sprintf("Loss in generation %d (%s)", g.Number, g.Model), xLabel: "step", unit: unit{scale: 1, digits: 4}, series: []series{train, validation}}
		if c := p.draw(); c != nil && len(charts) < 50 {
			charts = append(charts, c)
		}
	}
	return charts
}

// Pieces is the newest generation that has piece values, or nil.
func (t training) Pieces() *Generation {
	for _, g := range slices.Backward(t) {
		if len(g.Pieces) > 0 {
			return &g
		}
	}
	return nil
}

// PieceHistory plots the board values of the unpromoted pieces, if more than one
// generation has them.
func (t training) PieceHistory() *chart {
	p := plot{title: "Piece values on the board, by generation", xLabel: "generation", unit: whole}
	for _, g := range t {
		for i, v := range g.Pieces[:min(len(markers), len(g.Pieces))] {
			if i == len(p.series) {
				p.series = append(p.series, series{name: words(v.Piece)})
			}
			p.series[i].points = append(p.series[i].points, pointAt(g.Number, float64(v.Board)))
		}
	}
	if len(p.series) == 0 || len(p.series[0].points) < 2 {
		return nil
	}
	return p.draw()
}
