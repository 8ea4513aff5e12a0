package train

import (
	"math"

	"github.com/framchess/fram/internal/eval/nnue"
)

// The limits on weights. With inputLimit, 32 pieces and a bias cannot overflow a 16-bit accumulator,
// even when a king bucket's weights and the shared ones add up.
const (
	inputLimit      = 1.9
	outputLimit     = float32(nnue.MaxOutputWeight) / nnue.OutputUnit
	outputBiasLimit = 8

	// RelationLimit bounds a relation's weight, its factor's, and their sum.
	RelationLimit = float32(nnue.MaxRelationWeight) / nnue.InputUnit
)

// Layout says where each kind of weight starts in a matrix of Hidden columns. The inputs' rows come first,
// as nnue.Lister numbers them: the pieces and then the relations.
type Layout struct {
	Relations       int
	Shared          int // 768 rows that are added to every king bucket's; none if there is only one bucket
	RelationFactors int // as nnue.Families.Factors numbers them
	Bias            int // one row
	Output          int // two rows for each output bucket: the mover's and the opponent's
	OutputBias      int // one row, with a column for each output bucket
	Rows            int
}

// LayoutOf returns the layout of a shape's weights.
func LayoutOf(shape *nnue.Shape) Layout {
	var l Layout
	l.Relations = shape.PieceRows()
	l.Shared = l.Relations + shape.Relations.Rows()
	l.RelationFactors = l.Shared
	if shape.KingBuckets() > 1 {
		l.RelationFactors += nnue.Features
	}
	_, factors := shape.Relations.Factors()
	l.Bias = l.RelationFactors + factors
	l.Output = l.Bias + 1
	l.OutputBias = l.Output + 2*shape.OutputBuckets
	l.Rows = l.OutputBias + 1
	return l
}

// HasShared reports whether king buckets share weights, which lets a rare one learn from the others.
func (l Layout) HasShared() bool { return l.RelationFactors > l.Shared }

// Limit returns the largest size that a weight in the row may have.
func (l Layout) Limit(row int) float32 {
	switch {
	case row >= l.OutputBias:
		return outputBiasLimit
	case row >= l.Output:
		return outputLimit
	case row >= l.Relations && row < l.Shared, row >= l.RelationFactors && row < l.Bias:
		return RelationLimit
	}
	return inputLimit
}

// sumLimit returns the bound on an input's weight plus its factor's.
func (l Layout) sumLimit(row int) float32 {
	if row < l.Relations {
		return math.MaxFloat32
	}
	return RelationLimit
}

// NoFactor stands in Factors for an input that has none.
const NoFactor = -1

// Factors returns, for the row of each input, the row that is added to it. The engine gets only the sums.
func Factors(shape *nnue.Shape) []int {
	l := LayoutOf(shape)
	rows := make([]int, l.Shared)
	for row := range l.Relations {
		rows[row] = NoFactor
		if l.HasShared() {
			rows[row] = l.Shared + row%nnue.Features
		}
	}
	factors, _ := shape.Relations.Factors()
	for i, factor := range factors {
		rows[l.Relations+i] = l.RelationFactors + factor
	}
	return rows
}
