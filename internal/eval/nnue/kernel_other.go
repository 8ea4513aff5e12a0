//go:build !amd64 && !arm64

package nnue

import "github.com/framchess/fram/chess"

// Kernels lists those that this processor can run, the fastest last.
func Kernels() []Kernel { return []Kernel{Portable} }

func (k Kernel) accumulate(dst, src, output *int16, n *Network, c *changes, side chess.Color) int32 {
	return accumulatePortable(dst, src, output, n, c, side)
}
