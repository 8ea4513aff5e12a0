package nnue

// Kernels lists those that this processor can run, the fastest last. Every arm64 processor has NEON.
func Kernels() []Kernel { return []Kernel{Portable, NEON} }

func (e *Evaluator) accumulate(dst, src *int16, adds, subs int, output *int16) int32 {
	if e.kernel == NEON {
		return accumulateNEON(dst, src, &e.net.InputWeights[0], &e.adds[0], &e.subs[0], adds, subs, output, e.net.Hidden)
	}
	return e.accumulatePortable(dst, src, adds, subs, output)
}

//go:noescape
func accumulateNEON(dst, src, weights *int16, added, removed *uint32, adds, subs int, output *int16, width int) int32
