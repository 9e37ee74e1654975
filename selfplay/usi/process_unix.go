//go:build unix

package usi

import "syscall"

// newProcessGroup gives the engine a process group of its own. Ctrl-C then reaches
// only this process, and is never mistaken for a crash of the engine.
func newProcessGroup() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(attributes)
	return attributes
}

// trackDescendants returns a function that kills the process's whole group.
func trackDescendants(pid int) func() {
	return func() { _ = syscall.Kill(-pid, syscall.SIGKILL) } // fails if none is left
}
