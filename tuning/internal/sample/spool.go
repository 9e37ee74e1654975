package sample

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"

	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/dataset/plaintable"
)

// A table can only be read from its start, and a fit needs its parts in any order. So its
// rows are copied to a temporary file, a record each: the ply, whether the row continues the
// game of the one before, the group, score, move and outcome, then the SFEN and a newline.
const (
	recordOrder = 5 // the bytes before the group
	recordHead  = recordOrder + 13
	noOutcome   = 3 // outcomes are stored plus one
)

type spool struct {
	file *os.File
	size int64
}

func appendRecord(dst []byte, r *plaintable.Row) []byte {
	outcome, continues := noOutcome, byte(0)
	if r.HasOutcome {
		outcome = r.Outcome + 1
	}
	if r.Continues {
		continues = 1
	}
	dst = append(binary.LittleEndian.AppendUint32(dst, uint32(r.Ply)), continues)
	dst = binary.LittleEndian.AppendUint64(dst, r.Group)
	dst = binary.LittleEndian.AppendUint16(dst, uint16(r.Score))
	dst = binary.LittleEndian.AppendUint16(dst, uint16(r.Move))
	return append(r.Position.AppendSFEN(append(dst, byte(outcome))), '\n')
}

func (s *spool) append(data []byte) (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "oneking-table-*"); err != nil {
			return store.Explain(os.TempDir(), err)
		}
		// Unlinking it now, where the system allows, means that a kill leaves nothing.
		_ = os.Remove(s.file.Name())
	}
	n, err := s.file.Write(data)
	s.size += int64(n)
	return store.Explain(s.file.Name(), err)
}

// read visits some records as sequences, which are like q.
func (s *spool) read(q sequence, offset int64, length int, r rules.Rules, wanted func(uint64) bool, visit func(*sequence)) (err error) {
	data := make([]byte, length)
	if _, err := s.file.ReadAt(data, offset); err != nil {
		return err
	}
	for len(data) > 0 {
		group := binary.LittleEndian.Uint64(data[recordOrder:])
		q.key, q.game, q.rows = mix(group), int64(group), q.rows[:0]
		take := wanted(q.key)
		for more := true; more; more = len(data) > 0 && data[recordOrder-1] != 0 {
			head := data[:recordHead]
			var sfen []byte
			if sfen, data, _ = bytes.Cut(data[recordHead:], []byte("\n")); take {
				q.rows = append(q.rows, row{})
				if err := q.rows[len(q.rows)-1].decode(head, sfen, r); err != nil {
					return err
				}
			}
		}
		if take {
			visit(&q)
		}
	}
	return nil
}

func (at *row) decode(head, sfen []byte, r rules.Rules) (err error) {
	at.ply, head = int(int32(binary.LittleEndian.Uint32(head))), head[recordOrder:]
	at.score = int(int16(binary.LittleEndian.Uint16(head[8:])))
	at.move, at.outcome = rules.Move(binary.LittleEndian.Uint16(head[10:])), int(head[12])-1
	at.hasScore, at.hasOutcome = at.score != dataset.NoScore, head[12] != noOutcome
	at.position, err = rules.ParseSFEN(string(sfen), r)
	return err
}

// Close frees the temporary copy of any tables.
func (s *Sources) Close() error {
	if s.spool.file == nil {
		return nil
	}
	err := s.spool.file.Close()
	if removal := os.Remove(s.spool.file.Name()); !os.IsNotExist(removal) {
		return errors.Join(err, removal)
	}
	return err
}
