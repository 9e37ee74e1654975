package memory

import "golang.org/x/sys/windows"

// probe reports whether the system would give this process that many more bytes.
func probe(bytes int) error {
	block, err := windows.VirtualAlloc(0, uintptr(bytes), windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	if err != nil {
		return err
	}
	return windows.VirtualFree(block, 0, windows.MEM_RELEASE)
}
