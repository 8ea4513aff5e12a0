package train

import (
	"math"
	"math/rand/v2"

	"github.com/framchess/fram/internal/eval/nnue"
)

// The limits on weights. With inputLimit, 32 pieces and a bias cannot overflow a 16-bit accumulator,
// even when a king bucket's weights and the shared ones add up.
const (
	inputLimit      = 1.9
	outputLimit     = float32(nnue.MaxOutputWeight) / nnue.OutputUnit
	outputBiasLimit = 8
)

// Layout says where each kind of weight starts in a matrix of Hidden columns. The input weights come first,
// in the order of nnue.View.Row.
type Layout struct {
	Shared     int // 768 rows that are added to every king bucket's; none if there is only one bucket
	Bias       int // one row
	Output     int // two rows for each output bucket: the mover's and the opponent's
	OutputBias int // one row, with a column for each output bucket
	Rows       int
}

// LayoutOf returns the layout of a shape's weights.
func LayoutOf(shape *nnue.Shape) Layout {
	l := Layout{Shared: shape.KingBuckets() * nnue.Features}
	if l.Bias = l.Shared; shape.KingBuckets() > 1 {
		l.Bias += nnue.Features
	}
	l.Output = l.Bias + 1
	l.OutputBias = l.Output + 2*shape.OutputBuckets
	l.Rows = l.OutputBias + 1
	return l
}

// HasShared reports whether there are shared input weights. They let a rare king bucket learn from the others.
func (l Layout) HasShared() bool { return l.Bias > l.Shared }

// Limit returns the largest size that a weight in the row may have.
func (l Layout) Limit(row int) float32 {
	switch {
	case row < l.Output:
		return inputLimit
	case row < l.OutputBias:
		return outputLimit
	}
	return outputBiasLimit
}

// Model is a network in floating point, with its optimiser's state.
type Model struct {
	nnue.Shape
	Weights      []float32 // row by row; see Layout
	Mean, Square []float32 // AdamW's running means of each weight's gradient, and of its square
}

func emptyModel(shape nnue.Shape) *Model {
	size := LayoutOf(&shape).Rows * shape.Hidden
	return &Model{shape, make([]float32, size), make([]float32, size), make([]float32, size)}
}

// NewModel returns an untrained model of a valid shape.
func NewModel(shape nnue.Shape, seed uint64) *Model {
	m, l, random := emptyModel(shape), LayoutOf(&shape), rand.New(rand.NewPCG(seed, 0))
	fill := func(weights []float32, centre, spread float32) {
		for i := range weights {
			weights[i] = centre + float32(spread*(2*random.Float32()-1))
		}
	}
	// King buckets start equal, and every unit starts where it has a slope.
	fill(m.rows(l.Bias-nnue.Features, nnue.Features), 0, 0.08)
	fill(m.rows(l.Bias, 1), 0.1, 0)
	fill(m.rows(l.Output, 2), 0, float32(math.Sqrt(3/float64(shape.Hidden))))
	for bucket := range shape.OutputBuckets {
		copy(m.rows(l.Output+2*bucket, 2), m.rows(l.Output, 2))
	}
	return m
}

// ModelOf returns a model that goes on from a finished network.
func ModelOf(n *nnue.Network) *Model {
	m, l := emptyModel(n.Shape), LayoutOf(&n.Shape)
	expand := func(row int, from []int16, unit float32) {
		for i, w := range from {
			m.Weights[row*m.Hidden+i] = float32(w) / unit
		}
	}
	expand(0, n.InputWeights, nnue.InputUnit)
	expand(l.Bias, n.InputBias, nnue.InputUnit)
	expand(l.Output, n.OutputWeights, nnue.OutputUnit)
	for i, bias := range n.OutputBias {
		m.rows(l.OutputBias, 1)[i] = float32(bias) / nnue.Scale
	}
	if l.HasShared() {
		// The shared weights take the middle of the buckets' range, which leaves both within their limits.
		shared, input := m.rows(l.Shared, nnue.Features), m.rows(0, l.Shared)
		for i := range shared {
			low, high := input[i], input[i]
			for j := i; j < len(input); j += len(shared) {
				low, high = min(low, input[j]), max(high, input[j])
			}
			shared[i] = min(max((low+high)/2, -inputLimit), inputLimit)
			for j := i; j < len(input); j += len(shared) {
				input[j] -= shared[i]
			}
		}
	}
	return m
}

func (m *Model) rows(first, count int) []float32 { return m.Weights[first*m.Hidden:][:count*m.Hidden] }

// Quantise returns the network that the engine runs.
func (m *Model) Quantise() (*nnue.Network, error) {
	n, err := nnue.NewNetwork(m.Shape)
	if err != nil {
		return nil, err
	}
	l := LayoutOf(&m.Shape)
	round := func(x float32, unit float64) int16 { return int16(math.Round(float64(x) * unit)) }
	shared := m.rows(l.Shared, l.Bias-l.Shared)
	for i, w := range m.rows(0, l.Shared) {
		if l.HasShared() {
			w += shared[i%len(shared)]
		}
		n.InputWeights[i] = round(w, nnue.InputUnit)
	}
	for i, w := range m.rows(l.Bias, 1) {
		n.InputBias[i] = round(w, nnue.InputUnit)
	}
	for i, w := range m.rows(l.Output, 2*m.OutputBuckets) {
		n.OutputWeights[i] = round(w, nnue.OutputUnit)
	}
	for i := range n.OutputBias {
		n.OutputBias[i] = int32(round(m.rows(l.OutputBias, 1)[i], nnue.Scale))
	}
	return n, nil
}
