// Package policy estimates the chance that a move raises alpha, without making it.
// The search orders, reduces and prunes moves by its logit (log-odds).
//
// The estimate comes from a network with one small hidden layer. Its inputs describe
// the node and the move, and do not depend on the evaluation's weights. The command
// in the folder fit fits such a network.
package policy
