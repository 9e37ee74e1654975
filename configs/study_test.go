package configs

import "testing"

func TestStudyGamesOverrideAPresetsPrecision(t *testing.T) {
	out := Flag{Key: "study.out", Name: "--out", Values: []string{"s"}}
	o, err := mustLoad(t, Sources{Config: "full", Flags: []Flag{out}}).Study()
	if err != nil || o.Precision != 0.03 || o.FocusPrecision != 0.01 || o.FocusNodes != 1000 || len(o.Rules) != 6 {
		t.Errorf("got %+v, %v", o, err)
	}
	games := Flag{Key: "study.games", Name: "--games", Values: []string{"9"}}
	o, err = mustLoad(t, Sources{Config: "full", Flags: []Flag{out, games}}).Study()
	if err != nil || o.Games != 9 || o.Precision != 0 || o.FocusPrecision != 0 {
		t.Errorf("got %+v, %v", o, err)
	}
}

func TestAShortPlyLimitKeepsSampledOpenings(t *testing.T) {
	for plies, want := range map[string]string{"8": "sampled", "32": "theory"} {
		s := mustLoad(t, Sources{Flags: []Flag{
			{Key: "study.out", Values: []string{"s"}}, {Key: "study.max-plies", Values: []string{plies}}, {Key: "selfplay.max-plies", Values: []string{plies}},
		}})
		study, studyErr := s.Study()
		run, runErr := s.Run()
		if studyErr != nil || runErr != nil || study.Opening.Policy != want || (run.Theory != nil) != (want == "theory") {
			t.Errorf("%s plies: %q, %+v, %v, %v", plies, study.Opening.Policy, run.Theory, studyErr, runErr)
		}
	}
}
