// Package types gives avo the type names that the kernels' signatures use.
package types

// Row stands for the kernel package's Row.
type Row [64]float32

// Fixed stands for the kernel package's Fixed.
type Fixed [64]int16

// Packed stands for the kernel package's Packed.
type Packed [32]uint32

// Step stands for the kernel package's Step, which is only passed by pointer.
type Step struct{}
