//go:build !purego

package tt

// prefetch starts bringing a slot and a word into the cache, and does not wait for them.
//
//go:noescape
func prefetch(slot *Slot, word *uint64)
