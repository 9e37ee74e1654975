package diagnose

import (
	"cmp"
	"math"
	"slices"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

func (m *Miss) size() float64 { return math.Abs(m.Predicted - m.Target) }

// worstList keeps the largest misses: at most one of each game, and each position once.
type worstList struct {
	limit  int
	misses []Miss // the largest first, and the earlier first among equals
	inGame *Miss  // the current game's largest, if that could be listed
}

func (w *worstList) admits(size float64) bool {
	return len(w.misses) < w.limit || w.limit > 0 && size > w.misses[w.limit-1].size()
}

func (w *worstList) consider(p *sample.Position, static int, chance, target float64) {
	if size := math.Abs(chance - target); !w.admits(size) || w.inGame != nil && size <= w.inGame.size() {
		return
	}
	m := &Miss{SFEN: p.SFEN(), Source: p.Source, Game: p.Game, Static: static, Predicted: chance, Target: target}
	if p.Ply >= 0 {
		m.Ply = new(p.Ply)
	}
	if p.Move != rules.NoMove {
		m.Move = p.Move.String()
	}
	if p.HasScore {
		m.Score = new(p.Score)
	}
	if p.HasOutcome {
		m.Outcome = new(p.Outcome)
	}
	w.inGame = m
}

func (w *worstList) endGame() {
	if w.inGame != nil {
		w.merge(*w.inGame)
		w.inGame = nil
	}
}

func (w *worstList) merge(misses ...Miss) {
	w.misses = append(w.misses, misses...)
	slices.SortStableFunc(w.misses, func(a, b Miss) int { return cmp.Compare(b.size(), a.size()) })
	seen := map[string]bool{}
	w.misses = slices.DeleteFunc(w.misses, func(m Miss) bool {
		repeated := seen[m.SFEN]
		seen[m.SFEN] = true
		return repeated
	})
	w.misses = w.misses[:min(len(w.misses), w.limit)]
}
