package work_test

import (
	"context"
	"fmt"
	"slices"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/work"
)

type evalSettings struct {
	Rules   rules.Rules
	Weights *eval.Weights
}

// evalKind gives the static value of a POSITION.
var evalKind = work.NewKind("eval", 1, func(s evalSettings) (work.Func[string, int], error) {
	return func(_ context.Context, position string) (int, error) {
		game, err := rules.ParseGame(position, s.Rules)
		if err != nil {
			return 0, err
		}
		return s.Weights.Evaluate(game.Position()), nil
	}, nil
})

func Example() {
	weights, err := eval.Load("material")
	if err != nil {
		fmt.Println(err)
		return
	}
	positions := []string{"startpos", "sfen lnsg1gsnl/7b1/ppppppppp/9/4K4/9/PPPPPPPPP/1B5R1/LNSG1GSNL w R 2"}
	behind := make([]bool, len(positions))
	// With a cluster.Coordinator for a runner, other machines would do the work.
	err = evalKind.Run(context.Background(), work.Host{Runner: work.Local{}}, evalSettings{Weights: weights}, slices.All(positions),
		func(i int, _ string, value int) error {
			behind[i] = value < -500
			return nil
		})
	fmt.Println(behind, err)
	// Output: [false true] <nil>
}
