package selfplay

import (
	"reflect"
	"testing"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
)

func TestParseTimeControl(t *testing.T) {
	const ms = time.Millisecond
	for text, want := range map[string]TimeControl{
		"10+0.1": {10_000 * ms, 100 * ms}, " 1:30 + 1 ": {90_000 * ms, 1000 * ms}, "2": {2000 * ms, 0},
		"1M+500ms": {60_000 * ms, 500 * ms}, "0+.05": {0, 50 * ms},
	} {
		if got, err := ParseTimeControl(text); got != want || err != nil || must(ParseTimeControl(got.String())) != want {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "0", "10+", "+1", "10+0,1", "-1+2", "40/60", "1+2+3", "inf", "1e99", "25h", "1:99"} {
		if got, err := ParseTimeControl(text); !input.IsBad(err) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}

func TestAJobCarriesItsPlayersOptions(t *testing.T) {
	b := Player{Weights: must(eval.Load("material")), Limits: Limits{Clock: TimeControl{time.Second, time.Millisecond}}}
	a := b
	must(0, a.SetOption("lmr_pv", "7"))
	must(0, a.SetOption("USI_Hash", "2"))
	got := onAWorker(must(NewJob(Setup{}, a, b))).Spec().Settings
	if want := []string{"lmr_pv=7,USI_Hash=2", "", "1+0.001 s on the clock"}; !reflect.DeepEqual([]string{got["params-a"], got["params-b"], got["limits"]}, want) {
		t.Errorf("a worker has the settings %v", got)
	}
}

func TestOneNodeIsSingularEvenInAReleasedMatch(t *testing.T) {
	a := Player{Weights: must(eval.Load("material")), Limits: Limits{Nodes: 1}}
	b := Player{Weights: a.Weights, Limits: Limits{Nodes: 21}}
	spec := must(NewJob(Setup{}, a, b)).Spec()
	for _, stored := range []string{spec.Settings["limits"], "1 nodes" + limitsSeparator + "21 nodes"} {
		spec.Settings["limits"] = stored
		if players, _ := SplitSpec(spec); players[0].Settings["limits"] != "1 node" || players[1].Settings["limits"] != "21 nodes" {
			t.Errorf("%q is split into %v", stored, players)
		}
	}
	if got := a.Describe(); got != "material, 1 node a move" {
		t.Errorf("the player is %q", got)
	}
}
