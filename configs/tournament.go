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
	tournamentLimits   = declareLimits("tournament", "", sharedLimitsHelp)
	tournamentGame     = declareGame("tournament", selfplay.DefaultMatchMargin, matchPliesHelp)
	tournamentVary     = declare("tournament.vary", toggle(), "false", varyHelp)
	tournamentGrace    = declare("tournament.grace", duration(), "5s", graceHelp)
)

// Tournament returns the options of a tournament. Each player is as in MatchBetween,
// followed by any number of ",KEY=VALUE". A key is name, params, a limit,
// or an option as in selfplay.Player.SetOption.
func (s *Settings) Tournament(players []string) (tournament.Options, error) {
	o := tournament.Options{
		Out: tournamentOut.get(s), Pairs: tournamentPairs.get(s), Gauntlet: tournamentGauntlet.get(s),
		Rules: s.Rules(), Seed: s.givenSeed(), Workers: s.Workers(), Vary: tournamentVary.get(s),
		Start: tournamentGame.start.get(s), Opening: tournamentGame.opening(s), MaxPlies: tournamentGame.maxPlies.get(s),
	}
	shared, err := tournamentLimits.sharedLimits(s)
	if err != nil {
		return o, err
	}
	copies := map[string]int{}
	for _, text := range players {
		e, err := s.entrant(text)
		if err != nil {
			return o, input.Errorf("player %s: %w", input.Quote(text), err)
		}
		if copies[text]++; e.Name == "" && copies[text] > 1 {
			e.Name = fmt.Sprintf("%s #%d", text, copies[text])
		}
		e.Name, e.Player.Limits, e.Player.Grace = cmp.Or(e.Name, text), cmp.Or(e.Player.Limits, shared), tournamentGrace.get(s)
		o.Players = append(o.Players, e)
	}
	return o, nil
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

// entrant reads a player. Its name and limits are empty unless the text gives them.
func (s *Settings) entrant(text string) (e tournament.Entrant, err error) {
	player, keys := splitPlayer(text)
	var limits selfplay.Limits
	var paramsFile string
	var options [][2]string
	for _, pair := range keys {
		switch key, value := pair[0], pair[1]; strings.ToLower(key) {
		case "name":
			e.Name = value
		case "params":
			paramsFile = value
		case "nodes":
			limits.Nodes, err = nodeLimit().parse(value)
		case "depth":
			limits.Depth, err = depthLimit().parse(value)
		case "movetime":
			var milliseconds int
			milliseconds, err = moveTimeLimit().parse(value)
			limits.MoveTime = time.Duration(milliseconds) * time.Millisecond
		case "tc":
			limits.Clock, err = selfplay.ParseTimeControl(value)
		default:
			options = append(options, pair)
		}
		if err == nil && pair[1] == "" && !slices.Contains(options, pair) {
			err = input.Errorf("it has no value")
		}
		if err != nil {
			return e, input.Errorf("%s: %w", pair[0], err)
		}
	}
	if e.Player, err = s.player(player, paramsFile); err != nil {
		return e, err
	}
	for _, option := range options {
		if err := e.Player.SetOption(option[0], option[1]); err != nil {
			if near := input.Nearest(strings.ToLower(option[0]), []string{"name", "params", "nodes", "depth", "movetime", "tc"}); near != "" {
				err = input.Errorf("unknown key %s: did you mean %s?", input.Quote(option[0]), near)
			}
			return e, err
		}
	}
	e.Player.Limits = limits
	return e, exclusiveLimits(limits, "nodes", "movetime", "tc")
}
