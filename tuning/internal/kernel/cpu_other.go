//go:build (!amd64 && !arm64) || purego

package kernel

const useVector = false

// These stand in for the assembly so that the dispatch compiles.
var (
	fixVector      = fixGo
	sumVector      = sumGo
	activateVector = activateGo
	scaleVector    = scaleGo
	packVector     = packGo
	gatherVector   = gatherGo
	drainVector    = drainGo
	adamVector     = adamGo
)
