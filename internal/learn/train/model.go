package train

import (
	"math"
	"math/rand/v2"

	"github.com/framchess/fram/internal/eval/nnue"
)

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

func (m *Model) rows(first, count int) []float32 { return m.Weights[first*m.Hidden:][:count*m.Hidden] }

// NewModel returns an untrained model of a valid shape.
func NewModel(shape nnue.Shape, seed uint64) *Model {
	m, l := emptyModel(shape), LayoutOf(&shape)
	random := rand.New(rand.NewPCG(seed, 0))
	fill := func(weights []float32, centre, spread float32) {
		for i := range weights {
			weights[i] = centre + float32(spread*(2*random.Float32()-1))
		}
	}

	// King buckets start equal, and relations at zero.
	pieces := m.rows(0, nnue.Features)
	if l.HasShared() {
		pieces = m.rows(l.Shared, nnue.Features)
	}
	fill(pieces, 0, 0.08)

	// Every unit starts where it has a slope.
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
	expand(m.Weights, n.InputWeights, nnue.InputUnit)
	expand(m.rows(l.Relations, l.Shared-l.Relations), n.RelationWeights, nnue.InputUnit)
	expand(m.rows(l.Bias, 1), n.InputBias, nnue.InputUnit)
	expand(m.rows(l.Output, 2*n.OutputBuckets), n.OutputWeights, nnue.OutputUnit)
	expand(m.rows(l.OutputBias, 1), n.OutputBias, nnue.Scale)

	members := map[int][]int{}
	for row, factor := range Factors(&n.Shape) {
		if factor != NoFactor {
			members[factor] = append(members[factor], row)
		}
	}
	for factor, rows := range members {
		m.factorise(factor, rows, l.Limit(factor))
	}
	return m
}

func expand[W int8 | int16 | int32](to []float32, from []W, unit float32) {
	for i, weight := range from {
		to[i] = float32(weight) / unit
	}
}

// factorise moves the middle of some rows' range into their factor, which leaves both within their limits.
func (m *Model) factorise(factor int, rows []int, limit float32) {
	for unit := range m.Hidden {
		low, high := float32(math.MaxFloat32), float32(-math.MaxFloat32)
		for _, row := range rows {
			low = min(low, m.Weights[row*m.Hidden+unit])
			high = max(high, m.Weights[row*m.Hidden+unit])
		}
		middle := min(max((low+high)/2, -limit), limit)
		m.Weights[factor*m.Hidden+unit] = middle
		for _, row := range rows {
			m.Weights[row*m.Hidden+unit] -= middle
		}
	}
}

// Quantise returns the network that the engine runs.
func (m *Model) Quantise() (*nnue.Network, error) {
	n, err := nnue.NewNetwork(m.Shape)
	if err != nil {
		return nil, err
	}
	l, sum := LayoutOf(&m.Shape), make([]float32, m.Hidden)
	for row, factor := range Factors(&m.Shape) {
		copy(sum, m.rows(row, 1))
		if factor != NoFactor {
			limit := l.sumLimit(row)
			for unit, weight := range m.rows(factor, 1) {
				sum[unit] = min(max(sum[unit]+weight, -limit), limit)
			}
		}
		if row < l.Relations {
			round(n.InputWeights[row*m.Hidden:], sum, nnue.InputUnit)
		} else {
			round(n.RelationWeights[(row-l.Relations)*m.Hidden:], sum, nnue.InputUnit)
		}
	}
	round(n.InputBias, m.rows(l.Bias, 1), nnue.InputUnit)
	round(n.OutputWeights, m.rows(l.Output, 2*m.OutputBuckets), nnue.OutputUnit)
	round(n.OutputBias, m.rows(l.OutputBias, 1)[:m.OutputBuckets], nnue.Scale)
	return n, nil
}

func round[W int8 | int16 | int32](to []W, from []float32, unit float64) {
	for i, weight := range from {
		to[i] = W(math.Round(float64(weight) * unit))
	}
}
