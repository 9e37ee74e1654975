package board

import (
	"math"

	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/rules"
)

// Table is what was played from one position of the opening tree.
type Table struct {
	Games int   `json:"games"` // that reached the position
	Rows  []Row `json:"rows"`
}

// Row is an [openings.Edge] seen from Sente's side, with the position that it
// leads to. A table has no history, so Frame knows nothing of repetition.
type Row struct {
	Frame      Frame      `json:"frame"`
	Games      int        `json:"games"`
	Distinct   int        `json:"distinct"`
	Random     int        `json:"random,omitempty"`
	Sente      int        `json:"sente,omitempty"`
	Gote       int        `json:"gote,omitempty"`
	Draws      int        `json:"draws,omitempty"`
	Unfinished int        `json:"unfinished,omitempty"`
	Score      [3]float64 `json:"score"`           // value, low, high
	Vague      bool       `json:"vague,omitempty"` // the interval says nothing
	Engine     *int       `json:"engine,omitempty"`
	Minimax    *int       `json:"minimax,omitempty"`
}

// TableOf describes a node of a tree that was built under r. Its rows are in the
// order of the node's moves.
func TableOf(node openings.Node, r rules.Rules) (Table, error) {
	// The SFEN drops any ko ban, which holds for only some ways to the position.
	p, err := rules.ParseSFEN(node.SFEN, r)
	if err != nil {
		return Table{}, err
	}
	table := Table{Games: node.Games, Rows: make([]Row, len(node.Moves))}
	for i, edge := range node.Moves {
		m, err := rules.ParseMove(edge.Move)
		if err != nil {
			return Table{}, err
		}
		table.Rows[i] = rowOf(edge, p.Side())
		if table.Rows[i].Frame, err = Play(rules.NewGame(p), m); err != nil {
			return Table{}, err
		}
	}
	return table, nil
}

func rowOf(e openings.Edge, mover rules.Color) Row {
	row := Row{
		Games: e.Games, Distinct: e.Distinct, Random: e.Random,
		Sente: e.Wins, Gote: e.Losses, Draws: e.Draws, Unfinished: e.Unfinished,
		Score: [3]float64{e.Score.Value, e.Score.Low, e.Score.High}, Vague: e.Score.Vague(),
		Engine: knownForSente(e.Engine, mover), Minimax: knownForSente(e.Minimax, mover),
	}
	if mover == rules.Gote {
		row.Sente, row.Gote = e.Losses, e.Wins
		row.Score = [3]float64{1 - e.Score.Value, 1 - e.Score.High, 1 - e.Score.Low}
	}
	for i, x := range row.Score {
		row.Score[i] = math.Round(x*1e6) / 1e6 // further digits only fill the report
	}
	return row
}
