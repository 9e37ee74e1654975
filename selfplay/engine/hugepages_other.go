//go:build !linux

package engine

func newEntries(count int) []entry { return make([]entry, count) }
