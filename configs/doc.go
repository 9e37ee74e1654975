// Package configs turns flags, ONEKING_* variables, a settings file and an
// embedded preset, in that order of precedence, into the options of each stage.
//
// Every setting is declared once, with its kind, default and help. Flags,
// validation, variables, the output of `oneking config` and a run's
// config.yaml all follow from that declaration.
//
// # Adding a stage
//
// One new file declares the stage's keys and builds its options:
//
//	var (
//		demoGames = declare("demo.games", count(1, 1e9), "1000", "games to play")
//		demoModel = declare("demo.model", choice("linear", "nnue"), "linear", "what to fit")
//		demoNodes = declare("demo.nodes", listOf(count(1, 1e9)), "1k;4k", "strengths to try")
//		demoOut   = declare("demo.out", text("DIR"), unset, "folder to write")
//	)
//
//	// Demo returns the options of the demo stage.
//	func (s *Settings) Demo() (demo.Options, error) {
//		if !demoOut.given(s) {
//			return demo.Options{}, demoOut.missing()
//		}
//		return demo.Options{Games: demoGames.get(s), Rules: s.Rules(), Workers: s.Workers()}, nil
//	}
//
// A key is its stage, a dot, and its flag's name. The kinds are in kinds.go,
// and the keys that all stages share are in common.go.
//
// A preset is a commented file presets/NAME.yaml. Any settings file may build
// on one with the line `preset: NAME`.
package configs
