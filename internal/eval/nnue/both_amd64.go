package nnue

// bothTile is the number of values of each side that accumulateBothAVX512 takes at once.
const bothTile = 256

func (k Kernel) accumulateBoth(dst, src *int16, outputs *[2]*int16, n *Network, c *changes) int32 {
	if k == AVX512 && n.Hidden%bothTile == 0 {
		return accumulateBothAVX512(dst, src, outputs, n, c)
	}
	return k.accumulateEach(dst, src, outputs, n, c)
}

//go:noescape
func accumulateBothAVX512(dst, src *int16, outputs *[2]*int16, n *Network, c *changes) int32
