package configs

import (
	"github.com/onekingshogi/oneking/internal/input"
)

// The values of run.schedule.
const (
	autoSchedule  = "auto"
	fixedSchedule = "fixed"
)

var runSchedule = declare("run.schedule", choice(autoSchedule, fixedSchedule), fixedSchedule,
	"auto chooses each generation's games, nodes, window and fit, and keeps every fit; "+
		"fixed takes them from the settings, and keeps a fit that wins a match. Giving any of them means fixed")

// scheduledKeys are the settings that the automatic schedule would ignore.
var scheduledKeys = []string{
	"run.window", "run.network-from", "run.network-games", "run.network-window", "run.keep-from", "selfplay.games", "selfplay.nodes",
	"match.pairs", "match.sprt", "match.nodes", "match.movetime", "match.depth", "match.tc",
	"tune.model", "tune.lookahead", "tune.validation", "tune.patience", "tune.iterations",
	"tune.epochs", "tune.batch-size", "tune.learning-rate", "tune.weight-decay", "tune.attack-inputs",
}

// isAuto reports whether a run follows the automatic schedule, and settles that for its
// saved settings. No setting that the user gave is ignored: it makes the schedule fixed.
func (s *Settings) isAuto() (bool, error) {
	if runSchedule.get(s) != autoSchedule {
		return false, nil
	}
	// A file that `oneking config` printed spells out every key, so there only a changed one counts.
	usual, err := Load(Sources{Preset: RunPreset})
	if err != nil {
		return false, err
	}
	for _, key := range scheduledKeys {
		v := s.value(key)
		if v.implied || v.source <= runSchedule.source(s) && (s.Text(key) == usual.Text(key) || v.source < runSchedule.source(s)) {
			continue
		}
		if runSchedule.source(s) == fromFlag {
			return false, input.Errorf("--schedule auto chooses %s by itself: leave one of them out", key)
		}
		runSchedule.settle(s, fixedSchedule)
		return false, nil
	}
	return true, nil
}
