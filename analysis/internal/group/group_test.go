package group

import (
	"reflect"
	"testing"
)

func TestGroupsAndTheirItemsKeepTheirOrder(t *testing.T) {
	got := By([]int{5, 3, 8, 1, 2, 6}, func(n int) int { return n % 3 })
	if want := [][]int{{5, 8, 2}, {3, 6}, {1}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
