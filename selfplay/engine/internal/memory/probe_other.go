//go:build !unix && !windows

package memory

// probe cannot ask this system, and so refuses nothing.
func probe(int) error { return nil }
