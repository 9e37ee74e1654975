package engine

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// newEntries returns a table's memory. A large one asks for huge pages, since
// its scattered reads would each miss the processor's cache of page addresses.
func newEntries(count int) []entry {
	const perPage = hugePage / entrySize
	if count < perPage {
		return make([]entry, count)
	}
	entries := make([]entry, count+perPage)
	skip := int(-uintptr(unsafe.Pointer(&entries[0])) % hugePage / uintptr(entrySize))
	entries = entries[skip : skip+count]
	_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&entries[0])), count*entrySize), unix.MADV_HUGEPAGE) // only a hint
	return entries
}
