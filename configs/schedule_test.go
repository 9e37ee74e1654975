package configs

import (
	"strings"
	"testing"
)

func TestASettingThatTheScheduleWouldIgnoreMakesItFixed(t *testing.T) {
	t.Chdir(t.TempDir())
	printed := string(mustLoad(t, Sources{Preset: RunPreset}).YAML(runKeys...))
	flags := func(pairs ...string) (from Sources) {
		for i := 0; i < len(pairs); i += 2 {
			from.Flags = append(from.Flags, flagOf(pairs[i], pairs[i+1]))
		}
		return from
	}
	file := func(text string) Sources { return Sources{Config: write(t, "a.yaml", text)} }
	for name, c := range map[string]struct {
		from        Sources
		auto        bool
		generations int
		balance     string
	}{
		"the defaults":       {Sources{}, true, 11, builtinOpening},
		"a budget":           {flags("run.budget", "1h"), true, maxGenerations, builtinOpening},
		"a network":          {flags("weights", "best", "run.generations", "5"), true, 5, builtinOpening},
		"other rules":        {flags("rules", "ko"), true, 11, "theory"},
		"another start":      {flags("selfplay.start", "P-2f"), true, 11, "theory"},
		"a theory's size":    {flags("run.theory-positions", "1000"), true, 11, "theory"},
		"the preset's games": {flags("selfplay.games", "5000"), false, 1, builtinOpening},
		"a rate":             {flags("tune.learning-rate", "0.001"), false, 1, builtinOpening},
		"a released preset":  {Sources{Config: "nnue"}, false, 19, builtinOpening},
		"a file":             {file("selfplay: {games: 5000}"), false, 1, builtinOpening},
		"the printed file":   {file(printed), true, 11, builtinOpening},
		"that file, edited":  {file(strings.Replace(printed, "games: 5000", "games: 6000", 1)), false, 1, builtinOpening},
		"auto over a preset": {Sources{Config: "linear", Flags: flags("run.schedule", "auto").Flags}, true, 5, builtinOpening},
	} {
		c.from.Preset = RunPreset
		s := mustLoad(t, c.from)
		o, err := s.Run()
		if err != nil || o.Loop.Auto != c.auto || o.Loop.Generations != c.generations || runBalanceOpening.get(s) != c.balance {
			t.Errorf("%s: auto is %v, with %d generations and the opening %s; %v", name, o.Loop.Auto, o.Loop.Generations, runBalanceOpening.get(s), err)
		}
	}
	if _, err := mustLoad(t, flags("run.schedule", "auto", "selfplay.nodes", "100")).Run(); err == nil || !strings.Contains(err.Error(), "selfplay.nodes") {
		t.Errorf("a contradiction gives %v", err)
	}
}
