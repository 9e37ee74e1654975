//go:build !amd64 || purego

package policy

func add(n *Network, sums *row, inputs []uint16) { *sums = n.addGo(*sums, inputs) }

func logit(n *Network, sums *row, inputs *MoveInputs) int { return n.logitGo(sums, inputs) }
