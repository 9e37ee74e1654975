package sample

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"hash"
	"io"

	"github.com/onekingshogi/oneking/eval/origin"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay/dataset/plaintable"
)

// spoolPartLen is about the bytes of a table's part. A part ends between two games, unless
// one game would make it twice as long.
const spoolPartLen = 2 << 20

// tableCopy is a table on its way to the spool.
type tableCopy struct {
	*Sources
	like    sequence // what its sequences share
	pending []byte
	parts   []part
	content hash.Hash
	// continuing counts the rows that follow an earlier ply of their game, and returning
	// those that come back to a game without doing so.
	continuing, returning int
	met                   map[uint64]bool // games, up to maxGamesMet
}

const maxGamesMet = 1 << 16

func (t *tableCopy) add(r *plaintable.Row) error {
	if n := len(t.pending); n >= spoolPartLen && !r.Continues || n >= 2*spoolPartLen {
		if err := t.flush(); err != nil {
			return err
		}
	}
	switch {
	case r.Continues:
		t.continuing++
	case t.met[r.Group]:
		t.returning++
	case len(t.met) < maxGamesMet:
		t.met[r.Group] = true
	}
	from := len(t.pending)
	t.pending = appendRecord(t.pending, r)
	t.content.Write(t.pending[from+recordOrder:]) // as checkpoints know it
	return nil
}

func (t *tableCopy) flush() error {
	s, like, offset, length := t.Sources, t.like, t.spool.size, len(t.pending)
	t.parts = append(t.parts, func(wanted func(uint64) bool, visit func(*sequence)) error {
		return s.spool.read(like, offset, length, s.Rules, wanted, visit)
	})
	err := s.spool.append(t.pending)
	t.pending = t.pending[:0]
	return err
}

func (s *Sources) addTable(ctx context.Context, path string) error {
	perspective, err := newPerspectiveCheck()
	if err != nil {
		return err
	}
	fileHash, err := hashFile(path)
	if err != nil {
		return err
	}
	locate, isRepeat, err := s.tableGames(path, fileHash)
	if err != nil {
		return err
	}
	t := &tableCopy{Sources: s, like: sequence{source: path, table: true, locate: locate}, content: sha256.New(), met: map[uint64]bool{}}
	summary, err := plaintable.Read(ctx, path, s.Rules, func(r *plaintable.Row) error {
		if err := s.requireRules(path, r.Position.Rules()); err != nil {
			return err
		}
		if isRepeat(r) {
			s.Repeated++
			return nil
		}
		perspective.add(r)
		return t.add(r)
	})
	if err != nil {
		return err
	}
	if summary.Rows == 0 {
		return input.Errorf("the table %s has no row with an sfen and an outcome or a score", path)
	}
	if len(t.pending) == 0 {
		return nil
	}
	if err := cmp.Or(s.checkPerspective(path, perspective), t.flush()); err != nil {
		return err
	}
	id := fmt.Sprintf("table %x", t.content.Sum(nil))
	if s.tables[id] {
		s.Repeated++
		return nil
	}
	s.tables[id], s.parts = true, append(s.parts, t.parts...)
	s.unlabelled += summary.Skipped
	s.Used = append(s.Used, origin.Source{File: origin.File{Name: path, Hash: fileHash}, Positions: summary.Rows})
	s.LacksPlies = s.LacksPlies || !summary.HasPly
	if summary.HasGame && summary.HasPly && t.returning > t.continuing/4 {
		s.Unordered = append(s.Unordered, path)
	}
	fmt.Fprintln(s.digest, id)
	return nil
}

func hashFile(path string) (string, error) {
	f, err := input.OpenRegular(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }() // it was only read
	sum := sha256.New()
	_, err = io.Copy(sum, f)
	return fmt.Sprintf("%x", sum.Sum(nil)), err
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
