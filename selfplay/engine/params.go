package engine

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/rules/input"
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
	promotionBonus
	checkBonus
	counterCheckBonus
	approachBonus
	distancePenalty
	dropBonus

	aspirationWindow
	quiescencePlies
	reverseFutilityBase
	reverseFutilityMargin
	razorMargin
	nullMoveMargin
	nullMoveReduction

	deltaScale
	deltaMargin
	lateMoveBase
	lateMoveGrowth
	futilityMargin
	seeGoodCapture
	seeBlock
	seeQuiet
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

	numParams
)

// The defaults were tuned together, by SPSA in matches at 1,500 nodes a move.
var parameters = [numParams]Parameter{
	// Move ordering, in the units of history.
	historyBonus:      {"history_bonus", 180, 0, 1000, 30}, // for each ply of depth
	historyMalus:      {"history_malus", 90, 0, 1000, 20},
	promotionBonus:    {"promotion_bonus", 650, -2000, 4000, 150},
	checkBonus:        {"check_bonus", 800, -2000, 4000, 150},
	counterCheckBonus: {"counter_check_bonus", 400, -2000, 4000, 150}, // for a King move that checks back
	approachBonus:     {"approach_bonus", 220, -500, 1000, 50},        // for each step towards the King
	distancePenalty:   {"distance_penalty", 320, 0, 1000, 50},         // for each step away from it
	dropBonus:         {"drop_bonus", -130, -2000, 2000, 120},

	// Pruning whole nodes, in score points.
	aspirationWindow:      {"aspiration_window", 650, 10, 4000, 100},
	quiescencePlies:       {"quiescence_plies", 8, 1, 16, 1},
	reverseFutilityBase:   {"reverse_futility_base", -120, -1000, 2000, 80},
	reverseFutilityMargin: {"reverse_futility_margin", 580, 0, 3000, 70}, // for each ply of depth
	razorMargin:           {"razor_margin", 4500, 0, 10000, 500},         // likewise
	nullMoveMargin:        {"null_move_margin", 270, 0, 3000, 80},
	nullMoveReduction:     {"null_move_reduction", 32, 0, 96, 6}, // in sixteenths of a ply

	// Pruning moves. The see_ thresholds are in the units of pieceValue.
	deltaScale:     {"delta_scale", 29, 0, 96, 4}, // in sixteenths
	deltaMargin:    {"delta_margin", 150, -500, 3000, 80},
	lateMoveBase:   {"late_move_base", 28, 4, 200, 5}, // in quarters of a move
	lateMoveGrowth: {"late_move_growth", 10, 0, 64, 2},
	futilityMargin: {"futility_margin", 520, 0, 3000, 70},
	seeGoodCapture: {"see_good_capture", 40, 0, 2000, 60},
	seeBlock:       {"see_block", 50, 0, 2000, 60},
	seeQuiet:       {"see_quiet", 90, 0, 1000, 20},
	seeBadCapture:  {"see_bad_capture", 620, 0, 3000, 100},

	// Extensions stop this many plies from the root, and more for each iteration.
	extensionBase:   {"extension_base", 12, 0, 32, 2},
	extensionGrowth: {"extension_growth", 2, 0, 4, 1},

	// Late move reductions, in 256ths of a ply.
	lmrRoot:    {"lmr_root", 120, 0, 512, 20},
	lmrBase:    {"lmr_base", 200, -256, 768, 40},
	lmrGrowth:  {"lmr_growth", 148, 0, 512, 20},
	lmrPV:      {"lmr_pv", 180, 0, 768, 50},
	lmrEvasion: {"lmr_evasion", 180, 0, 768, 50},
	lmrCheck:   {"lmr_check", 80, 0, 768, 50},
	lmrHistory: {"lmr_history", 235, 0, 1024, 40},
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
