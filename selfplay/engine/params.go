package engine

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
)

// Parameter describes one of the search's tunable numbers.
type Parameter struct {
	Name              string
	Default, Min, Max int
	// Step is a change that is just large enough to matter in play: a tuner's perturbation.
	Step int
}

const (
	historyBonus = iota
	historyMalus
	historyFailLow
	historyWeight
	historyEvasionWeight
	promotionBonus
	checkBonus
	distancePenalty

	correctionHands
	correctionZone
	correctionMove

	aspirationWindow
	quiescencePlies
	reverseFutilityBase
	reverseFutilityMargin
	reverseFutilityHand
	nullMoveMargin
	nullMoveReduction

	oddsBase
	oddsGrowth
	oddsIteration
	oddsEvasionBase
	oddsEvasionGrowth
	oddsQuiescenceEvasion
	oddsQuiescenceDrop
	oddsRootBase
	oddsRootGrowth

	farDropDepth
	futilityBase
	futilityMargin
	futilityHand
	seeGoodCapture
	seeBadCapture

	extensionBase
	extensionGrowth

	lmrRoot
	lmrBase
	lmrGrowth
	lmrPV
	lmrEvasion
	lmrCheck
	lmrHistory
	lmrOdds
	lmrEvasionOdds
	lmrSlightGain

	numParams
)

// Most defaults come from SPSA, at 2,000 to 10,000 nodes a move. Tuning at the fewest prunes too hard
// for deep searches, so several of the odds_ and lmr_ values were then loosened and checked by matches.
var parameters = [numParams]Parameter{
	// Move ordering. Logits are scaled by 256. A weight is the logit that 256 of history adds.
	historyBonus:         {"history_bonus", 160, 0, 1000, 30}, // for each ply of depth
	historyMalus:         {"history_malus", 95, 0, 1000, 20},
	historyFailLow:       {"history_fail_low", 80, 0, 1000, 20},
	historyWeight:        {"history_weight", 20, 0, 64, 3},
	historyEvasionWeight: {"history_evasion_weight", 2, 0, 64, 3},
	promotionBonus:       {"promotion_bonus", 650, -2000, 4000, 150}, // these three order captures
	checkBonus:           {"check_bonus", 800, -2000, 4000, 150},
	distancePenalty:      {"distance_penalty", 345, 0, 1000, 50}, // for each step from the King

	// The score points that 256 of correction history adds.
	correctionHands: {"correction_hands", 7, 0, 64, 6},
	correctionZone:  {"correction_zone", 31, 0, 64, 6},
	correctionMove:  {"correction_move", 24, 0, 64, 6},

	// Pruning whole nodes, in score points.
	aspirationWindow:      {"aspiration_window", 478, 10, 4000, 100},
	quiescencePlies:       {"quiescence_plies", 11, 1, 16, 1},
	reverseFutilityBase:   {"reverse_futility_base", -370, -1000, 2000, 80},
	reverseFutilityMargin: {"reverse_futility_margin", 618, 0, 3000, 70}, // for each ply of depth
	reverseFutilityHand:   {"reverse_futility_hand", 74, 0, 1000, 30},    // for each kind in the opponent's hand
	nullMoveMargin:        {"null_move_margin", 328, 0, 3000, 80},
	nullMoveReduction:     {"null_move_reduction", 40, 0, 96, 6}, // in sixteenths of a ply

	// Policy pruning: the least logit at which a move is searched, less the growth for each ply of depth.
	oddsBase:              {"odds_base", -447, -4000, 1000, 120},
	oddsGrowth:            {"odds_growth", 180, 0, 1000, 40},
	oddsIteration:         {"odds_iteration", 48, 0, 200, 15}, // less this for each iteration past the usual
	oddsEvasionBase:       {"odds_evasion_base", -150, -4000, 1000, 120},
	oddsEvasionGrowth:     {"odds_evasion_growth", 400, 0, 1000, 50},
	oddsQuiescenceEvasion: {"odds_quiescence_evasion", -263, -4000, 1000, 120},
	oddsQuiescenceDrop:    {"odds_quiescence_drop", -289, -4000, 2000, 120},
	oddsRootBase:          {"odds_root_base", -440, -4000, 1000, 120}, // from the likeliest move's logit
	oddsRootGrowth:        {"odds_root_growth", 170, 0, 1000, 30},

	// Other pruning of moves. The see_ thresholds are in the units of pieceValue.
	farDropDepth:   {"far_drop_depth", 4, 1, 16, 1}, // from which every drop is considered
	futilityBase:   {"futility_base", -399, -1000, 2000, 80},
	futilityMargin: {"futility_margin", 665, 0, 3000, 70},
	futilityHand:   {"futility_hand", 140, 0, 1000, 40}, // for each kind in the mover's hand
	seeGoodCapture: {"see_good_capture", 72, 0, 2000, 60},
	seeBadCapture:  {"see_bad_capture", 825, 0, 3000, 100},

	// Extensions stop this many plies from the root, and more for each iteration.
	extensionBase:   {"extension_base", 12, 0, 32, 2},
	extensionGrowth: {"extension_growth", 2, 0, 4, 1},

	// Late move reductions, in 256ths of a ply.
	lmrRoot:        {"lmr_root", 145, 0, 512, 20},
	lmrBase:        {"lmr_base", 190, -256, 768, 40},
	lmrGrowth:      {"lmr_growth", 191, 0, 512, 20},
	lmrPV:          {"lmr_pv", 152, 0, 768, 50},
	lmrEvasion:     {"lmr_evasion", 224, 0, 768, 50},
	lmrCheck:       {"lmr_check", 97, 0, 768, 50},
	lmrHistory:     {"lmr_history", 245, 0, 1024, 40},
	lmrOdds:        {"lmr_odds", 67, 0, 400, 20}, // for each 256 of logit
	lmrEvasionOdds: {"lmr_evasion_odds", 63, 0, 400, 20},
	lmrSlightGain:  {"lmr_slight_gain", 60, 0, 1000, 40}, // a move that raises alpha by fewer points stays reduced by a ply
}

// Parameters lists the search's parameters.
func Parameters() []Parameter { return slices.Clone(parameters[:]) }

// Params holds a value for each Parameter. The zero value holds the defaults. As
// JSON it is an object with the values that differ from them.
type Params struct {
	fromDefault [numParams]int16
}

// Set changes one parameter. The error names an unknown parameter, or the range that a value is outside.
func (p *Params) Set(name string, value int) error {
	i := slices.IndexFunc(parameters[:], func(q Parameter) bool { return q.Name == name })
	if i < 0 {
		return input.Errorf("the search has no parameter %s", input.Quote(name))
	}
	q := parameters[i]
	if value < q.Min || value > q.Max {
		return input.Errorf("%s is %d: give %d to %d", name, value, q.Min, q.Max)
	}
	p.fromDefault[i] = int16(value - q.Default)
	return nil
}

// Get returns a parameter's value. The name must be that of a Parameter.
func (p Params) Get(name string) int {
	return p.values()[slices.IndexFunc(parameters[:], func(q Parameter) bool { return q.Name == name })]
}

func (p Params) values() (values [numParams]int) {
	for i, q := range parameters {
		values[i] = q.Default + int(p.fromDefault[i])
	}
	return values
}

func (p Params) changed() map[string]int {
	changed := map[string]int{}
	for i, value := range p.values() {
		if value != parameters[i].Default {
			changed[parameters[i].Name] = value
		}
	}
	return changed
}

// String lists the values that differ from the defaults, as in "lmr_base=180,lmr_pv=200".
func (p Params) String() string {
	var pairs []string
	for name, value := range p.changed() {
		pairs = append(pairs, fmt.Sprintf("%s=%d", name, value))
	}
	slices.Sort(pairs)
	return strings.Join(pairs, ",")
}

// MarshalJSON implements json.Marshaler.
func (p Params) MarshalJSON() ([]byte, error) { return json.Marshal(p.changed()) }

// UnmarshalJSON implements json.Unmarshaler. It refuses what Set does.
func (p *Params) UnmarshalJSON(data []byte) error {
	var values map[string]int
	if err := json.Unmarshal(data, &values); err != nil {
		return err
	}
	var read Params
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if err := read.Set(name, values[name]); err != nil {
			return err
		}
	}
	*p = read
	return nil
}
