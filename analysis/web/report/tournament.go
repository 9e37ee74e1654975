package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/selfplay/match/tournament"
)

// WriteTournament puts index.html and tournament.json in dir, which the caller must hold.
func WriteTournament(dir string, r tournament.Result) error {
	return writeFiles(dir, jsonFile("tournament.json", r), pageFile("tournament.html", tournamentPage{r}))
}

// TournamentText returns the ratings and the crosstable as lines for a terminal.
func TournamentText(r tournament.Result) string {
	p := tournamentPage{r}
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n\n", p.Conditions())
	rows, w := p.Rows(), tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "#\tplayer\tElo\t95% interval\tgames\tscore")
	for _, row := range rows {
		fmt.Fprintf(w, "%d\t%s\t%s\t%s\t%d\t%s\n", row.Number, row.Name, row.Rating.Value, row.Rating.Interval, row.Games, row.Share)
	}
	fmt.Fprint(w, "\n#\tscore against")
	for _, row := range rows {
		fmt.Fprintf(w, "\t%d", row.Number)
	}
	for _, row := range rows {
		fmt.Fprintf(w, "\n%d\t%s\t%s", row.Number, row.Name, strings.Join(row.Against, "\t"))
	}
	fmt.Fprintf(w, "\n\n")
	_ = w.Flush() // a strings.Builder takes every write
	for _, note := range r.Notes {
		fmt.Fprintln(&text, note)
	}
	return text.String()
}

// tournamentPage is what templates/tournament.html shows.
type tournamentPage struct{ tournament.Result }

func (p tournamentPage) Conditions() string {
	kind := "round robin"
	if p.Gauntlet {
		kind = "gauntlet"
	}
	return fmt.Sprintf("A %s of %s from %s, under the rules %v (seed %d). Elo is the lead over %s.",
		kind, plural(p.Games, "game"), plural(p.Openings, "opening"), p.Rules, p.Seed, p.Players[0].Name)
}

type standingRow struct {
	tournament.Standing
	Number   int
	Rating   figure
	Share    string
	ErrorBar *errorBar
	// Against holds the player's score against each row.
	Against []string
}

// Rows puts the strongest first.
func (p tournamentPage) Rows() (rows []standingRow) {
	var scale []stats.Estimate
	for _, s := range p.Players {
		scale = append(scale, s.Elo)
	}
	draw, ranking := errorBars(0, scale), p.Ranking()
	for place, i := range ranking {
		row := standingRow{Standing: p.Players[i], Number: place + 1, Rating: eloFigure(p.Players[i].Elo), Share: unknown, ErrorBar: draw(scale[i])}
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

type pairingRow struct {
	A, B, Pairs, Dataset string
	Elo                  figure
}

func (p tournamentPage) PairingRows() (rows []pairingRow) {
	for _, pairing := range p.Pairings {
		var counts []string
		for _, n := range pairing.Pairs {
			counts = append(counts, strconv.FormatInt(n, 10))
		}
		rows = append(rows, pairingRow{p.Players[pairing.A].Name, p.Players[pairing.B].Name, strings.Join(counts, " · "), pairing.Dataset, eloFigure(pairing.Elo)})
	}
	return rows
}

func eloFigure(e stats.Estimate) figure {
	if math.IsInf(e.Low, -1) && math.IsInf(e.High, 1) {
		return figure{unknown, "no bound"}
	}
	return figureOf("elo", e)
}
