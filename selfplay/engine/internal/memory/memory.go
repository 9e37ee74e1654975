// Package memory is where every big table, of a search or of a solver, is allocated
// and counted.
//
// Go ends the process when an allocation fails, so the system is asked first. That is
// not enough: a system grants more than the machine or container has, and kills the
// process that uses it. So the tables that are in use are also added up.
package memory

import (
	"math"
	"runtime/debug"
	"slices"
	"sync"
	"weak"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/onekingshogi/oneking/internal/input"
)

// arena is the step by which Go's heap grows, and to which it aligns.
const arena = 64 << 20

// capacity returns the bytes that the tables may take together: nine tenths of the
// machine's memory or of the container's, whichever is less.
var capacity = sync.OnceValue(func() uint64 {
	least := uint64(math.MaxUint64)
	for _, limitOf := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if limit, err := limitOf(); err == nil {
			least = min(least, limit)
		}
	}
	return least / 10 * 9
})

// allocation counts until the garbage collector has taken its owner.
type allocation struct {
	bytes     uint64
	collected func() bool
}

var (
	mu          sync.Mutex
	allocations []allocation
	used        uint64 // the sum of their bytes
)

// Allocate calls build, whose result may take up to so many bytes, and counts them
// for as long as that result is in use. If there is no room, the error says so of what.
func Allocate[T any](what string, bytes int, build func() *T) (*T, error) {
	mu.Lock()
	defer mu.Unlock()
	if err := makeRoom(what, bytes); err != nil {
		return nil, err
	}
	built := build()
	owner := weak.Make(built)
	allocations = append(allocations, allocation{uint64(bytes), func() bool { return owner.Value() == nil }})
	used += uint64(bytes)
	return built, nil
}

// Check returns the error that Allocate would return now.
func Check(what string, bytes int) error {
	mu.Lock()
	defer mu.Unlock()
	return makeRoom(what, bytes)
}

func makeRoom(what string, bytes int) error {
	if used > 0 && (bytes > arena || used+uint64(bytes) > capacity()) {
		collect()
	}
	if err := probe(bytes + 2*arena); err != nil {
		return input.Errorf("the system refuses %d MB of memory for %s (%w): give a smaller size", bytes>>20, what, err)
	}
	switch {
	case uint64(bytes) > capacity():
		return input.Errorf("no room for %d MB for %s: this machine or container has %d MB for tables; give a smaller size",
			bytes>>20, what, capacity()>>20)
	case used+uint64(bytes) > capacity():
		return input.Errorf("no room for %d MB for %s: this machine or container has %d MB for tables, and others take %d MB; give a smaller size, or fewer workers",
			bytes>>20, what, capacity()>>20, used>>20)
	}
	return nil
}

// collect frees the tables that are no longer used, and stops counting them. The owners
// are looked at only here: a look during a collection keeps them alive through it.
func collect() {
	debug.FreeOSMemory()
	allocations, used = slices.DeleteFunc(allocations, func(a allocation) bool { return a.collected() }), 0
	for _, a := range allocations {
		used += a.bytes
	}
}
