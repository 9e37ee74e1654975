package report

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/rules"
)

// These keep the page within 5 MB, however many games there are and however long.
const (
	sampleBytes = 2_000_000
	treeBytes   = 2_000_000
	// samplePlies is above the default ply limit, and lets every kind of sample fit.
	samplePlies = 600
	maxTables   = 4000
	// minTables is the number of tables after which positions of a single game are left out.
	minTables = 200
)

// explorerData is what the script of the report's boards reads.
type explorerData struct {
	Tree    treeExcerpt       `json:"tree"`
	Samples []json.RawMessage `json:"samples"`
}

// treeExcerpt is the most played part of the opening tree.
type treeExcerpt struct {
	Root   board.Line                 `json:"root"`
	Plies  int                        `json:"plies"`
	Tables map[string]json.RawMessage `json:"tables"` // by SFEN without the move number
}

// sample is a game, why it is shown, and the ply at which it opens.
type sample struct {
	board.Game
	Title string `json:"title"`
	Ply   int    `json:"ply"`
	// Caption is set for a line that is no stored game.
	Caption string `json:"caption,omitempty"`
}

// excerptOf takes positions, the most played first, for as long as they fit in budget bytes.
// The board opens at the end of the POSITION start.
func excerptOf(tree *openings.Tree, start string, budget int) (treeExcerpt, error) {
	nodes := tree.Top(maxTables)
	root, err := rules.ParseGame(start, tree.Rules())
	if err != nil {
		return treeExcerpt{}, err
	}
	e := treeExcerpt{board.LineOf(root), tree.Plies(), map[string]json.RawMessage{}}
	for i, node := range nodes {
		if node.Games < 2 && i >= minTables {
			continue
		}
		table, err := board.TableOf(node, tree.Rules())
		if err != nil {
			return e, err
		}
		data, err := json.Marshal(table)
		if err != nil {
			return e, err
		}
		key := strings.Join(strings.Fields(node.SFEN)[:3], " ")
		if budget -= len(key) + len(`"":,`) + len(data); budget < 0 {
			break
		}
		e.Tables[key] = data
	}
	return e, nil
}

// samplesOf takes the sample games and then the traps, for as long as they fit in budget bytes.
func samplesOf(s *analysis.Summary, budget int) ([]json.RawMessage, error) {
	type choice struct {
		sample
		game openings.Game
	}
	var choices []choice
	for _, chosen := range s.Samples {
		choices = append(choices, choice{sample{Title: sampleTitle(s.Conditions, chosen.Kind), Ply: s.FirstMoves.Ply}, chosen.Game})
	}
	for i, row := range trapRows(s) {
		c := choice{sample: sample{Title: fmt.Sprintf("Trap %d: %s? at ply %d", i+1, row.Name, row.Ply), Ply: row.Ply}}
		if row.Theory == nil {
			c.game = s.Tree.Game(row.Example)
		} else {
			c.game, c.Caption = row.game(), row.caption()
		}
		choices = append(choices, c)
	}
	var samples []json.RawMessage
	for _, c := range choices {
		var err error
		if c.Game, err = board.GameOf(c.game, s.Rules, samplePlies); err != nil {
			return nil, err
		}
		data, err := json.Marshal(c.sample)
		if err != nil {
			return nil, err
		}
		if budget -= len(data) + len(","); budget < 0 {
			break
		}
		samples = append(samples, data)
	}
	return samples, nil
}

func sampleTitle(c analysis.Conditions, kind string) string {
	switch kind {
	case "shortest":
		return "The shortest game"
	case "typical":
		return "A game of typical length"
	case "longest_chain":
		return "The longest exchange of checks"
	}
	return "Ending: " + endingName(c, kind)
}
