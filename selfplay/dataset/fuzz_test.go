package dataset

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/onekingshogi/oneking/rules/input"
)

// FuzzGameText holds that whatever is read as a game obeys the rules, and reads back from its export.
func FuzzGameText(f *testing.F) {
	for _, lines := range []map[string]string{spellings, badLines} {
		for line := range lines {
			f.Add("# rules: ko\n" + line)
			f.Add(line)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		list := listReader{name: "list", bad: func(error) {}}
		err := list.read(t.Context(), bytes.NewBufferString(text), func(g *Game) error {
			check(newPositionBatch(len(g.Moves)).add(&referee{rules: *list.rules}, g))
			again := must(parseGame(splitWords(string(appendGame(nil, g))), *list.rules))
			if again.Index = g.Index; !reflect.DeepEqual(&again, g) {
				t.Errorf("%+v came back as %+v", g, again)
			}
			return nil
		})
		if err != nil && !input.IsBad(err) {
			t.Error(err)
		}
	})
}

// FuzzManifest gives its inputs a true check too, or it would test nothing behind that.
func FuzzManifest(f *testing.F) {
	data := must(os.ReadFile(filepath.Join("testdata", "v1", manifestName)))
	compact := bytes.Join(bytes.Fields(data), nil)
	f.Add(data)
	f.Add(compact[:bytes.LastIndex(compact, []byte(checkKey))])
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, text := range [][]byte{data, fmt.Appendf(nil, "%s%s%q}", data, checkKey, digest(data))} {
			m, err := parseManifest(manifestName, text)
			if err != nil {
				wantBadInput(t, err, manifestName)
				continue
			}
			if again := must(parseManifest(manifestName, must(m.encode()))); again.Spec.ID() != m.Spec.ID() || len(again.Shards) != len(m.Shards) {
				t.Errorf("%+v came back as %+v", m, again)
			}
			s := state{header: m.header, shards: map[int]Shard{}}
			s.apply(journalName, append(journalLine(m.Spec.ID(), data), data...))
		}
	})
}

// FuzzShard gives any tables true hashes, as a dishonest worker could.
func FuzzShard(f *testing.F) {
	seed := must(Encode(testSpec(), []Game{play(0, 5), play(1, 3)}))
	f.Add(seed.data[gamesTable], seed.data[positionsTable])
	f.Fuzz(func(t *testing.T, games, positions []byte) {
		e := Encoded{seed.Shard, [...][]byte{games, positions}}
		e.Shard.GamesFile, e.Shard.PositionsFile = describe(games), describe(positions)
		if accepted, err := e.Verify(testSpec()); err == nil {
			if _, err := Encode(testSpec(), accepted); err != nil {
				t.Errorf("games were accepted that break the rules: %v", err)
			}
		}
	})
}
