//go:build !amd64

package nnue

func (k Kernel) accumulateBoth(dst, src *int16, outputs *[2]*int16, n *Network, c *changes) int32 {
	return k.accumulateEach(dst, src, outputs, n, c)
}
