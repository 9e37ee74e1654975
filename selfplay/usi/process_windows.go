package usi

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// isolation gives the engine a process group of its own. A Ctrl-C then reaches
// only us, and is never taken for the engine's crash.
func isolation() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
}

// adopt puts the process in a job, and returns a function that closes it.
// Windows kills a job's processes then, or when we die. Where jobs are refused,
// the engine itself is still killed, but not its descendants.
func adopt(pid int) func() {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return func() {}
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, _ = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if child, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(pid)); err == nil {
		_ = windows.AssignProcessToJobObject(job, child)
		_ = windows.CloseHandle(child)
	}
	return func() { _ = windows.CloseHandle(job) }
}
