//go:build !unix && !windows

package tt

// TryMemory cannot ask this system, and so refuses nothing.
func TryMemory(int) error { return nil }
