package nnue

import (
	"cmp"
	"fmt"
	"slices"
)

// Reshape returns a network of another shape to go on training from. The shape may add families of inputs,
// and king buckets if n has only one, which changes no score. It may also be narrower.
func (n *Network) Reshape(s Shape) (*Network, error) {
	keepsLayers := s.Hidden <= n.Hidden && s.OutputBuckets == n.OutputBuckets
	keepsBuckets := s.KingMap == n.KingMap || n.KingBuckets() == 1
	if !keepsLayers || !keepsBuckets || n.Relations&^s.Relations != 0 {
		return nil, fmt.Errorf("wrong shape: it is %s, and cannot become %s", n.Describe(), s.Describe())
	}
	shaped, err := NewNetwork(s)
	if err != nil {
		return nil, err
	}
	units := n.heaviestUnits(s.Hidden)
	for buckets := range slices.Chunk(shaped.InputWeights, n.PieceRows()*s.Hidden) {
		copyUnits(buckets, n.InputWeights, n.Hidden, units)
	}
	for f := range n.Relations.all() {
		from := n.RelationWeights[n.Relations.FirstRow(f.bit)*n.Hidden:][:f.rows*n.Hidden]
		copyUnits(shaped.RelationWeights[s.Relations.FirstRow(f.bit)*s.Hidden:], from, n.Hidden, units)
	}
	copyUnits(shaped.InputBias, n.InputBias, n.Hidden, units)
	copyUnits(shaped.OutputWeights, n.OutputWeights, n.Hidden, units)
	copy(shaped.OutputBias, n.OutputBias)
	return shaped, nil
}

// heaviestUnits returns, in order, the units that are likely to move the score most: those with large
// weights both in and out.
func (n *Network) heaviestUnits(count int) []int {
	in := sumSquares(n.InputWeights, n.Hidden)
	out := sumSquares(n.OutputWeights, n.Hidden)
	units := make([]int, n.Hidden)
	for i := range units {
		units[i] = i
	}
	slices.SortStableFunc(units, func(a, b int) int { return cmp.Compare(in[b]*out[b], in[a]*out[a]) })
	return slices.Sorted(slices.Values(units[:count]))
}

// sumSquares returns the sum of the squares in each column.
func sumSquares(rows []int16, width int) []float64 {
	sums := make([]float64, width)
	for i, weight := range rows {
		sums[i%width] += float64(int(weight) * int(weight))
	}
	return sums
}

// copyUnits copies the given columns of each row.
func copyUnits[W int8 | int16](to, from []W, width int, units []int) {
	for row := range len(from) / width {
		for i, unit := range units {
			to[row*len(units)+i] = from[row*width+unit]
		}
	}
}
