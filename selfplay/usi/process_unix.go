//go:build unix

package usi

import "syscall"

// isolation gives the engine a process group of its own. A Ctrl-C then reaches
// only us, and is never taken for the engine's crash.
func isolation() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(attributes)
	return attributes
}

// adopt returns a function that kills all that the process has started.
func adopt(pid int) func() {
	return func() { _ = syscall.Kill(-pid, syscall.SIGKILL) } // fails if none is left
}
