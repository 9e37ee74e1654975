package tt

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// newEntries returns a table's memory. A large one asks for huge pages, since
// its scattered reads would otherwise each miss the TLB.
func newEntries(count int) []Entry {
	const perPage = hugePage / entrySize
	if count < perPage {
		return make([]Entry, count)
	}
	entries := make([]Entry, count+perPage)
	skip := int(-uintptr(unsafe.Pointer(&entries[0])) % hugePage / uintptr(entrySize))
	entries = entries[skip : skip+count]
	_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&entries[0])), count*entrySize), unix.MADV_HUGEPAGE) // only a hint
	return entries
}
