package configs

import (
	"cmp"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/match"
)

const (
	defaultPairs     = 200
	defaultSPRTPairs = 20_000
	varyHelp         = "draw each move's node limit between half and twice, so that a list, or the start with --opening-plies 0, can be repeated"
	graceHelp        = "how late a usi: engine may answer before it forfeits"
)

var (
	matchOut   = declare("match.out", text("DIR"), unset, "a dataset to keep the games in, and to resume from")
	matchPairs = declare("match.pairs", count(1, match.MaxPairs), unset,
		"pairs of games to play at most; if not given, 200, or 20000 with --sprt")
	matchSPRT = declare("match.sprt", parsed("NELO0,NELO1", parseSPRT).withCommas(), unset,
		"test whether A's advantage is NELO1 rather than NELO0, in normalised Elo; none ends a folder's test")
	matchLimits = declareLimits("match", "", sharedLimitsHelp)
	matchA      = declareSide("A")
	matchB      = declareSide("B")
	matchGame   = declareMatchGame("match")
	matchVary   = declare("match.vary", toggle(), "false", varyHelp)
	matchGrace  = declare("match.grace", duration(), "5s", graceHelp)
)

func parseSPRT(text string) (*match.SPRT, error) {
	if strings.EqualFold(text, "none") {
		return nil, nil
	}
	return stats.ParseSPRT(text)
}

// sideKeys are the settings of one side of a match.
type sideKeys struct {
	limitKeys
	params  setting[string]
	options setting[[][2]string]
}

func declareSide(side string) sideKeys {
	suffix, help := "-"+strings.ToLower(side), ", for "+side+" alone"
	return sideKeys{
		declareLimits("match", suffix, help),
		declare("match.params"+suffix, text("FILE"), unset, "a file of search parameters"+help),
		declare("match.option"+suffix, listOf(assignment()), unset, "a search parameter, USI_Hash, Threads, Theory, or a usi: engine's option"+help+"; repeat it for each"),
	}
}

// player reads a side's player, and gives it the limits and the grace of base.
func (k sideKeys) player(s *Settings, text string, base selfplay.Player, stored dataset.Spec) (selfplay.Player, error) {
	p, err := s.player(s.recallPlayer(text, stored), k.params.get(s))
	if err != nil {
		return p, err
	}
	p.Limits, p.Grace = base.Limits, base.Grace
	for _, option := range k.options.get(s) {
		if err := p.SetOption(option[0], option[1]); err != nil {
			return p, input.Errorf("%s: %w", s.value(k.options.name).origin, err)
		}
	}
	return p, nil
}

// Match returns the options of a match. Its players have their limits, but are
// otherwise left to the caller; see MatchBetween.
func (s *Settings) Match() (match.Options, error) {
	o := match.Options{
		Out: matchOut.get(s), Pairs: cmp.Or(matchPairs.get(s), defaultPairs), SPRT: s.SPRT(),
		Setup: matchGame.setup(s),
	}
	o.Vary = matchVary.get(s)
	if o.SPRT != nil && !matchPairs.given(s) {
		o.Pairs = defaultSPRTPairs
	}
	both, err := matchLimits.sharedLimits(s)
	a, errA := matchA.limits(s)
	b, errB := matchB.limits(s)
	o.A = selfplay.Player{Limits: cmp.Or(a, both), Grace: matchGrace.get(s)}
	o.B = selfplay.Player{Limits: cmp.Or(b, both), Grace: matchGrace.get(s)}
	return o, cmp.Or(err, errA, errB)
}

// MatchBetween is Match with the players a and b, and their options. A player is
// weights, a parameters file or "usi:COMMAND".
func (s *Settings) MatchBetween(a, b string) (match.Options, error) {
	var stored [2]dataset.Spec
	if spec, found, _ := dataset.RecordedSpec(matchOut.get(s)); found && matchOut.given(s) { // the match reports any error
		matchGame.recall(s, spec)
		matchVary.recall(s, spec.Settings["vary"])
		if stored, _ = selfplay.SplitSpec(spec); !matchLimits.chosen(s) {
			matchA.recall(s, stored[0].Settings["limits"])
			matchB.recall(s, stored[1].Settings["limits"])
		}
	}
	if err := s.recallGoals(matchOut.get(s), matchPairs.name, matchSPRT.name); err != nil {
		return match.Options{}, err
	}
	o, err := s.Match()
	if !matchPairs.given(s) {
		o.Pairs = max(o.Pairs, dataset.RecordedGames(o.Out)/2)
	}
	var errA, errB error
	o.A, errA = matchA.player(s, a, o.A, stored[0])
	o.B, errB = matchB.player(s, b, o.B, stored[1])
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
