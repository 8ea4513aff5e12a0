package nnue

import "github.com/framchess/fram/chess"

// Kernels lists those that this processor can run, the fastest last. Every arm64 processor has NEON.
func Kernels() []Kernel { return []Kernel{Portable, NEON} }

func (k Kernel) accumulate(dst, src, output *int16, n *Network, c *changes, side chess.Color) int32 {
	if k == NEON {
		return accumulateNEON(dst, src, output, n, c, int(side))
	}
	return accumulatePortable(dst, src, output, n, c, side)
}

//go:noescape
func accumulateNEON(dst, src, output *int16, n *Network, c *changes, side int) int32
