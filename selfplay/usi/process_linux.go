package usi

import "syscall"

// dieWithParent has the kernel kill the engine if this process dies without cleaning up.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
