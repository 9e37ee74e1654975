package tt

import (
	"fmt"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// containerLimit returns the memory limit of this process's cgroup, or an error if it has none.
var containerLimit = memlimit.FromCgroup

// TryMemory reports whether this process could use that many more bytes. It is asked
// first because Go ends the process when an allocation fails. A container grants more
// than its limit, and kills the process that uses it.
func TryMemory(bytes int) error {
	if limit, err := containerLimit(); err == nil && uint64(bytes) > limit {
		return fmt.Errorf("this container may use %d MB in all", limit>>20)
	}
	return tryAllocation(bytes)
}
