package sample

import "slices"

// Block holds encoded positions end to end. What a code means is up to the
// model that encoded it.
type Block struct {
	codes   []uint16
	ends    []uint32
	targets []float32
}

// Add appends one position with its expected result, from 0 to 1.
func (b *Block) Add(codes []uint16, target float32) {
	b.codes = append(b.codes, codes...)
	b.ends = append(b.ends, uint32(len(b.codes)))
	b.targets = append(b.targets, target)
}

// Len returns the number of positions.
func (b *Block) Len() int { return len(b.ends) }

// At returns position i.
func (b *Block) At(i int) (codes []uint16, target float32) {
	var from uint32
	if i > 0 {
		from = b.ends[i-1]
	}
	return b.codes[from:b.ends[i]], b.targets[i]
}

// Rewrite passes the codes of each run of size positions to rewrite, which replaces each
// slice by one of its own. Together, a run's new codes must be no longer than its old.
func (b *Block) Rewrite(size int, rewrite func(run [][]uint16)) {
	run, from, written := make([][]uint16, 0, size), uint32(0), 0
	for ends := range slices.Chunk(b.ends, size) {
		run = run[:0]
		for _, end := range ends {
			run, from = append(run, b.codes[from:end]), end
		}
		rewrite(run)
		for i, codes := range run {
			written += copy(b.codes[written:], codes)
			ends[i] = uint32(written)
		}
	}
	b.codes = b.codes[:written]
}

// detach returns a copy with no spare capacity, and empties b for reuse.
func (b *Block) detach() *Block {
	tight := &Block{clone(b.codes), clone(b.ends), clone(b.targets)}
	b.codes, b.ends, b.targets = b.codes[:0], b.ends[:0], b.targets[:0]
	return tight
}

func clone[T any](s []T) []T { return append(make([]T, 0, len(s)), s...) }

// Span is a run of a block's positions: the unit of parallel work.
type Span struct {
	Block    *Block
	From, To int
}

// Spans cuts blocks into runs of at most size positions, and counts the
// positions. The cuts depend on the blocks alone.
func Spans(blocks []*Block, size int) (spans []Span, total int) {
	for _, b := range blocks {
		for from := 0; from < b.Len(); from += size {
			spans = append(spans, Span{b, from, min(from+size, b.Len())})
		}
		total += b.Len()
	}
	return spans, total
}
