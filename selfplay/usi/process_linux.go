package usi

import "syscall"

// dieWithParent covers our being killed, when no clean-up of ours can run.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
