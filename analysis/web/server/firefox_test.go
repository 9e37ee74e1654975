//go:build firefox

package server

import (
	"testing"
	"time"

	"github.com/onekingshogi/oneking/analysis/internal/browser"
)

// .ci/checks/firefox runs this.
func TestSmokeInFirefox(t *testing.T) {
	f := browser.OpenFirefox(t, start(t, Options{SearchTime: 200 * time.Millisecond}).URL())
	f.Shows(".engine", "Depth")
	f.Shows(".theory", "P-2f")
	f.Shows(".board[data-moves]:not([data-moves='0'])", "")
	f.Click(spot("2g")+" rect", spot("2f")+" rect")
	f.Shows(".moves", "1P-2f")
	f.Click(tab("play"), "[name=here]")
	f.Shows(".moves", "1P-2f2")
	f.Reload()
	f.Shows(".play-state", "Your move")
	f.Click("[name=take-back]")
	f.Shows(".moves:empty", "")
}
