package problems

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
)

// The files of a set's folder.
const (
	JSONName = "problems.json"
	PageName = "index.html"
)

const formatVersion = 1

// Set is a collection of problems, as problems.json holds it.
type Set struct {
	Version int         `json:"format_version"`
	Rules   rules.Rules `json:"rules"`
	// Games counts those that were mined, and Found the distinct problems that they gave.
	Games int `json:"games"`
	Found int `json:"found"`
	// Problems holds the shortest first, and of one length the easiest.
	Problems []*Problem `json:"problems"`
}

// distinct returns the problems, the longest first, without those whose solution is
// another's or the end of another's. Mirror images have the same Position already.
func distinct(problems []*Problem) []*Problem {
	problems = slices.SortedFunc(slices.Values(problems), func(a, b *Problem) int {
		return cmp.Or(b.Plies-a.Plies, cmp.Compare(b.Nodes, a.Nodes), strings.Compare(a.Position, b.Position))
	})
	seen := map[string]bool{}
	return slices.DeleteFunc(problems, func(p *Problem) bool {
		if seen[p.Position] || seen[strings.Join(p.Solution, " ")] {
			return true
		}
		seen[p.Position] = true
		for ply := 0; ply < p.Plies; ply += 2 {
			seen[strings.Join(p.Solution[ply:], " ")] = true
		}
		return false
	})
}

// choose keeps at most n problems, taking one of each length in rotation. Within a length,
// those that repeat least go first, then those with the most themes, and then the hardest.
func choose(problems []*Problem, n int) []*Problem {
	slices.SortStableFunc(problems, func(a, b *Problem) int {
		return cmp.Or(b.Turns-a.Turns, len(b.Themes)-len(a.Themes), cmp.Compare(b.Nodes, a.Nodes))
	})
	turn, taken := map[*Problem]int{}, map[int]int{}
	for _, p := range problems {
		// An even length, which only repetition has, shares the turn of the odd one after it.
		turn[p] = taken[p.Plies/2]
		taken[p.Plies/2]++
	}
	slices.SortStableFunc(problems, func(a, b *Problem) int { return turn[a] - turn[b] })
	kept := append([]*Problem{}, problems[:min(n, len(problems))]...)
	slices.SortStableFunc(kept, func(a, b *Problem) int { return cmp.Or(a.Plies-b.Plies, cmp.Compare(a.Nodes, b.Nodes)) })
	return kept
}

// encode returns the set as JSON with a problem on each line.
func (s *Set) encode() ([]byte, error) {
	text, err := json.Marshal(s)
	return append(bytes.ReplaceAll(text, []byte(`{"position"`), []byte("\n"+`{"position"`)), '\n'), err
}

func (s *Set) write(folder *store.Folder) error {
	text, err := s.encode()
	if err != nil {
		return err
	}
	if err := folder.WriteFile(JSONName, text); err != nil {
		return err
	}
	p, err := s.page()
	if err != nil {
		return err
	}
	return folder.WriteStream(PageName, p.Write)
}
