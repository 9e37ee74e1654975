package vector

const (
	// LayerUnits is the number of units in the second layer.
	LayerUnits = 8
	// LayerDivisor scales down the sum of a hidden unit's two squares, so that it fits 16 bits.
	LayerDivisor = 16
)

// LayerWeights holds each second-layer unit's weights for one tile: the mover's, then the opponent's.
type LayerWeights = [LayerUnits][2]Row

// LayerSums holds a sum for each unit of the second layer.
type LayerSums = [LayerUnits]int32

func addLayerGo(sums *LayerSums, weights *LayerWeights, mover, opponent *[2]Row) {
	for side, views := range [2]*[2]Row{mover, opponent} {
		for i := range Width {
			a, b := int32(views[0][i]), int32(views[1][i])
			hidden := (a*a + b*b + 1) / LayerDivisor
			for unit := range sums {
				sums[unit] += hidden * int32(weights[unit][side][i])
			}
		}
	}
}
