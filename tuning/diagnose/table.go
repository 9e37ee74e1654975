package diagnose

import (
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset/plaintable"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// nullable is a column with some null rows.
type nullable[T any] struct {
	values []T
	valid  []bool
}

func (c *nullable[T]) add(value T, valid bool) {
	c.values, c.valid = append(c.values, value), append(c.valid, valid)
}

func (c *nullable[T]) column(name string) plaintable.Column {
	return plaintable.Column{Name: name, Values: c.values, Valid: c.valid}
}

// tableBatch is one part's rows of positions.arrow.
type tableBatch struct {
	source, rules, sfen []string
	game                []int64
	ply                 nullable[int32]
	move                nullable[string]
	static              []int16
	score               nullable[int16]
	outcome             nullable[int8]
	inCheck, measured   []bool
}

func (b *tableBatch) add(p *sample.Position, static int) {
	b.source, b.game, b.sfen = append(b.source, p.Source), append(b.game, p.Game), append(b.sfen, p.SFEN())
	b.rules = append(b.rules, p.Rules().String())
	b.ply.add(int32(p.Ply), p.Ply >= 0)
	b.move.add(p.Move.String(), p.Move != rules.NoMove)
	b.static = append(b.static, int16(static))
	b.score.add(int16(p.Score), p.HasScore)
	b.outcome.add(int8(p.Outcome), p.HasOutcome)
	b.inCheck, b.measured = append(b.inCheck, p.InCheck()), append(b.measured, p.Kept)
}

func (b *tableBatch) columns() []plaintable.Column {
	return []plaintable.Column{
		{Name: "source", Values: b.source}, {Name: "game", Values: b.game}, b.ply.column("ply"),
		{Name: "sfen", Values: b.sfen}, b.move.column("move"), {Name: "static", Values: b.static},
		b.score.column("score"), b.outcome.column("outcome"),
		{Name: "in_check", Values: b.inCheck}, {Name: "measured", Values: b.measured}, {Name: "rules", Values: b.rules},
	}
}
