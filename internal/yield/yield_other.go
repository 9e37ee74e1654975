//go:build !js

package yield

// IfDue does nothing, since the scheduler preempts goroutines here.
func IfDue() {}
