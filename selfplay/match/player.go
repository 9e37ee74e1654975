package match

import (
	"strings"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay"
)

// ParsePlayer reads "usi:COMMAND", or the name or file of weights, which it
// loads. The player has no limits yet.
func ParsePlayer(text string) (selfplay.Player, error) {
	const prefix = "usi:"
	if len(text) < len(prefix) || !strings.EqualFold(text[:len(prefix)], prefix) {
		weights, err := eval.Load(text)
		return selfplay.Player{Weights: weights}, err
	}
	command := strings.TrimSpace(text[len(prefix):])
	if command == "" {
		return selfplay.Player{}, input.Errorf("usi: needs a command after it, as in usi:./my-engine")
	}
	return selfplay.Player{Command: command}, nil
}
