package nnue

import "golang.org/x/sys/cpu"

// Kernels lists those that this processor can run, the fastest last.
func Kernels() []Kernel {
	kernels := []Kernel{Portable}
	if cpu.X86.HasAVX2 {
		kernels = append(kernels, AVX2)
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW {
		kernels = append(kernels, AVX512)
	}
	return kernels
}

func (e *Evaluator) accumulate(dst, src *int16, adds, subs int, output *int16) int32 {
	switch e.kernel {
	case AVX2:
		return accumulateAVX2(dst, src, &e.net.InputWeights[0], &e.adds[0], &e.subs[0], adds, subs, output, e.net.Hidden)
	case AVX512:
		return accumulateAVX512(dst, src, &e.net.InputWeights[0], &e.adds[0], &e.subs[0], adds, subs, output, e.net.Hidden)
	}
	return e.accumulatePortable(dst, src, adds, subs, output)
}

//go:noescape
func accumulateAVX2(dst, src, weights *int16, added, removed *uint32, adds, subs int, output *int16, width int) int32

//go:noescape
func accumulateAVX512(dst, src, weights *int16, added, removed *uint32, adds, subs int, output *int16, width int) int32
