package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/analysis/web"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay/match/tournament"
)

// PublishTournament writes index.html and tournament.json.
func PublishTournament(folder *store.Folder, r tournament.Result) error {
	return publish(folder, "tournament", r, tournamentPage{r}, web.Page{Title: "tournament", Class: "long-names"})
}

// TournamentText returns the ratings and the crosstable as lines for a terminal.
func TournamentText(r tournament.Result) string {
	p := tournamentPage{r}
	ratings, heading, crosstable := "#\tplayer\tElo\t95% interval\tgames\tscore\n", "#\tscore against", ""
	for _, row := range p.Rows() {
		ratings += fmt.Sprintf("%d\t%s\t%s\t%s\t%d\t%s\n", row.Number, row.Name, row.Rating.Value, row.Rating.Interval, row.Games, row.Share)
		heading += fmt.Sprintf("\t%d", row.Number)
		crosstable += fmt.Sprintf("\n%d\t%s\t%s", row.Number, row.Name, strings.Join(row.Against, "\t"))
	}
	tables := strings.Split(alignColumns(ratings)+"\n"+alignColumns(heading+crosstable), "\n")
	return terminalText(slices.Concat([]string{p.Conditions(), ""}, tables, []string{""}, r.Notes))
}

// tournamentPage is what templates/tournament.html shows.
type tournamentPage struct{ tournament.Result }

func (p tournamentPage) Conditions() string {
	kind := "round robin"
	if p.Gauntlet {
		kind = "gauntlet"
	}
	return fmt.Sprintf("A %s of %s from %s, under the rules %v (seed %d). Elo is the lead over %s.",
		kind, prose.Plural(p.Games, "game"), prose.Plural(p.Openings, "opening"), p.Rules, p.Seed, p.Players[0].Name)
}

type standingRow struct {
	tournament.Standing
	Number int
	Rating figure
	Share  string
	// Against holds the player's score against each row.
	Against []string
}

// Rows puts the strongest first.
func (p tournamentPage) Rows() (rows []standingRow) {
	ranking := p.Ranking()
	for place, i := range ranking {
		row := standingRow{Standing: p.Players[i], Number: place + 1, Rating: eloFigure(p.Players[i].Elo), Share: unknown}
		if i == 0 {
			row.Rating.Interval = "reference"
		}
		if row.Games > 0 {
			row.Share = percent.number(row.Score())
		}
		for _, opponent := range ranking {
			cell := "·"
			if score, met := p.Score(i, opponent); met {
				cell = percent.number(score)
			}
			row.Against = append(row.Against, cell)
		}
		rows = append(rows, row)
	}
	return rows
}

func (p tournamentPage) EloBars() barScale {
	return newBarScale(0, p.Players, func(s tournament.Standing) stats.Estimate { return s.Elo })
}

func eloFigure(e stats.Estimate) figure {
	if math.IsInf(e.Low, -1) && math.IsInf(e.High, 1) {
		return figure{unknown, "no bound"}
	}
	return elo.figure(e)
}
