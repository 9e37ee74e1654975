//go:build !linux

package tt

func newSlots(count int) []Slot { return make([]Slot, count) }
