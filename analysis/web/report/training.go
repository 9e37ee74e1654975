package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// training is what templates/training.html shows.
type training struct {
	Generations []Generation
}

// Last is the newest generation.
func (t *training) Last() Generation { return t.Generations[len(t.Generations)-1] }

func promotions(history []Generation) (n int) {
	for _, g := range history {
		if g.Promoted {
			n++
		}
	}
	return n
}

// gain is the finding on the whole of the training.
func gain(history []Generation) finding {
	m := history[len(history)-1].AgainstStart
	if m == nil {
		return finding{"Training gained nothing.", "The run kept the weights that it began with."}
	}
	a := finding{Detail: fmt.Sprintf("Against the weights that the run began with, the best have an Elo of %s, in %s that played no part in choosing them.",
		elo.estimate(m.Elo), plural(m.Pairs, "pair"))}
	switch {
	case m.Verdict == "unclear":
		a.Headline = "Training showed no clear gain."
	case m.Elo.Known():
		a.Headline = fmt.Sprintf("Training %s %s Elo.", m.Verdict, units["whole"].number(math.Abs(m.Elo.Value)))
	default:
		a.Headline = fmt.Sprintf("Training %s more than its match could measure.", m.Verdict)
	}
	return a
}

// Verdict says in a sentence how the newest weights did.
func (t *training) Verdict() string {
	promoted := promotions(t.Generations)
	last, fate := t.Last(), "were not kept"
	if last.Promoted {
		fate = "were kept"
	}
	text := fmt.Sprintf("The newest weights %s: the match that decided it, against the best before them, gave, in Elo, %s.", fate, elo.estimate(last.Elo))
	if len(t.Generations) > 1 {
		text = fmt.Sprintf("Of %d generations, %d gave weights that were kept. %s", len(t.Generations), promoted, text)
	}
	return text
}

// Elo plots the match that decided on each generation's weights.
func (t *training) Elo() *chart {
	matches := series{name: "against the best before it"}
	for i, g := range t.Generations {
		matches.points = append(matches.points, point{float64(i), g.Elo})
	}
	p := plot{title: "Elo by generation", xLabel: "generation", unit: elo, level: new(0.0), names: t.names(), series: []series{matches}}
	return p.draw()
}

func (t *training) names() []string {
	names := make([]string, len(t.Generations))
	for i, g := range t.Generations {
		names[i] = strconv.Itoa(g.Number)
	}
	return names
}

// Losses plots each generation's fit, the newest first.
func (t *training) Losses() []*chart {
	var charts []*chart
	for _, g := range slices.Backward(t.Generations) {
		train, validation := series{name: "training"}, series{name: "validation"}
		// Thinning keeps the page small however long the fits were.
		for i, l := range g.Loss {
			if i%(1+len(g.Loss)/200) != 0 && i != len(g.Loss)-1 {
				continue
			}
			if train.points = append(train.points, pointAt(l.Step, l.Train)); l.Validation != 0 {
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
func (t *training) Pieces() *Generation {
	for _, g := range slices.Backward(t.Generations) {
		if len(g.Pieces) > 0 {
			return &g
		}
	}
	return nil
}

// PieceHistory plots the board values of the unpromoted pieces, if more than one
// generation has them.
func (t *training) PieceHistory() *chart {
	p := plot{title: "Piece values on the board, by generation", xLabel: "generation", unit: units["whole"]}
	for _, g := range t.Generations {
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
