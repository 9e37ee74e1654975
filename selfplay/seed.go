package selfplay

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
)

// seedMask keeps seeds exact in a float64, which is all that many JSON readers have.
const seedMask = 1<<53 - 1

// DrawSeed returns a new seed below 2^53.
func DrawSeed() uint64 { return rand.Uint64() & seedMask }

// DeriveSeed returns a seed below 2^53 for one part of a run, such as
// "generation", 3. Labels are strings or integers. Different labels give
// unrelated seeds, and the result is the same on every machine.
func DeriveSeed(seed uint64, labels ...any) uint64 {
	text := binary.LittleEndian.AppendUint64(nil, seed)
	for _, label := range labels {
		text = fmt.Appendf(text, "%q", fmt.Sprint(label))
	}
	sum := sha256.Sum256(text)
	return binary.LittleEndian.Uint64(sum[:]) & seedMask
}

// randomSource makes one game's random choices. It depends on the seed and the game's index alone.
type randomSource struct{ *rand.PCG }

func newRandomSource(seed uint64, index int) randomSource {
	return randomSource{rand.NewPCG(DeriveSeed(seed, "game", index), seed)}
}

// below returns a number from 0 to n-1. The bias is about n in 2^64.
func (rng randomSource) below(n int) int { return int(rng.Uint64() % uint64(n)) }
