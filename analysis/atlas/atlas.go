package atlas

import (
	"context"
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/group"
	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

// Atlas is what is known of a theory's openings. Its JSON form is atlas.json. Every
// value and score in it is Sente's.
type Atlas struct {
	FormatVersion int         `json:"format_version"`
	Rules         rules.Rules `json:"rules"`
	Start         string      `json:"start"`
	Theory        Source      `json:"theory"`
	// Weights played the games, at about Nodes a move.
	Weights string `json:"weights"`
	Nodes   int64  `json:"nodes"`
	Seed    uint64 `json:"seed"`
	Games   int    `json:"games"` // of all the openings
	// NamesNote says where the openings' names come from.
	NamesNote string `json:"names_note"`
	// Openings has the first moves, best first, each followed by its replies and their branches.
	Openings []Opening `json:"openings"`
	Traps    []Trap    `json:"traps"`
	Warnings []string  `json:"warnings"`
}

// Source describes an atlas's theory.
type Source struct {
	Name           string `json:"name"`
	Positions      int    `json:"positions"`
	Nodes          int64  `json:"nodes"` // of each search
	Weights        string `json:"weights"`
	Hash           string `json:"hash"`
	*theory.Theory `json:"-"`
}

// Opening is a line of a few moves, as the theory and the games see it.
type Opening struct {
	Name  string `json:"name"`
	Line  string `json:"line"`  // as a POSITION
	Moves string `json:"moves"` // from the theory's start, as players write them
	Ply   int    `json:"ply"`   // counts those moves
	// Range, Support and Checked are those of the last move, as in a [theory.Move].
	analysis.Range
	Support  int      `json:"support"`
	Checked  bool     `json:"checked"`
	MainLine []string `json:"main_line"` // the best play after it

	// Games is 0 only if the opening ends the game. They follow so many Lines of the
	// theory, on which neither player gives away more than Margin after the opening.
	Games  int `json:"games"`
	Lines  int `json:"lines"`
	Margin int `json:"margin"`
	// The estimates take the line as their unit.
	SenteScore stats.Estimate    `json:"sente_score"`
	DrawRate   stats.Estimate    `json:"draw_rate"`
	MeanLength stats.Estimate    `json:"mean_length"`
	SenteWins  int               `json:"sente_wins"`
	GoteWins   int               `json:"gote_wins"`
	Draws      int               `json:"draws"`
	Unfinished int               `json:"unfinished"`
	Endings    []analysis.Ending `json:"endings"` // the commonest first
	// Disagreement is "sente" or "gote" if the games favour that side more than the
	// theory does, so far that the score's interval and the value's range do not meet.
	Disagreement string `json:"disagreement,omitempty"`
	// Typical is of middling length among the games with the commonest result and ending.
	Typical *openings.Game `json:"typical_game"`

	// Game stands at the end of Line.
	Game *rules.Game `json:"-"`
	// cost ranks the branches: it is what the players gave away to reach one.
	cost int
}

// measure fills in what an opening's games show.
func (o *Opening) measure(ctx context.Context, games []dataset.Game) error {
	if len(games) == 0 {
		o.SenteScore, o.DrawRate, o.MeanLength, o.Endings = stats.Unknown(), stats.Unknown(), stats.Unknown(), []analysis.Ending{}
		return nil
	}
	c := analysis.Collection{Conditions: analysis.Conditions{Rules: o.Game.Start().Rules(), Opening: "theory"}, Games: games}
	s, err := c.Summarize(ctx, analysis.Options{Plies: 1, Workers: 1})
	if err != nil {
		return err
	}
	o.Games, o.Lines, o.SenteScore, o.DrawRate, o.MeanLength = s.Games, s.Lines, s.SenteScore, s.DrawRate, s.Length.Mean
	o.SenteWins, o.GoteWins, o.Draws, o.Unfinished, o.Endings = s.SenteWins, s.GoteWins, s.Draws, s.Unfinished, s.Endings
	o.Disagreement, o.Typical = disagreement(o.Range, o.SenteScore), new(s.Tree.Game(typical(games)))
	return nil
}

func disagreement(value analysis.Range, score stats.Estimate) string {
	switch {
	case score.Low > eval.WinningChance(value.High):
		return rules.Sente.String()
	case score.High < eval.WinningChance(value.Low):
		return rules.Gote.String()
	}
	return ""
}

// typical returns the place of the typical game.
func typical(games []dataset.Game) int {
	ids := make([]int, len(games))
	for id := range ids {
		ids[id] = id
	}
	longer := func(a, b []int) int { return len(a) - len(b) }
	ids = slices.MaxFunc(group.By(ids, func(id int) rules.Result { return games[id].Result }), longer)
	ids = slices.MaxFunc(group.By(ids, func(id int) rules.Termination { return games[id].Termination }), longer)
	slices.SortStableFunc(ids, func(a, b int) int { return len(games[a].Moves) - len(games[b].Moves) })
	return ids[len(ids)/2]
}

// WriteCSV writes a row for each opening. What is unknown is an empty field.
func (a *Atlas) WriteCSV(w io.Writer) error {
	fraction := func(x float64) string {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return ""
		}
		return strconv.FormatFloat(math.Round(x*1e6)/1e6, 'f', -1, 64)
	}
	rows, n := [][]string{{
		"name", "line", "moves", "ply", "value", "low", "high", "support", "checked", "games", "lines", "margin",
		"sente_score", "sente_score_low", "sente_score_high", "sente_wins", "gote_wins", "draws", "unfinished", "mean_length", "disagreement",
	}}, strconv.Itoa
	var endings []string
	for t := rules.Checkmate; t.ByRules(); t++ {
		endings = append(endings, t.String())
	}
	rows[0] = append(rows[0], endings...)
	for _, o := range a.Openings {
		row := []string{
			o.Name, o.Line, o.Moves, n(o.Ply), n(o.Value), n(o.Low), n(o.High), n(o.Support), strconv.FormatBool(o.Checked), n(o.Games), n(o.Lines), n(o.Margin),
			fraction(o.SenteScore.Value), fraction(o.SenteScore.Low), fraction(o.SenteScore.High),
			n(o.SenteWins), n(o.GoteWins), n(o.Draws), n(o.Unfinished), fraction(o.MeanLength.Value), o.Disagreement,
		}
		counts := map[string]int{}
		for _, e := range o.Endings {
			counts[e.Termination] = e.Games
		}
		for _, name := range endings {
			row = append(row, n(counts[name]))
		}
		if o.Moves[0] == '+' { // a promoted piece's move, which a spreadsheet would take for a formula
			row[0], row[2] = " "+o.Name, " "+o.Moves
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}
