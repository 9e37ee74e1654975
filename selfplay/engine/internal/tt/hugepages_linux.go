package tt

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// newSlots returns a table's memory. A large one asks for huge pages, since
// its scattered reads would otherwise each miss the TLB.
func newSlots(count int) []Slot {
	const perPage = hugePage / slotSize
	if count < perPage {
		return make([]Slot, count)
	}
	slots := make([]Slot, count+perPage)
	skip := int(-uintptr(unsafe.Pointer(&slots[0])) % hugePage / uintptr(slotSize))
	slots = slots[skip : skip+count]
	_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&slots[0])), count*slotSize), unix.MADV_HUGEPAGE) // only a hint
	return slots
}
