package nnue

import (
	"unsafe"

	"github.com/framchess/fram/chess"
)

// Kernel is one implementation of the arithmetic. All give identical results.
//
// The heart of each is one routine, accumulate: dst = src + one side's added rows - its removed rows.
// If output is not nil, it also returns the sum of dst's activations times output, while dst is still
// in registers.
type Kernel uint8

// The kernels.
const (
	Portable Kernel = iota
	AVX2
	AVX512
	NEON
)

func (k Kernel) String() string { return [...]string{"portable Go", "AVX2", "AVX-512", "NEON"}[k] }

// Fastest returns the best kernel for this processor.
func Fastest() Kernel {
	kernels := Kernels()
	return kernels[len(kernels)-1]
}

// accumulateEach accumulates both sides in turn. Black's values follow White's in dst and in src.
func (k Kernel) accumulateEach(dst, src *int16, outputs *[2]*int16, n *Network, c *changes) int32 {
	black := func(white *int16) *int16 { return (*int16)(unsafe.Add(unsafe.Pointer(white), 2*n.Hidden)) }
	sum := k.accumulate(dst, src, outputs[chess.White], n, c, chess.White)
	return sum + k.accumulate(black(dst), black(src), outputs[chess.Black], n, c, chess.Black)
}

func accumulatePortable(dst, src, output *int16, n *Network, c *changes, side chess.Color) int32 {
	values := unsafe.Slice(dst, n.Hidden)
	copy(values, unsafe.Slice(src, n.Hidden))
	for _, rows := range c.addedPieces.rows[:c.addedPieces.count] {
		addRow(values, n.InputWeights, int(rows.Of(side)))
	}
	for _, rows := range c.removedPieces.rows[:c.removedPieces.count] {
		subtractRow(values, n.InputWeights, int(rows.Of(side)))
	}
	for _, rows := range c.addedRelations.rows[:c.addedRelations.count] {
		addRow(values, n.RelationWeights, int(rows.Of(side)))
	}
	for _, rows := range c.removedRelations.rows[:c.removedRelations.count] {
		subtractRow(values, n.RelationWeights, int(rows.Of(side)))
	}
	if output == nil {
		return 0
	}
	return activate(values, unsafe.Slice(output, n.Hidden))
}

func addRow[W int8 | int16](values []int16, weights []W, row int) {
	for i, weight := range weights[row*len(values):][:len(values)] {
		values[i] += int16(weight)
	}
}

func subtractRow[W int8 | int16](values []int16, weights []W, row int) {
	for i, weight := range weights[row*len(values):][:len(values)] {
		values[i] -= int16(weight)
	}
}

// activate returns the sum of the squared clipped values times their weights.
func activate(values, weights []int16) (sum int32) {
	for i, weight := range weights[:len(values)] {
		active := min(max(int32(values[i]), 0), InputUnit)
		sum += active * active * int32(weight)
	}
	return sum
}
