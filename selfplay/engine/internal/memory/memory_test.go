package memory

import (
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
)

func TestTablesCountTogetherWhileInUse(t *testing.T) {
	defer func(real func() uint64) { capacity = real }(capacity)
	capacity = func() uint64 { return 10 << 20 }
	type table [3 << 20]byte
	allocate := func() (*table, error) { return Allocate("a table", len(table{}), func() *table { return new(table) }) }

	tables, refusals := make([]*table, 5), make(chan error, 5)
	var workers sync.WaitGroup
	for i := range tables {
		workers.Go(func() {
			var err error
			if tables[i], err = allocate(); err != nil {
				refusals <- err
			}
		})
	}
	workers.Wait()
	if len(refusals) != 2 {
		t.Fatalf("%d of 5 tables of 3 MB were refused, with room for 10 MB", len(refusals))
	}
	if err := <-refusals; !input.IsBad(err) || !strings.Contains(err.Error(), "has 10 MB for tables, and others take 9 MB") {
		t.Errorf("the refusal is %v", err)
	}

	clear(tables)
	if _, err := allocate(); err != nil {
		t.Errorf("once the others are dropped: %v", err)
	}
	runtime.KeepAlive(tables)
	if Check("a table", 10<<20) != nil || Check("a table", 11<<20) == nil {
		t.Error("one table should have all of the room, and no more")
	}
}
