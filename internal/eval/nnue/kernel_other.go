//go:build !amd64 && !arm64

package nnue

// Kernels lists those that this processor can run, the fastest last.
func Kernels() []Kernel { return []Kernel{Portable} }

func (e *Evaluator) accumulate(dst, src *int16, adds, subs int, output *int16) int32 {
	return e.accumulatePortable(dst, src, adds, subs, output)
}
