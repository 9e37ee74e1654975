//go:build !purego

package tt

// prefetch starts bringing a slot into the cache, and does not wait for it.
//
//go:noescape
func prefetch(slot *Slot)
