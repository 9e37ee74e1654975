package dataset

import (
	"bytes"
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset/internal/damagetest"
)

// kill leaves a folder as SIGKILL would between two puts.
func (w *Writer) kill() {
	if w.journal != nil {
		check(w.journal.Close())
	}
	check(w.folder.Unlock())
}

func TestOneByteChangesAreFound(t *testing.T) {
	dir := t.TempDir()
	fill(t, dir, 4)
	w := must(Create(dir, testSpec()))
	check(w.Put(playRange(Range{4, 2})))
	w.kill()
	want, files, random := must(readAll(t, dir)), contents(dir), rand.New(rand.NewPCG(2, 3))
	names := []string{manifestName, journalName, "games/000000.arrow", "games/000001.arrow", "positions/000001.arrow"}
	for i := range 1000 {
		name := names[i%len(names)]
		path := filepath.Join(dir, name)
		changed := damagetest.ChangeByte(random, []byte(files[name]))
		damagetest.Overwrite(path, changed)
		damagetest.WantModestMemory(t, func() {
			got, err := readAll(t, dir)
			if name == manifestName && err == nil && reflect.DeepEqual(got, want) { // from the spare
				return
			}
			damagetest.WantBadInput(t, err, path)
		})
		damagetest.Overwrite(path, []byte(files[name]))
	}
}

func TestDamagedShardsAreNamedAndPlayedAgain(t *testing.T) {
	other := t.TempDir()
	fill(t, other, 10)
	sound := contents(other)
	for cause, harm := range map[string]func(path string){
		"it is missing":    func(path string) { check(os.Remove(path)) },
		"it has 100 bytes": func(path string) { check(os.Truncate(path, 100)) },
		"it has 0 bytes":   func(path string) { check(os.Truncate(path, 0)) },
		"was written with": func(path string) { check(os.WriteFile(path, []byte(sound["positions/000000.arrow"]), 0o666)) },
		"its SHA-256": func(path string) {
			check(os.WriteFile(path, damagetest.ChangeByte(rand.New(rand.NewPCG(1, 1)), must(os.ReadFile(path))), 0o666))
		},
	} {
		dir := t.TempDir()
		check(os.CopyFS(dir, os.DirFS(other)))
		path := positionsTable.path(dir, 2)
		harm(path)
		harmed, _ := os.ReadFile(path)
		_, err := readAll(t, dir)
		damagetest.WantBadInput(t, err, path, "games 8 to 9", cause)
		var list bytes.Buffer
		if err := must(Open(dir)).Export(t.Context(), &list, ScanOptions{}); !errors.As(err, new(*Damage)) || list.Len() > 0 {
			t.Errorf("%s: export wrote %d bytes, and said %v", cause, list.Len(), err)
		}
		plan := fill(t, dir, 5) // fewer than there were, which may not lose the damaged ones
		if len(plan.Damaged) != 1 || plan.Damaged[0].Path != path || !slices.Equal(plan.Missing, []Range{{8, 2}}) || plan.Have != 5 {
			t.Errorf("%s: the plan is %+v", cause, plan)
		}
		const kept = "damaged/positions/000002.arrow"
		mended := contents(dir)
		if mended[kept] != string(harmed) {
			t.Errorf("%s: the changed file was not kept", cause)
		}
		if delete(mended, kept); !maps.Equal(mended, sound) {
			t.Errorf("%s: the folder was not mended", cause)
		}
	}
}

func TestVerifyFindsUnlistedTables(t *testing.T) {
	dir := t.TempDir()
	fill(t, dir, 2)
	for _, name := range []string{"000000 (copy).arrow", "000007.arrow", "notes.txt"} {
		check(os.WriteFile(filepath.Join(dir, "games", name), nil, 0o666))
	}
	damages := must(must(Open(dir)).Verify(t.Context(), ScanOptions{}))
	if len(damages) != 2 || !strings.Contains(damages[1].Cause, "000007.arrow") {
		t.Errorf("got %v", damages)
	}
}

// A dishonest worker, or a faulty writer, can give wrong tables the right hashes.
func TestVerifyHoldsTablesToTheRules(t *testing.T) {
	const row = 70 // game 1, ply 25
	games := playRange(Range{0, 2})
	forge := func(change func([]Game, *positionBatch)) error {
		games, batch := playRange(Range{0, 2}), newPositionBatch(len(games[0].Moves)+len(games[1].Moves))
		replayer := new(replayer)
		check(errors.Join(batch.add(replayer, &games[0]), batch.add(replayer, &games[1])))
		e := must(Encode(testSpec(), games))
		change(games, batch)
		e.data = [...][]byte{must(encodeGames(KindSelfplay, games)), encodeBatch(batch)}
		e.Shard.GamesFile, e.Shard.PositionsFile = fileEntry(e.data[0]), fileEntry(e.data[1])
		_, err := e.Verify(testSpec())
		return err
	}
	check(forge(func([]Game, *positionBatch) {}))
	for want, change := range map[string]func([]Game, *positionBatch){
		"its game does":       func(_ []Game, b *positionBatch) { b.game[row]++ },
		"ply 25: its ply":     func(_ []Game, b *positionBatch) { b.ply[row]++ },
		"its sfen does":       func(_ []Game, b *positionBatch) { b.sfen.Data[900]++ },
		"its move does":       func(_ []Game, b *positionBatch) { b.move.Data[90]++ },
		"its in_check does":   func(_ []Game, b *positionBatch) { b.inCheck[row] = !b.inCheck[row] },
		"its outcome does":    func(_ []Game, b *positionBatch) { b.outcome[row] += 2 },
		"is out of range":     func(_ []Game, b *positionBatch) { b.score[row] = NoScore },
		"does not belong":     func(g []Game, _ *positionBatch) { g[1].Index = 3 },
		"opening plies":       func(g []Game, _ *positionBatch) { g[1].OpeningPlies = 99 },
		"stated termination":  func(g []Game, _ *positionBatch) { g[1].Termination = rules.Repetition },
		"has 2 games of 104 ": func(g []Game, _ *positionBatch) { g[1].Moves = g[1].Moves[:59] },
		"illegal move 1a1i": func(g []Game, b *positionBatch) {
			g[0].Moves[0] = must(rules.ParseMove("1a1i"))
			copy(b.move.Data, "1a1i")
		},
	} {
		if err := forge(change); !errors.As(err, new(*Damage)) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestShardsTravelAsBytes(t *testing.T) {
	dir := t.TempDir()
	w := must(Create(dir, testSpec()))
	for _, r := range []Range{{0, 3}, {3, 1}, {3, 1}} {
		wire, e := must(must(Encode(testSpec(), playRange(r))).MarshalBinary()), new(Encoded)
		check(e.UnmarshalBinary(wire[:len(wire)-1]))
		if _, err := e.Verify(testSpec()); !errors.As(err, new(*Damage)) {
			t.Errorf("a cut shard gave %v", err)
		}
		check(e.UnmarshalBinary(wire))
		got := must(e.Verify(testSpec()))
		if check(w.PutEncoded(e, got)); !reflect.DeepEqual(got, playRange(r)) {
			t.Errorf("%s came back changed", r)
		}
	}
	check(w.Close())
	wantGames(t, dir, 4)
}
