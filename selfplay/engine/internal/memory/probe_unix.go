//go:build unix

package memory

import "golang.org/x/sys/unix"

// probe reports whether the system would give this process that many more bytes.
func probe(bytes int) error {
	block, err := unix.Mmap(-1, 0, bytes, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return err
	}
	return unix.Munmap(block)
}
