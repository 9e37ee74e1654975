//go:build !purego

package policy

// add adds the rows of at least one input to sums.
//
//go:noescape
func add(n *Network, sums *row, inputs []uint16)

// logit returns the network's output for sums and a move's rows.
//
//go:noescape
func logit(n *Network, sums *row, inputs *MoveInputs) int
