//go:build !amd64 || purego

package kernel

const useAVX2 = false

// These stand in for the assembly so that the dispatch compiles.
var (
	sumAVX2      = sumGo
	scatterAVX2  = scatterGo
	activateAVX2 = activateGo
	scaleAVX2    = scaleGo
	drainAVX2    = drainGo
	adamAVX2     = adamGo
)
