package network

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/tuning/internal/kernel"
	"github.com/onekingshogi/oneking/tuning/internal/logistic"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// randomPositions returns the positions of a random game.
func randomPositions() []rules.Position {
	rng, positions := rand.New(rand.NewPCG(3, 3)), []rules.Position{rules.Start(rules.Standard)}
	for p := &positions[0]; len(positions) < 60 && p.HasMoves(); p = &positions[len(positions)-1] {
		var next rules.Position
		moves := p.LegalMoves()
		p.Play(moves[rng.IntN(len(moves))], &next)
		positions = append(positions, next)
	}
	return positions
}

// testWidth fills one tile and part of another.
const testWidth = 100

// saturatedModel returns a network with units at both ends of their range, and unrelated output rows.
func saturatedModel(attacks bool) Model {
	m, other := Random(1, testWidth, attacks), Random(2, testWidth, attacks)
	for t := range m.tiles() {
		for r := range biasRow {
			for i := range kernel.Width {
				m.tile(t)[r][i] *= 5
			}
		}
		m.tile(t)[outRow+1] = other.tile(t)[outRow]
	}
	m[outBiasRow][0] = 0.1
	return m
}

func TestForwardIsTheEnginesEvaluation(t *testing.T) {
	testForward(t, false, false)
	testForward(t, false, true)
	testForward(t, true, true)
}

func testForward(t *testing.T, startAttacks, attacks bool) {
	encode := Encoding(attacks).New()
	w, err := saturatedModel(startAttacks).Network(testWidth, startAttacks).Quantise(rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	m := Widen(w, 1, 200, attacks).mixed() // the new units and inputs must change nothing
	positions, block, g := randomPositions(), new(sample.Block), new(group)
	for _, p := range positions {
		block.Add(encode(nil, &p), 0)
	}
	shareInputs(block)
	for from := range len(positions) - groupSize {
		g.load(block, from, from+1+from/groupSize%(groupSize-from%groupSize))
		g.forward(m)
		for i := range g.members {
			p, got := &positions[from+i], float64(g.members[i].output)*eval.NetScale
			if want := w.Evaluate(p); math.Abs(got-float64(want)) > 1.5 {
				t.Errorf("%s: %v, and the engine gives %d", p.SFEN(), got, want)
			}
		}
	}
}

func TestSharingKeepsRepeatedInputs(t *testing.T) {
	rng, block := rand.New(rand.NewPCG(2, 2)), new(sample.Block)
	var want [][]uint16
	for range 50*groupSize + 3 {
		inputs := make([]uint16, rng.IntN(9))
		for i := range inputs {
			inputs[i] = uint16(rng.IntN(4))
		}
		block.Add(append([]uint16{0}, inputs...), 0)
		want = append(want, slices.Sorted(slices.Values(inputs)))
	}
	shareInputs(block)
	g := new(group)
	for i := range want {
		g.load(block, i, i+1)
		if got := slices.Sorted(slices.Values(slices.Concat(g.shared, g.members[0].own))); !slices.Equal(got, want[i]) {
			t.Fatalf("position %d has the inputs %v, want %v", i, got, want[i])
		}
	}
}

// plainLoss is the mean loss in float64, with no groups, tiles of sums or 16-bit copies.
func plainLoss(m Model, b *sample.Block, outputScale float64) (total float64) {
	for i := range b.Len() {
		codes, target := b.At(i)
		output := float64(m[outBiasRow][0])
		var layer [eval.NetLayerUnits]float64
		for unit := range testWidth {
			t, u := m.tile(unit/kernel.Width), unit%kernel.Width
			for v := range numViews {
				sum := 0.0
				for _, input := range codes[1:] {
					sum += float64(t[views[input][v]][u])
				}
				sum = min(max(sum, 0), 1)
				output += sum * sum * float64(t[outRow+(v/2^int(codes[0]))][u])
				for k := range layer {
					layer[k] += sum * sum * float64(t[layerRow+2*k+(v/2^int(codes[0]))][u])
				}
			}
		}
		for k, sum := range layer {
			bias, out := m.layerUnit(k)
			output += eval.NetLayerGain * max(sum+float64(*bias), 0) * float64(*out)
		}
		loss, _ := logistic.Loss(outputScale*output, float64(target))
		total += loss
	}
	return total / float64(b.Len())
}

func TestGradientIsTheSlopeOfTheLoss(t *testing.T) {
	const outputScale, h = 1.5, 1.0 / (1 << 16)
	m, block, grouped := saturatedModel(true), new(sample.Block), new(sample.Block)
	// With weights that the 16-bit copy holds exactly, both passes saturate the same units.
	for r, row := range m.mixed().fixed {
		for i, w := range row {
			m[r][i] = float32(w) / kernel.One
		}
	}
	var order []sampleIndex
	for i, p := range randomPositions()[30:] {
		block.Add(Encoding(true).New()(nil, &p), float32(i%3)/2)
		grouped.Add(block.At(i))
		order = append(order, sampleIndex{0, uint32(i)})
	}
	shareInputs(grouped)
	slices.Reverse(order[9:14])                         // for groups of several sizes
	order = slices.Repeat(order, 1+maxSlots/len(order)) // for more than one flush
	l := &microBatch{gradient: newModel(testWidth)}
	newBackprop(m.tiles()).run(l, m.mixed(), []*sample.Block{grouped}, order, outputScale, 1/float64(len(order)))
	loss := plainLoss(m, block, outputScale)
	if got := l.loss / float64(len(order)); math.Abs(got-loss) > 1e-5 {
		t.Errorf("loss %v, want %v", got, loss)
	}
	for r, row := range l.gradient {
		if row != (kernel.Row{}) && !l.touched[r%numRows] {
			t.Fatalf("row %d has a gradient, but is not marked", r)
		}
		if !l.touched[r%numRows] || r%numRows < biasRow && r%12 != 0 {
			continue
		}
		first, last := r%numRows%(testWidth-kernel.Width), r%numRows%(testWidth-kernel.Width)
		if r%numRows == outBiasRow {
			first, last = 0, 2*eval.NetLayerUnits
		}
		for i := first; i <= last; i++ {
			m[r][i] += h // from above, since a sum of exactly 1 counts as saturated
			want := (plainLoss(m, block, outputScale) - loss) / h
			if m[r][i] -= h; math.Abs(float64(row[i])-want) > 1e-4+0.01*math.Abs(want) {
				t.Errorf("row %d, unit %d: gradient %v, want %v", r, i, row[i], want)
			}
		}
	}
}

func TestEachEpochYieldsEveryPartOnce(t *testing.T) {
	s := loader{Problem: &Problem{Sizes: []int{5, 0, 9, 7, 30, 1, 8, 8, 4, 6}, Buffer: 20}}
	for epoch := range 20 {
		buffers := s.buffers(epoch)
		if parts := slices.Sorted(slices.Values(slices.Concat(buffers...))); !slices.Equal(parts, []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}) {
			t.Errorf("epoch %d has the parts %v", epoch, parts)
		}
		if len(buffers) != 4 || reflect.DeepEqual(buffers, s.buffers(epoch+1)) {
			t.Errorf("epoch %d: buffers %v, want four that the next epoch does not repeat", epoch, buffers)
		}
	}
}

func TestABufferYieldsEveryPositionOnce(t *testing.T) {
	s := loader{Problem: &Problem{Sizes: []int{13, 0, 1, 22}, Buffer: 100, Workers: 1}}
	s.Load = func(part int) (*sample.Block, error) {
		b := new(sample.Block)
		for range s.Sizes[part] {
			b.Add(nil, 0)
		}
		return b, nil
	}
	var want []sampleIndex
	for part, size := range s.Sizes {
		for i := range size {
			want = append(want, sampleIndex{uint32(part), uint32(i)})
		}
	}
	if err := s.fill(t.Context(), 0, 0, []int{0, 1, 2, 3}); err != nil {
		t.Fatal(err)
	}
	inOrder := func(a, b sampleIndex) int {
		return cmp.Or(cmp.Compare(a.block, b.block), cmp.Compare(a.index, b.index))
	}
	if slices.Equal(s.order, want) || !slices.Equal(slices.SortedFunc(slices.Values(s.order), inOrder), want) {
		t.Errorf("assigned %v, want each position once, shuffled", s.order)
	}
}

func TestCheckpointsAreChecked(t *testing.T) {
	testCheckpoint(t, false, eval.NetBasicInputs+4)
	testCheckpoint(t, true, eval.NetInputs+4+2*eval.NetLayerUnits)
}

func testCheckpoint(t *testing.T, attacks bool, rows int) {
	named := store.Settings{"seed": "1"}
	saved := &state{cursor{Epoch: 2, Offset: 7, Steps: 9}, Random(1, 32, attacks), Random(2, 32, attacks), Random(3, 32, attacks), Random(4, 32, attacks)}
	data, err := encodeCheckpoint(saved, named, attacks)
	if err != nil {
		t.Fatal(err)
	}
	h, tables, err := parseCheckpoint("net", data)
	if err != nil || !reflect.DeepEqual(h.Settings, named) || len(tables) != 4*rows*rowBytes {
		t.Fatalf("the header is %+v, before %d bytes: %v", h, len(tables), err)
	}
	if got, err := decodeState(h, tables, numRows, attacks); err != nil || !reflect.DeepEqual(got, saved) {
		t.Fatalf("the checkpoint does not read back: %v", err)
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 30 {
		at := [...]int{rng.IntN(200), rng.IntN(len(data)), len(data) - 1 - rng.IntN(40)}[i%3]
		change := byte(1 + rng.IntN(255))
		data[at] ^= change
		if _, _, err := parseCheckpoint("net", data); !errors.Is(err, errDamaged) {
			t.Fatalf("byte %d changed: %v", at, err)
		}
		data[at] ^= change
	}
	for _, size := range []int{0, 10, 50, len(data) - 1} {
		if _, _, err := parseCheckpoint("net", data[:size]); !errors.Is(err, errDamaged) {
			t.Errorf("cut to %d bytes: %v", size, err)
		}
	}
	newer := bytes.Replace(data[:len(data)-sha256.Size], []byte(`"Version":1`), []byte(`"Version":2`), 1)
	sum := sha256.Sum256(newer)
	if _, _, err := parseCheckpoint("net", append(newer, sum[:]...)); err == nil || !strings.Contains(err.Error(), "format version 2") {
		t.Errorf("a newer version: %v", err)
	}
}
