package usi

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// newProcessGroup gives the engine a process group of its own. Ctrl-C then reaches
// only this process, and is never mistaken for a crash of the engine.
func newProcessGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
}

// trackDescendants puts the process in a job object, and returns a function that
// closes the job. Windows kills a job's processes when it is closed or this process
// dies. If no job can be made, the engine is still killed, but its descendants are
// not.
func trackDescendants(pid int) func() {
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
