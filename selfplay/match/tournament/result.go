package tournament

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/match"
)

// fewOpenings is where the intervals stop being trustworthy.
const fewOpenings = 30

// Result is the outcome of a tournament.
type Result struct {
	// Players are in the order that Options.Players describes.
	Players  []Standing `json:"players"`
	Pairings []Pairing  `json:"pairings"`
	Gauntlet bool       `json:"gauntlet"`
	Games    int        `json:"games"`
	// Openings counts the different ones that were played.
	Openings int         `json:"openings"`
	Rules    rules.Rules `json:"rules"`
	Seed     uint64      `json:"seed"`
	// Notes are sentences on how to read the figures.
	Notes []string `json:"notes,omitempty"`
}

// Standing is one player's rating and record.
type Standing struct {
	Name string `json:"name"`
	// Player gives the weights or the program, the limits and the options.
	Player string `json:"player"`
	// Rank is 1 for the highest rating, and 0 for a player whom no games connect to the first.
	Rank int `json:"rank"`
	// Elo is the lead over the first player.
	Elo    stats.Estimate `json:"elo"`
	Games  int            `json:"games"`
	Wins   int            `json:"wins"`
	Draws  int            `json:"draws"`
	Losses int            `json:"losses"`
	// Forfeits counts the losses by a crash, on time or by an illegal move.
	Forfeits int `json:"forfeits"`
}

// Score returns the player's share of the points, or 0 without games.
func (s Standing) Score() float64 { return float64(2*s.Wins+s.Draws) / float64(max(1, 2*s.Games)) }

// Pairing is the match between two players, from A's side and by its games alone.
type Pairing struct {
	// A and B are indices of Result.Players.
	A int `json:"a"`
	B int `json:"b"`
	match.Stats
	// Dataset is the folder of its games, within the tournament's.
	Dataset string `json:"dataset,omitempty"`
}

// Ranking returns the indices of the players, the strongest first and the unranked last.
func (r Result) Ranking() []int {
	order := make([]int, len(r.Players))
	for i := range order {
		order[i] = i
	}
	place := func(i int) int { return cmp.Or(r.Players[i].Rank, len(order)+1) }
	slices.SortStableFunc(order, func(a, b int) int { return place(a) - place(b) })
	return order
}

// Score returns player a's share of the points against b, and whether they met.
func (r Result) Score(a, b int) (score float64, met bool) {
	for _, p := range r.Pairings {
		switch {
		case p.A == a && p.B == b:
			return p.Score, true
		case p.A == b && p.B == a:
			return 1 - p.Score, true
		}
	}
	return 0, false
}

type playedPairing struct {
	pairing
	match.Result
}

func (o *Options) result(played []playedPairing, finished bool) Result {
	r := Result{Gauntlet: o.Gauntlet, Rules: o.Rules, Seed: *o.Seed}
	for i, e := range o.Players {
		absent := o.absent[e.Name]
		r.Players = append(r.Players, Standing{Name: e.Name, Player: cmp.Or(absent.description, e.Player.Describe())})
		if o.isAbsent(i) {
			r.Notes = append(r.Notes, fmt.Sprintf("%s is rated by its stored games alone, since %v. Name it again to let it play.", e.Name, absent.cause))
		}
	}
	var encounters []stats.Encounter
	openings := map[uint64]bool{}
	for _, p := range played {
		entry := Pairing{A: p.a, B: p.b, Stats: p.Stats}
		if p.dir != "" {
			entry.Dataset = "games/" + filepath.Base(p.dir)
		}
		r.Pairings, r.Games = append(r.Pairings, entry), r.Games+p.Games
		r.Players[p.a].add(p.A, p.B, p.Draws)
		r.Players[p.b].add(p.B, p.A, p.Draws)
		encounters = append(encounters, stats.Encounter{A: p.a, B: p.b, Pairs: p.Played})
		for _, pair := range p.Played {
			openings[pair.Line] = true
		}
	}
	if !finished {
		r.Notes = append(r.Notes, fmt.Sprintf("The tournament was stopped after %d of %d pairs.", r.Games/2, len(o.pairings())*o.Pairs))
	}
	r.setRatings(stats.Ratings(len(r.Players), encounters))
	if r.Openings = len(openings); r.Openings < fewOpenings {
		r.Notes = append(r.Notes, fmt.Sprintf("With fewer than %d openings the intervals are rough.", fewOpenings))
	}
	return r
}

func (s *Standing) add(own, opponent match.Side, draws int) {
	s.Wins, s.Draws, s.Losses = s.Wins+own.Wins, s.Draws+draws, s.Losses+opponent.Wins
	s.Games = s.Wins + s.Draws + s.Losses
	for _, n := range own.Forfeits {
		s.Forfeits += n
	}
}

// setRatings ranks the players, and explains each rating that is missing.
func (r *Result) setRatings(ratings []stats.Rating) {
	const tie = 1e-4 // in logits: more than the error of the fit
	first, finite := r.Players[0].Name, 0
	for i, own := range ratings {
		s := &r.Players[i]
		if s.Elo = own.Elo; own.Connected {
			s.Rank = 1
			for _, other := range ratings {
				if other.Connected && other.Strength > own.Strength+tie {
					s.Rank++
				}
			}
		}
		switch {
		case s.Elo.Known():
			finite++
		case !own.Connected:
			r.Notes = append(r.Notes, fmt.Sprintf("No games connect %s with %s, so it has no rating.", s.Name, first))
		case math.IsInf(s.Elo.Low, -1) && math.IsInf(s.Elo.High, 1):
			r.Notes = append(r.Notes, fmt.Sprintf("Only clean sweeps connect %s with %s, and they do not say which is stronger: let them play each other.", s.Name, first))
		default:
			r.Notes = append(r.Notes, fmt.Sprintf("A clean sweep lies between %s and %s, so its rating has only a bound.", s.Name, first))
		}
		if s.Forfeits > 0 {
			r.Notes = append(r.Notes, fmt.Sprintf("%s forfeited %d of its %d games, which count as losses.", s.Name, s.Forfeits, s.Games))
		}
	}
	if finite == 1 && len(r.Pairings) > 2 && !r.Gauntlet {
		r.Notes = append(r.Notes, "Ratings are against the first player: to compare the others, name one of them first.")
	}
}
