// Package types gives avo the type names that the kernels' signatures use.
package types

// Row stands for the kernel package's Row.
type Row [64]float32

// Step stands for the kernel package's Step, which is only passed by pointer.
type Step struct{}
