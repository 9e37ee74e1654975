package report

import (
	"fmt"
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
	kept, total := promotions(history), Gain(history)
	if kept == 0 {
		return finding{"Training gained nothing.", "No new weights won their match, so the run kept those that it began with."}
	}
	a := finding{Headline: fmt.Sprintf("Training gained %s Elo.", units["whole"].number(total.Value))}
	if !total.Known() {
		a.Headline = "Training gained more than its matches could measure."
	}
	if a.Detail = fmt.Sprintf("Against the weights that the run began with, the best have an Elo of %s.", elo.estimate(total)); kept > 1 {
		a.Detail += fmt.Sprintf(" That is the sum of %d matches. It runs high, since luck helps weights to be kept.", kept)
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
	text := fmt.Sprintf("The newest weights %s: their match against the best before them gave, in Elo, %s.", fate, elo.estimate(last.Elo))
	if len(t.Generations) > 1 {
		text = fmt.Sprintf("Of %d generations, %d gave weights that were kept. %s", len(t.Generations), promoted, text)
	}
	return text
}

// Elo plots each match, and the sum of those that led to a promotion.
func (t *training) Elo() *chart {
	p := plot{title: "Elo by generation", xLabel: "generation", unit: elo, level: new(0.0), names: t.names()}
	matches, totals := series{name: "against the best before it"}, series{name: "best weights against the first, summed"}
	for i, g := range t.Generations {
		matches.points = append(matches.points, point{float64(i), g.Elo})
		totals.points = append(totals.points, point{float64(i), Gain(t.Generations[:i+1])})
	}
	if p.series = []series{matches}; len(t.Generations) > 1 {
		p.series = append(p.series, totals)
	}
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
