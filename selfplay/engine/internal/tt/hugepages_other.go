//go:build !linux

package tt

func newEntries(count int) []Entry { return make([]Entry, count) }
