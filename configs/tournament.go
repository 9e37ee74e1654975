package configs

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/match"
	"github.com/onekingshogi/oneking/selfplay/match/tournament"
)

var (
	tournamentOut      = declare("tournament.out", text("DIR"), unset, "a folder for the games and the page, and to resume from")
	tournamentPairs    = declare("tournament.pairs", count(1, match.MaxPairs), "100", "pairs of games in each pairing")
	tournamentGauntlet = declare("tournament.gauntlet", toggle(), "false", "play only the first player against each of the others")
	tournamentDrop     = declare("tournament.drop", listOf(text("NAME")), unset, "a player that the folder is to forget; repeat for more")
	tournamentLimits   = declareLimits("tournament", "", sharedLimitsHelp)
	tournamentGame     = declareMatchGame("tournament")
	tournamentVary     = declare("tournament.vary", toggle(), "false", varyHelp)
	tournamentGrace    = declare("tournament.grace", duration(), "5s", graceHelp)
)

// Tournament returns the options of a tournament. Each player is as in MatchBetween,
// followed by any number of ",KEY=VALUE". A key is name, params, a limit,
// or an option as in selfplay.Player.SetOption.
func (s *Settings) Tournament(players []string) (tournament.Options, error) {
	entrants, err := parseEntrants(players)
	if err != nil {
		return tournament.Options{}, err
	}
	if err := s.recallGoals(tournamentOut.get(s), tournamentPairs.name, tournamentGauntlet.name); err != nil {
		return tournament.Options{}, err
	}
	s.recallTournament(entrants)
	o := tournament.Options{
		Out: tournamentOut.get(s), Pairs: tournamentPairs.get(s), Gauntlet: tournamentGauntlet.get(s),
		Setup: tournamentGame.setup(s), Drop: tournamentDrop.get(s), NamedFirst: tournamentGauntlet.chosen(s) && tournamentGauntlet.get(s),
	}
	if o.Limits, err = tournamentLimits.sharedLimits(s); err != nil {
		return o, err
	}
	for i, e := range entrants {
		p, err := e.load(s)
		if err != nil {
			return o, input.Errorf("player %s: %w", input.Quote(players[i]), err)
		}
		p.Limits, p.Grace = cmp.Or(e.limits, o.Limits), tournamentGrace.get(s)
		o.Players = append(o.Players, tournament.Entrant{Name: e.name, Player: p})
	}
	return o, nil
}

// recallTournament takes the shared limits from a player who has none of its own, or else from
// the folder, so that a newcomer gets them too.
func (s *Settings) recallTournament(entrants []entrant) {
	var names []string
	for _, e := range entrants {
		names = append(names, e.name)
	}
	stored, _ := tournament.Read(tournamentOut.get(s), names) // the tournament reports any error
	if stored.Shared == nil {
		return
	}
	if pairs := stored.Games / 2; !tournamentPairs.given(s) && pairs > tournamentPairs.get(s) {
		tournamentPairs.recall(s, pairs)
	}
	tournamentGame.recall(s, *stored.Shared)
	tournamentVary.recall(s, stored.Shared.Settings["vary"])
	var limits string
	for i, e := range entrants {
		entrants[i].player = s.recallPlayer(e.player, stored.Players[e.name])
		if e.limits == (selfplay.Limits{}) {
			limits = cmp.Or(limits, stored.Players[e.name].Settings["limits"])
		}
	}
	tournamentLimits.recall(s, cmp.Or(limits, stored.Limits()))
}

// entrant is a tournament's player as it was typed.
type entrant struct {
	name, player, paramsFile string
	limits                   selfplay.Limits
	options                  [][2]string
}

func parseEntrants(texts []string) (entrants []entrant, err error) {
	copies := map[string]int{}
	for _, text := range texts {
		e, err := parseEntrant(text)
		if err != nil {
			return nil, input.Errorf("player %s: %w", input.Quote(text), err)
		}
		if copies[text]++; e.name == "" && copies[text] > 1 {
			e.name = fmt.Sprintf("%s #%d", text, copies[text])
		}
		e.name = cmp.Or(e.name, text)
		entrants = append(entrants, e)
	}
	return entrants, nil
}

// playerKey matches the start of ",KEY=VALUE". An engine's option may have spaces in its name.
var playerKey = regexp.MustCompile(`,\s*(\w[\w -]*?)\s*=`)

// splitPlayer returns a player and its keys and values, which may themselves hold commas.
func splitPlayer(text string) (player string, keys [][2]string) {
	if _, err := os.Stat(text); err == nil {
		return text, nil
	}
	end := len(text)
	for _, at := range slices.Backward(playerKey.FindAllStringSubmatchIndex(text, -1)) {
		keys, end = append(keys, [2]string{text[at[2]:at[3]], strings.TrimSpace(text[at[1]:end])}), at[0]
	}
	slices.Reverse(keys)
	return strings.TrimSpace(text[:end]), keys
}

func parseEntrant(text string) (e entrant, err error) {
	var keys [][2]string
	e.player, keys = splitPlayer(text)
	for _, pair := range keys {
		switch key, value := pair[0], pair[1]; strings.ToLower(key) {
		case "name":
			e.name = value
		case "params":
			e.paramsFile = value
		case "nodes":
			e.limits.Nodes, err = nodeLimit().parse(value)
		case "depth":
			e.limits.Depth, err = depthLimit().parse(value)
		case "movetime":
			var milliseconds int
			milliseconds, err = moveTimeLimit().parse(value)
			e.limits.MoveTime = time.Duration(milliseconds) * time.Millisecond
		case "tc":
			e.limits.Clock, err = selfplay.ParseTimeControl(value)
		default:
			e.options = append(e.options, pair)
		}
		if err == nil && pair[1] == "" && !slices.Contains(e.options, pair) {
			err = input.Errorf("it has no value")
		}
		if err != nil {
			return e, input.Errorf("%s: %w", pair[0], err)
		}
	}
	return e, exclusiveLimits(e.limits, "nodes", "movetime", "tc")
}

func (e entrant) load(s *Settings) (selfplay.Player, error) {
	p, err := s.player(e.player, e.paramsFile)
	if err != nil {
		return p, err
	}
	for _, option := range e.options {
		if err := p.SetOption(option[0], option[1]); err != nil {
			if near := input.Nearest(strings.ToLower(option[0]), []string{"name", "params", "nodes", "depth", "movetime", "tc"}); near != "" {
				err = input.Errorf("unknown key %s: did you mean %s?", input.Quote(option[0]), near)
			}
			return p, err
		}
	}
	return p, nil
}
