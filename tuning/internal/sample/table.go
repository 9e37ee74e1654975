package sample

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"os"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/dataset/plaintable"
)

// A table can only be read from its start, and a fit needs its parts in any
// order. So its rows are copied to a temporary file, a record each: the group,
// score, move and outcome, then the SFEN and a newline.
const (
	recordHead   = 13
	noOutcome    = 3       // outcomes are stored plus one
	spoolPartLen = 2 << 20 // bytes
)

type spool struct {
	file *os.File
	size int64
}

func (s *Sources) addTable(ctx context.Context, path string) error {
	var pending []byte
	var parts []part
	content := sha256.New()
	flush := func() error {
		offset, length := s.spool.size, len(pending)
		parts = append(parts, func(wanted func(uint64) bool, visit func(*sequence)) error {
			return s.spool.read(path, offset, length, s.Rules, wanted, visit)
		})
		content.Write(pending)
		err := s.spool.append(pending)
		pending = pending[:0]
		return err
	}
	perspective, err := newPerspectiveCheck()
	if err != nil {
		return err
	}
	isRepeat, err := s.repeatedRows(path)
	if err != nil {
		return err
	}
	summary, err := plaintable.Read(ctx, path, s.Rules, func(r *plaintable.Row) error {
		if err := s.requireRules(path, r.Position.Rules()); err != nil {
			return err
		}
		if isRepeat(r) {
			s.Repeated++
			return nil
		}
		perspective.add(r)
		if pending = appendRecord(pending, r); len(pending) >= spoolPartLen {
			return flush()
		}
		return nil
	})
	if err != nil {
		return err
	}
	if summary.Rows == 0 {
		return input.Errorf("the table %s has no row with an sfen and an outcome or a score", path)
	}
	if len(parts)+len(pending) == 0 {
		return nil
	}
	if err := cmp.Or(s.checkPerspective(path, perspective), flush()); err != nil {
		return err
	}
	id := fmt.Sprintf("table %x", content.Sum(nil))
	if s.tables[id] {
		s.Repeated++
		return nil
	}
	s.tables[id], s.parts, s.Tables = true, append(s.parts, parts...), s.Tables+1
	s.unlabelled += summary.Skipped
	fmt.Fprintln(s.digest, id)
	return nil
}

// checkPerspective refuses labels that are from one player's side. Labels that
// oppose the reference for both players could be meant, and get a warning.
func (s *Sources) checkPerspective(path string, c *perspectiveCheck) error {
	const refusal = "the table %s gives %s from %s's side, but a fit needs the side to move's: negate the rows where %s is to move (%s in the sfen)"
	if columns := c.columnsFor(1, -1); columns != "" {
		return input.Errorf(refusal, path, columns, "Sente", "Gote", "w")
	}
	if columns := c.columnsFor(-1, 1); columns != "" {
		return input.Errorf(refusal, path, columns, "Gote", "Sente", "b")
	}
	if columns := c.columnsFor(-1, -1); columns != "" {
		s.Warnings = append(s.Warnings, fmt.Sprintf("the table %s seems to give %s for the player who has just moved, but a fit needs the side to move's: if so, negate every row", path, columns))
	}
	return nil
}

func appendRecord(dst []byte, r *plaintable.Row) []byte {
	outcome := noOutcome
	if r.HasOutcome {
		outcome = r.Outcome + 1
	}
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

func (s *spool) read(source string, offset int64, length int, r rules.Rules, wanted func(uint64) bool, visit func(*sequence)) (err error) {
	data := make([]byte, length)
	if _, err := s.file.ReadAt(data, offset); err != nil {
		return err
	}
	one := sequence{source: source, rows: make([]row, 1)}
	for at := &one.rows[0]; len(data) > 0; {
		head := data[:recordHead]
		var sfen []byte
		sfen, data, _ = bytes.Cut(data[recordHead:], []byte("\n"))
		group := binary.LittleEndian.Uint64(head)
		one.key, one.game, at.ply = mix(group), int64(group), -1
		if !wanted(one.key) {
			continue
		}
		if at.position, err = rules.ParseSFEN(string(sfen), r); err != nil {
			return err
		}
		at.score = int(int16(binary.LittleEndian.Uint16(head[8:])))
		at.move, at.outcome = rules.Move(binary.LittleEndian.Uint16(head[10:])), int(head[12])-1
		at.hasScore, at.hasOutcome = at.score != dataset.NoScore, head[12] != noOutcome
		visit(&one)
	}
	return nil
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
