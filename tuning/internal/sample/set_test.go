package sample

import (
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

func TestThinningKeepsTheLimitAndEveryHeldOutPosition(t *testing.T) {
	const parts, games, plies = 20, 7, 10
	sources := new(Sources)
	for i := range parts {
		sources.parts = append(sources.parts, func(wanted func(uint64) bool, visit func(*sequence)) error {
			for game := range games {
				q := sequence{key: mix(uint64(i*games + game))}
				for range plies {
					q.rows = append(q.rows, row{position: rules.Start(rules.Standard), hasOutcome: true})
				}
				if wanted(q.key) {
					visit(&q)
				}
			}
			return nil
		})
	}
	quiet := func(int, int) {}
	set, err := Scan(t.Context(), sources, Config{Validation: 0.2}, 2, quiet)
	if err != nil {
		t.Fatal(err)
	}
	encoding := Encoding{New: func() Encoder { return func(dst []uint16, _ *rules.Position) []uint16 { return dst } }}
	for _, set.ThinsByGame = range []bool{false, true} {
		splits, err := set.Load(t.Context(), [2]int{100, 1000}, encoding, quiet)
		_, training := Spans(splits[Training], 1)
		_, validation := Spans(splits[Validation], 1)
		if err != nil || training < 70 || training > 130 || set.ThinsByGame && training%plies != 0 || validation != set.Positions[Validation] {
			t.Errorf("by game %v: loaded %d and %d positions of %v; error %v", set.ThinsByGame, training, validation, set.Positions, err)
		}
	}
}
