package nnue

import (
	"golang.org/x/sys/cpu"

	"github.com/framchess/fram/chess"
)

// Kernels lists those that this processor can run, the fastest last.
func Kernels() []Kernel {
	kernels := []Kernel{Portable}
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 {
		return kernels
	}
	kernels = append(kernels, AVX2)
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW {
		kernels = append(kernels, AVX512)
	}
	return kernels
}

func (k Kernel) accumulate(dst, src, output *int16, n *Network, c *changes, side chess.Color) int32 {
	switch k {
	case AVX2:
		return accumulateAVX2(dst, src, output, n, c, int(side))
	case AVX512:
		return accumulateAVX512(dst, src, output, n, c, int(side))
	}
	return accumulatePortable(dst, src, output, n, c, side)
}

//go:noescape
func accumulateAVX2(dst, src, output *int16, n *Network, c *changes, side int) int32

//go:noescape
func accumulateAVX512(dst, src, output *int16, n *Network, c *changes, side int) int32
