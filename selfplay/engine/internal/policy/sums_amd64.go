//go:build !purego

package policy

// add adds the rows of at least one input to sums.
//
//go:noescape
func add(n *Network, sums *row, inputs []uint16)

// odds returns the network's output for sums and a move's rows.
//
//go:noescape
func odds(n *Network, sums *row, inputs *MoveInputs) int
