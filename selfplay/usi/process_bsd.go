//go:build unix && !linux

package usi

import "syscall"

// dieWithParent has nothing to set here: if we are killed, the engine sees its input end.
func dieWithParent(*syscall.SysProcAttr) {}
