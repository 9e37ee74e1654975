package words

import "testing"

func TestCount(t *testing.T) {
	for got, want := range map[string]string{
		Count(0, "game"): "0 games", Count(1, "game"): "1 game", Count(1, "ply"): "1 ply", Count(2000, "ply"): "2000 plies", Count(2, "key"): "2 keys",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
