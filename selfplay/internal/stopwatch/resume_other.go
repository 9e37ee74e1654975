//go:build !unix

package stopwatch

// countResumptions has nothing to count, since this system has no job control.
func countResumptions() {}
