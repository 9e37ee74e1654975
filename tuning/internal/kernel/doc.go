// Package kernel holds the row operations of the network trainer.
//
// Training is bound by memory traffic, so it uses mixed precision. The forward
// pass sums a 16-bit [Fixed] copy of the weights, and the backward pass sums
// 16-bit [Packed] derivatives. Weights, gradients and moments stay float32.
//
// Each operation has a plain Go version, and assembly for AVX2 and for NEON. None
// fuses a multiplication with an addition and all add in the same order, so they
// give the same bits. The assembly does not check indices.
package kernel

//go:generate go run -C gen . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg kernel
