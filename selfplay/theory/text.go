package theory

import (
	"fmt"

	"github.com/onekingshogi/oneking/selfplay/engine"
)

// ValueText writes a value for people.
func ValueText(value int) string {
	switch {
	case value == Won:
		return "wins (judged)"
	case value == -Won:
		return "loses (judged)"
	case value > Won:
		return fmt.Sprintf("wins in %d", engine.Mate-value)
	case value < -Won:
		return fmt.Sprintf("loses in %d", engine.Mate+value)
	}
	return fmt.Sprintf("%+d", value)
}

// RangeText writes a value's range for people. It is empty for a win or a loss.
func RangeText(low, high int) string {
	if decided(low) {
		return ""
	}
	return fmt.Sprintf("%+d to %+d", low, high)
}
