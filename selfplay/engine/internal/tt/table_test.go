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
		e, found := slot.Load(key)
		if !found || e.Move() != move || e.Score() != -31999 || e.Depth() != 100 || e.Bound() != Lower {
			t.Errorf("loaded %x, found %v", e, found)
		}

		first := *slot
		table.Store(slot, otherKey, rules.NoMove, 5, 100, Exact)
		torn := Slot{first.check, slot.entry}
		for _, k := range []uint64{key, otherKey} {
			if _, found := torn.Load(k); found {
				t.Errorf("halves of two entries match the key %x", k)
			}
		}
	}
}
