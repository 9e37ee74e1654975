package dataset

import "github.com/onekingshogi/oneking/rules"

// Check replays games under the rules. Games that pass can be stored.
func Check(r rules.Rules, games []Game) error {
	replayer := replayer{rules: r}
	for i := range games {
		if err := replayer.replay(&games[i], func(int, *rules.Position) error { return nil }); err != nil {
			return err
		}
	}
	return nil
}
