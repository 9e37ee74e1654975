package eval

import (
	"fmt"
	"math"

	"github.com/onekingshogi/oneking/eval/internal/vector"
	"github.com/onekingshogi/oneking/rules"
)

const (
	// NetWidth is the number of hidden units in each of a position's four views.
	NetWidth = vector.Width
	// NetScale turns the network's output into a score.
	NetScale = 600
	// NetMaxWeight bounds the size of every weight and bias. Within it, no sum
	// can overflow in any position.
	NetMaxWeight = 1.25

	// Quantisation scales: the integers that stand for 1.
	rowOne     = vector.One
	outOne     = 100
	outBiasOne = 10_000

	// These do not compile if a sum could overflow.
	_ = int16(maxActiveRows * (rowOne + 1) * NetMaxWeight)
	_ = int16(rowOne * outOne * NetMaxWeight)
	_ = int32(4 * NetWidth * rowOne * rowOne * outOne * NetMaxWeight)
)

// FloatNetwork is a network before quantisation. In each view, a hidden unit is
// its Bias plus its weight in each active row, clamped to [0, 1] and squared.
// The score is NetScale times the sum of OutBias, Out[0] times the units of
// views 0 and 1, and Out[1] times those of views 2 and 3.
type FloatNetwork struct {
	Rows    [][NetWidth]float32 // NetInputs of them
	Bias    [NetWidth]float32
	Out     [2][NetWidth]float32
	OutBias float32
}

// accumulator holds the hidden units' sums in Sente's two views, then Gote's.
type accumulator = vector.Sums

type network struct {
	out     [2]vector.Sums // by the side to move; first, so that it is aligned
	bias    accumulator
	rows    []vector.Row
	outBias int16
}

// parameters is a network as its file holds it.
type parameters struct {
	Rows    [NetInputs]vector.Row
	Bias    vector.Row
	Out     [2]vector.Row
	OutBias int16
}

func newNetwork(q *parameters) *network {
	mover, other := q.Out[0], q.Out[1]
	return &network{
		rows:    q.Rows[:],
		bias:    accumulator{q.Bias, q.Bias, q.Bias, q.Bias},
		out:     [2]vector.Sums{{mover, mover, other, other}, {other, other, mover, mover}},
		outBias: q.OutBias,
	}
}

func (n *network) parameters() *parameters {
	return &parameters{[NetInputs]vector.Row(n.rows), n.bias[0], [2]vector.Row{n.out[0][0], n.out[1][0]}, n.outBias}
}

// eachWeight visits every quantised weight, with the matching float in f and the
// quantisation scale.
func (q *parameters) eachWeight(f *FloatNetwork, visit func(whole *int16, float *float32, one float64)) {
	for unit := range NetWidth {
		visit(&q.Bias[unit], &f.Bias[unit], rowOne)
		visit(&q.Out[0][unit], &f.Out[0][unit], outOne)
		visit(&q.Out[1][unit], &f.Out[1][unit], outOne)
	}
	for row := range q.Rows {
		for unit := range NetWidth {
			visit(&q.Rows[row][unit], &f.Rows[row][unit], rowOne)
		}
	}
	visit(&q.OutBias, &f.OutBias, outBiasOne)
}

// NewNetwork quantises a network, and records it as trained under r.
func NewNetwork(f FloatNetwork, r rules.Rules) (*Weights, error) {
	if len(f.Rows) != NetInputs {
		return nil, fmt.Errorf("a network of %d rows, for %d inputs", len(f.Rows), NetInputs)
	}
	var err error
	q := new(parameters)
	q.eachWeight(&f, func(whole *int16, float *float32, one float64) {
		rounded := math.Round(float64(*float) * one)
		if math.IsNaN(rounded) || math.Abs(rounded) > math.Round(NetMaxWeight*one) {
			err = fmt.Errorf("a weight of the network is %g, beyond ±%g", *float, NetMaxWeight)
		}
		*whole = int16(rounded)
	})
	if err != nil {
		return nil, err
	}
	return &Weights{name: "new weights", rules: &r, network: newNetwork(q)}, nil
}

// Float returns a network's weights as floats. For linear weights, Rows is nil.
func (w *Weights) Float() FloatNetwork {
	if w.network == nil {
		return FloatNetwork{}
	}
	return w.network.parameters().float()
}

func (q *parameters) float() FloatNetwork {
	f := FloatNetwork{Rows: make([][NetWidth]float32, NetInputs)}
	q.eachWeight(&f, func(whole *int16, float *float32, one float64) { *float = float32(float64(*whole) / one) })
	return f
}

// update sets dst to src with some rows added and some taken away, in all views.
func (n *network) update(dst, src *accumulator, add, remove []uint16) {
	vector.Update(dst, src, n.rows, views[:], add, remove)
}

func (n *network) refresh(sums *accumulator, p *rules.Position) {
	var l featureList
	l.addPieceRows(p)
	l.addKingRows(p)
	n.update(sums, &n.bias, l.features[:l.n], nil)
}

func (n *network) value(p *rules.Position, control rules.Ring, pieces *accumulator, scratch *featureList) int {
	scratch.n = 0
	scratch.addZoneRows(p, control)
	return n.output(p.Side(), pieces, scratch.features[:scratch.n])
}

// output returns the score for the sums with some further rows.
func (n *network) output(mover rules.Color, sums *accumulator, rows []uint16) int {
	const unit = rowOne * rowOne * outOne
	total := int64(vector.Output(sums, n.rows, views[:], rows, &n.out[mover&1]))
	return clamp(int((total + int64(n.outBias)*unit/outBiasOne) * NetScale / unit))
}

// VectorCode names the instructions that networks use on this processor:
// "avx2", or "go" for portable code. The results are the same.
func VectorCode() string { return vector.Code() }
