package dataset

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/onekingshogi/oneking/selfplay/dataset/internal/damagetest"
)

// FuzzManifest also tries each input with a valid checksum, to reach the code behind that check.
func FuzzManifest(f *testing.F) {
	data := must(os.ReadFile(filepath.Join("testdata", "v1", manifestName)))
	compact := bytes.Join(bytes.Fields(data), nil)
	f.Add(data)
	f.Add(compact[:bytes.LastIndex(compact, []byte(checkKey))])
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, text := range [][]byte{data, fmt.Appendf(nil, "%s%s%q}", data, checkKey, digest(data))} {
			m, err := parseManifest(manifestName, text)
			if err != nil {
				damagetest.WantBadInput(t, err, manifestName)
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

// FuzzShard gives arbitrary tables valid hashes, as a dishonest worker could.
func FuzzShard(f *testing.F) {
	seed := must(Encode(testSpec(), []Game{play(0, 5), play(1, 3)}))
	f.Add(seed.data[gamesTable], seed.data[positionsTable])
	f.Fuzz(func(t *testing.T, games, positions []byte) {
		e := Encoded{seed.Shard, [...][]byte{games, positions}}
		e.Shard.GamesFile, e.Shard.PositionsFile = fileEntry(games), fileEntry(positions)
		if accepted, err := e.Verify(testSpec()); err == nil {
			if _, err := Encode(testSpec(), accepted); err != nil {
				t.Errorf("games were accepted that break the rules: %v", err)
			}
		}
	})
}
