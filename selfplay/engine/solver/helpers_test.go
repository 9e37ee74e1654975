package solver

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

func newSolver(t testing.TB, memoryMB int) *Solver {
	t.Helper()
	s, err := New(memoryMB)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func parse(t testing.TB, position string, r rules.Rules) *rules.Game {
	t.Helper()
	g, err := rules.ParseGame(position, r)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// sparsePosition draws a few pieces round the King, which is often at an edge.
func sparsePosition(random *rand.Rand, r rules.Rules) rules.Position {
	kinds := strings.Fields("P P P L N S S G G B R +P +B +R")
	piece := func(among int) string {
		return []func(string) string{strings.ToUpper, strings.ToLower}[random.IntN(2)](kinds[random.IntN(among)])
	}
	for {
		var board [9][9]string
		rank, file := []int{0, 1, 4, 7, 8}[random.IntN(5)], random.IntN(3)
		for range 2 + random.IntN(7) {
			board[min(8, max(0, rank+random.IntN(5)-2))][max(0, file+random.IntN(5)-2)] = piece(len(kinds))
		}
		board[rank][file] = "K"
		var rows []string
		for _, row := range board {
			text, empty := "", 0
			for _, square := range row {
				if square == "" {
					empty++
					continue
				}
				text, empty = text+strings.TrimPrefix(fmt.Sprint(empty), "0")+square, 0
			}
			rows = append(rows, text+strings.TrimPrefix(fmt.Sprint(empty), "0"))
		}
		hands := "-"
		if n := random.IntN(3); n > 0 {
			hands = strings.Join([]string{piece(11), piece(3)}[:n], "")
		}
		if p, err := rules.ParseSFEN(fmt.Sprintf("%s %c %s 1", strings.Join(rows, "/"), "bw"[random.IntN(2)], hands), r); err == nil {
			return p
		}
	}
}

// seededGame plays on from a sparse position, with a liking for checks and for positions that have stood before.
func seededGame(seed uint64) *rules.Game {
	random, r := rand.New(rand.NewPCG(seed, 0)), rules.Sample(int(seed/3))
	if seed%3 == 0 { // the verdicts that depend most on the path get the most games
		r = []rules.Rules{rules.Standard, rules.FirstChecker, rules.FirstChecker, rules.MutualDraw, rules.FirstChecker | rules.FreeKing}[seed/3%5]
	}
	for {
		g := rules.NewGame(sparsePosition(random, r))
		oneChecks := random.IntN(3) == 0 // so that the cycle is not mutual
		for ply := range []int{0, 1, 3, 6, 8, 10, 11, 14}[random.IntN(8)] {
			moves, liking := g.Position().LegalMoves(), map[rules.Move]int{}
			for _, m := range moves {
				next := after(g, m)
				liking[m] = random.IntN(5)
				if next.Position().InCheck() != (oneChecks && ply%2 == 0) {
					liking[m] += 4
				}
				if repeats(next) {
					liking[m] += 4
				}
				if ply >= 2 && !m.IsDrop() && m.From() == g.Moves()[ply-2].To() && m.To() == g.Moves()[ply-2].From() {
					liking[m] += 2
				}
				if next.Result() != rules.Ongoing {
					liking[m] = -1
				}
			}
			if len(moves) == 0 {
				break
			}
			m := slices.MaxFunc(moves, func(a, b rules.Move) int { return liking[a] - liking[b] })
			if liking[m] < 0 {
				break
			}
			g = after(g, m)
		}
		if g.Result() == rules.Ongoing {
			return g
		}
	}
}

func repeats(g *rules.Game) bool {
	for ply := range g.Plies() {
		if key, _ := g.History(ply); key == g.Position().Key() {
			return true
		}
	}
	return false
}

func after(g *rules.Game, moves ...rules.Move) *rules.Game {
	g = g.Clone()
	for _, m := range moves {
		if err := g.Play(m); err != nil {
			panic(err)
		}
	}
	return g
}
