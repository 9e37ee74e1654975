package configs

import (
	"cmp"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/rules/input"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/match"
)

const (
	defaultPairs     = 200
	defaultSPRTPairs = 20_000
	defaultNodes     = 1000
)

var (
	matchOut   = declare("match.out", text("DIR"), unset, "a dataset to keep the games in, and to resume from")
	matchPairs = declare("match.pairs", count(1, match.MaxPairs), unset,
		"pairs of games to play at most; if not given, 200, or 20000 with --sprt")
	matchSPRT = declare("match.sprt", parsed("NELO0,NELO1", match.ParseSPRT).withCommas(), unset,
		"test whether A's advantage is NELO1 rather than NELO0, in normalised Elo")
	matchLimits  = declareLimits("", "; without any limit, 1000 nodes")
	matchLimitsA = declareLimits("-a", ", for A alone")
	matchLimitsB = declareLimits("-b", ", for B alone")
	matchGame    = declareGame("match", selfplay.DefaultMatchMargin, "10 sampled, 8 random, or none after a file's")
	matchGrace   = declare("match.grace", duration(), "5s", "how late a usi: engine may answer before it forfeits")
)

// limitKeys are the limits of one side of a match, or of both.
type limitKeys struct {
	nodes           setting[int64]
	depth, moveTime setting[int]
}

func declareLimits(suffix, help string) limitKeys {
	return limitKeys{
		declare("match.nodes"+suffix, nodeLimit(), unset, "nodes to search for each move"+help),
		declare("match.depth"+suffix, count(1, selfplay.MaxDepth), unset, "depth to search to for each move"+help),
		declare("match.movetime"+suffix, count(1, int(selfplay.MaxMoveTime.Milliseconds())).named("MS"), unset,
			"milliseconds for each move"+help),
	}
}

func (k limitKeys) source(s *Settings) source {
	return max(k.nodes.source(s), k.depth.source(s), k.moveTime.source(s))
}

// limits returns only the limits from the source with the highest precedence, so that
// --movetime replaces a preset's nodes.
func (k limitKeys) limits(s *Settings) (l selfplay.Limits, err error) {
	strongest := k.source(s)
	if k.nodes.source(s) == strongest {
		l.Nodes = k.nodes.get(s)
	}
	if k.depth.source(s) == strongest {
		l.Depth = k.depth.get(s)
	}
	if k.moveTime.source(s) == strongest {
		l.MoveTime = time.Duration(k.moveTime.get(s)) * time.Millisecond
	}
	if l.Nodes > 0 && l.MoveTime > 0 {
		err = input.Errorf("both %s and %s are given: a side plays by nodes or by time, so give one", k.nodes.name, k.moveTime.name)
	}
	return l, err
}

// Match returns the options of a match. Its players have their limits, but are
// otherwise left to the caller; see MatchBetween.
func (s *Settings) Match() (match.Options, error) {
	o := match.Options{
		Out: matchOut.get(s), Pairs: cmp.Or(matchPairs.get(s), defaultPairs), SPRT: s.SPRT(),
		Rules: s.Rules(), Seed: s.givenSeed(), Workers: s.Workers(),
		Start: matchGame.start.get(s), Opening: matchGame.opening(s), MaxPlies: matchGame.maxPlies.get(s),
	}
	if o.SPRT != nil && !matchPairs.given(s) {
		o.Pairs = defaultSPRTPairs
	}
	both, err := matchLimits.limits(s)
	a, errA := matchLimitsA.limits(s)
	b, errB := matchLimitsB.limits(s)
	both = cmp.Or(both, selfplay.Limits{Nodes: defaultNodes})
	o.A = selfplay.Player{Limits: cmp.Or(a, both), Grace: matchGrace.get(s)}
	o.B = selfplay.Player{Limits: cmp.Or(b, both), Grace: matchGrace.get(s)}
	return o, cmp.Or(err, errA, errB)
}

// MatchBetween is Match with the players that match.ParsePlayer reads from a and b.
func (s *Settings) MatchBetween(a, b string) (match.Options, error) {
	o, err := s.Match()
	playerA, errA := match.ParsePlayer(a)
	playerB, errB := match.ParsePlayer(b)
	o.A.Weights, o.A.Command = playerA.Weights, playerA.Command
	o.B.Weights, o.B.Command = playerB.Weights, playerB.Command
	return o, cmp.Or(err, errA, errB)
}

// SPRT returns the test that ends a match, or nil if there is none.
func (s *Settings) SPRT() *match.SPRT { return matchSPRT.get(s) }

// ParsePairs reads five counts of pairs, spelled as counts in settings are. The
// brackets and commas of a pasted list, "[1, 2, 3, 4, 5]", are skipped.
func ParsePairs(texts [5]string) (pairs match.Counts, err error) {
	for i, text := range texts {
		n, err := parseCount(strings.Trim(text, "[], "), 0, 1e15)
		if err != nil {
			return pairs, input.Errorf("N%d: %w", i, err)
		}
		pairs[i] = int64(n)
	}
	return pairs, nil
}
