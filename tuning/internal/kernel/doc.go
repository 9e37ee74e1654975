// Package kernel holds the float32 row operations of the network trainer.
//
// Each has an AVX2 version, chosen at run time, and a pure Go twin. Neither
// fuses a multiplication with an addition and both add in the same order, so
// they give the same bits.
package kernel

//go:generate go run -C gen . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg kernel
