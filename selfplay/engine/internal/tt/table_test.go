package tt

import (
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

func TestEntryComesBackWholeOrNotAtAll(t *testing.T) {
	const key, otherKey, move = 0x1234_5678_9ABC_DEF0, 0x1234_5678_0000_0001, rules.Move(0xFEDC)
	for _, concurrent := range []bool{false, true} {
		table := New(1, concurrent)
		table.NewSearch()
		slot := table.Slot(key)
		table.Store(slot, key, move, -31999, 100, Lower)
		e, found := table.Load(slot, key)
		if !found || e.Move() != move || e.Score() != -31999 || e.Depth() != 100 || e.Bound() != Lower {
			t.Errorf("loaded %x, found %v", e, found)
		}

		first := *slot
		table.Store(slot, otherKey, rules.NoMove, 5, 100, Exact)
		torn := Slot{first.check, slot.entry}
		for _, k := range []uint64{key, otherKey} {
			if _, found := table.Load(&torn, k); found {
				t.Errorf("halves of two entries match the key %x", k)
			}
		}
	}
}

func TestNoGameSeesAnEarlierOne(t *testing.T) {
	const key = 0x1234_5678_9ABC_DEF0
	table := New(1, false)
	slot := table.Slot(key)
	table.Store(slot, key, 7, 0, 100, Exact)
	stored := *slot
	if table.NewGame(); *slot != stored {
		t.Error("a new game wrote to the table, which takes long in a large one")
	}
	for game := range 1 << 16 { // until the numbers repeat
		if _, found := table.Load(slot, key); found {
			t.Fatalf("the entry is found %d games later", game+1)
		}
		table.NewGame()
	}
	table.Store(slot, key, 7, 0, 100, Exact)
	table.NewGame()
	table.Store(slot, key, rules.NoMove, 0, 1, Upper)
	if e, found := table.Load(slot, key); !found || e.Depth() != 1 || e.Move() != rules.NoMove {
		t.Errorf("the last game's deep entry was not replaced: %x", e)
	}
}
