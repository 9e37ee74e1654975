package study

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

// families lists the starts of each family of set-ups.
var families = map[string]func(rules.Rules) []start{"king": kingSquares, "pie": pieOffers, "handicap": handicaps}

// kingSquares moves the King to every other empty square that Sente does not attack.
func kingSquares(r rules.Rules) (list []start) {
	usual := rules.Start(r)
	for sq := range rules.Square(rules.NumSquares) {
		if usual.At(sq) != rules.NoPiece {
			continue
		}
		if position, valid := edited(&usual, map[rules.Square]string{usual.King(): "", sq: "K"}); valid {
			list = append(list, start{"King on " + sq.String(), position})
		}
	}
	return list
}

// pieOffers are Sente's first moves, after which a pie rule lets the other player pick a side.
func pieOffers(r rules.Rules) (list []start) {
	usual := rules.Start(r)
	for _, m := range usual.LegalMoves() {
		position := usualStart + " moves " + m.String()
		list = append(list, start{"after " + prose.Line(position, r), position})
	}
	return list
}

// handicaps take one of Sente's pieces out of the game.
func handicaps(r rules.Rules) (list []start) {
	usual := rules.Start(r)
	for sq := range rules.Square(rules.NumSquares) {
		piece := usual.At(sq)
		if piece == rules.NoPiece || sq == usual.King() || piece.Color() != rules.Sente {
			continue
		}
		if position, valid := edited(&usual, map[rules.Square]string{sq: ""}); valid {
			list = append(list, start{fmt.Sprintf("without the %v on %v", piece.Kind(), sq), position})
		}
	}
	return list
}

// edited returns the POSITION of p's board with other letters on some squares, and
// Sente to move. The letter of an empty square is "".
func edited(p *rules.Position, changes map[rules.Square]string) (position string, valid bool) {
	ranks := make([]string, 9)
	for i := range ranks {
		for file := 9; file >= 1; file-- {
			sq := rules.NewSquare(file, i+1)
			letter, changed := changes[sq]
			if !changed && p.At(sq) != rules.NoPiece {
				letter = p.At(sq).String()
			}
			ranks[i] += cmp.Or(letter, "1")
		}
		for n := 9; n > 1; n-- {
			ranks[i] = strings.ReplaceAll(ranks[i], strings.Repeat("1", n), strconv.Itoa(n))
		}
	}
	game, err := rules.ParseGame(strings.Join(ranks, "/")+" b - 1", p.Rules())
	if err != nil {
		return "", false
	}
	return game.String(), true
}

// screen values every set-up by small theories, and returns the most even of each family.
func (r *run) screen(ctx context.Context) (promising []start, err error) {
	for i, family := range r.Setups.Families {
		if slices.Contains(r.Setups.Families[:i], family) {
			continue
		}
		starts := families[family](r.Rules[0])
		setups := make([]analysis.Setup, len(starts))
		for j, s := range starts {
			r.Counter("screening: "+family, "set-ups")(j, len(starts))
			if setups[j], err = r.valueOf(ctx, family, s); err != nil {
				return nil, fmt.Errorf("screening the start %q: %w", s.name, err)
			}
		}
		r.Counter("screening: "+family, "set-ups")(len(starts), len(starts))
		rank(setups)
		for _, s := range setups[:min(r.Setups.Played, len(setups))] {
			if s.Positions > 0 {
				promising = append(promising, start{s.Name, s.Start})
			}
		}
		r.result.Setups = append(r.result.Setups, setups...)
	}
	return promising, nil
}

// valueOf values a set-up by a small theory of each replica's.
func (r *run) valueOf(ctx context.Context, family string, s start) (analysis.Setup, error) {
	set := r.Rules[0]
	setup := analysis.Setup{Name: s.name, Family: family, Start: s.position, Values: []int{}}
	game, err := rules.ParseGame(s.position, set)
	if err != nil || game.Result() != rules.Ongoing {
		setup.SenteValue, setup.Range = -engine.Mate, stats.Exact(-engine.Mate) // only Sente can be without a move at a set-up's start
		return setup, err
	}
	quiet := r.Host
	quiet.OnStep = nil // the screening counts set-ups, and not their positions
	for number := min(1, r.Replicas); number <= r.Replicas; number++ {
		own := replica{r, number}
		t, err := own.grow(ctx, set, theory.Options{
			Out: own.path("screen", folderName(set)+s.suffix()), Start: s.position, Positions: r.Setups.Positions, Nodes: r.Setups.Nodes, Host: quiet,
		})
		if err != nil {
			return setup, err
		}
		entry, _ := t.Probe(game)
		forSente := func(value int) int { return board.ForSente(value, game.Position().Side()) }
		low, high := float64(forSente(entry.Low)), float64(forSente(entry.High))
		setup.Range = stats.Estimate{Value: float64(forSente(entry.Value)), Low: min(low, high), High: max(low, high)}
		setup.Values, setup.Positions = append(setup.Values, forSente(entry.Value)), setup.Positions+t.Positions()
	}
	if r.Replicas > 1 {
		setup.Range = analysis.MeanValue(setup.Values)
	}
	setup.SenteValue = int(setup.Range.Value)
	return setup, nil
}

// rank sorts a family's set-ups, the most even first, and gives each the places that its range allows.
func rank(setups []analysis.Setup) {
	slices.SortStableFunc(setups, func(a, b analysis.Setup) int { return cmp.Compare(math.Abs(a.Range.Value), math.Abs(b.Range.Value)) })
	fairer := func(a, b analysis.Setup) bool {
		return max(a.Range.High, -a.Range.Low) < max(b.Range.Low, -b.Range.High)
	}
	for i, s := range setups {
		ranks := [2]int{1, len(setups)}
		for _, other := range setups {
			if fairer(other, s) {
				ranks[0]++
			} else if fairer(s, other) {
				ranks[1]--
			}
		}
		setups[i].Ranks = ranks
	}
}

// linkSetups names, for each set-up that was played, its cell with the most nodes.
func (r *run) linkSetups() {
	for i, s := range r.result.Setups {
		for _, c := range r.result.Cells {
			if c.Start == s.Start {
				r.result.Setups[i].Cell = c.Name
			}
		}
	}
}
