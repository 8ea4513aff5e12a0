package nnue

import "unsafe"

// Kernel is one implementation of the arithmetic. All give identical results.
//
// Each is a single routine: dst = src + the rows of weights at the offsets in adds - those in subs.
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

func (e *Evaluator) accumulatePortable(dst, src *int16, adds, subs int, output *int16) (sum int32) {
	width := e.net.Hidden
	values := unsafe.Slice(dst, width)
	copy(values, unsafe.Slice(src, width))
	for _, offset := range e.adds[:adds] {
		for i, weight := range e.net.InputWeights[offset:][:len(values)] {
			values[i] += weight
		}
	}
	for _, offset := range e.subs[:subs] {
		for i, weight := range e.net.InputWeights[offset:][:len(values)] {
			values[i] -= weight
		}
	}
	if output == nil {
		return 0
	}
	for i, weight := range unsafe.Slice(output, len(values)) {
		active := min(max(int32(values[i]), 0), InputUnit)
		sum += active * active * int32(weight)
	}
	return sum
}
