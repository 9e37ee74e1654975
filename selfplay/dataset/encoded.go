package dataset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// An Encoded is consecutive games of one shard as the bytes of its two files,
// ready to store or to send to another machine.
type Encoded struct {
	// Shard describes the bytes. After UnmarshalBinary it is untrusted until Verify succeeds.
	Shard Shard
	data  [len(tableKinds)][]byte
}

// MarshalBinary returns a line of JSON with e.Shard, followed by the two files.
func (e *Encoded) MarshalBinary() ([]byte, error) {
	head, err := json.Marshal(e.Shard)
	if err != nil {
		return nil, err
	}
	return slices.Concat(head, []byte{'\n'}, e.data[gamesTable], e.data[positionsTable]), nil
}

// UnmarshalBinary undoes MarshalBinary. It copies the files, and parses neither.
func (e *Encoded) UnmarshalBinary(data []byte) error {
	head, files, _ := bytes.Cut(data, []byte{'\n'})
	var s Shard
	if err := json.Unmarshal(head, &s); err != nil {
		return fmt.Errorf("not an encoded shard: %w", err)
	}
	split := s.GamesFile.Bytes
	if split < 0 || split > int64(len(files)) {
		return errors.New("an encoded shard is cut short")
	}
	files = bytes.Clone(files)
	e.Shard, e.data[gamesTable], e.data[positionsTable] = s, files[:split], files[split:]
	return nil
}

// Verify checks the files' sizes, hashes and range of games. Then it replays
// every game under spec's rules, checks every row of both tables against it, and
// returns the games. Any error is a *Damage.
func (e *Encoded) Verify(spec Spec) ([]Game, error) {
	spec = spec.withShardGames()
	if err := e.Shard.check(spec.ShardGames); err != nil {
		return nil, e.Shard.damage("", gamesTable, err)
	}
	for _, t := range tableKinds {
		if err := e.Shard.file(t).check(e.data[t]); err != nil {
			return nil, e.Shard.damage("", t, err)
		}
	}
	games, damage := e.decode("", spec, true)
	if damage != nil {
		return nil, damage
	}
	return games, nil
}
