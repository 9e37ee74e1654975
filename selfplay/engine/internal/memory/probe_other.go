//go:build !unix && !windows

package tt

// tryAllocation cannot ask this system, and so refuses nothing.
func tryAllocation(int) error { return nil }
