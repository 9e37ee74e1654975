//go:build !amd64 || purego

package vector

// Prefetch is a hint that only the amd64 code takes.
func (t *Tile) Prefetch([][4]uint16, []uint16) {}
