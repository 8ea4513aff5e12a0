package gpuplay

import (
	"cmp"
	"errors"
	"math"

	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/sys/cuda"
)

// networkArgument is the kernels' Network.
type networkArgument struct {
	input, bias, output, outputBias, kingMap, accumulators cuda.Pointer
	vectors, outputBuckets                                 int32
}

// network is room for a network of one shape, and for the accumulators of a number of threads.
type network struct {
	networkArgument
	shape   nnue.Shape
	weights cuda.Buffer[int32] // the input rows, then the bias
	outputs cuda.Buffer[int16]
	biases  cuda.Buffer[int32]
}

func inputPairs(s *nnue.Shape) int { return s.KingBuckets() * nnue.Features * s.Hidden / 2 }

func newNetwork(a *cuda.Arena, s nnue.Shape, threads int) *network {
	n := &network{
		shape:   s,
		weights: cuda.Make[int32](a, inputPairs(&s)+s.Hidden/2),
		outputs: cuda.Make[int16](a, 2*s.OutputBuckets*s.Hidden),
		biases:  cuda.Make[int32](a, s.OutputBuckets),
	}
	n.networkArgument = networkArgument{
		n.weights.Pointer(), n.weights.Pointer() + cuda.Pointer(4*inputPairs(&s)), n.outputs.Pointer(), n.biases.Pointer(),
		cuda.Copy(a, s.KingMap[:]).Pointer(), cuda.Make[int16](a, threads*2*s.Hidden).Pointer(),
		int32(s.Hidden / 8), int32(s.OutputBuckets),
	}
	return n
}

func (n *network) upload(from *nnue.Network) error {
	if from.Shape != n.shape {
		return errors.New("wrong shape: the network differs from the one that the GPU was set up for")
	}
	if mayOverflow(from) {
		return errors.New("the network's input weights can overflow 16 bits, which the GPU's search does not allow; use the CPU")
	}
	pairs := make([]int32, 0, n.weights.Len())
	for _, weights := range [][]int16{from.InputWeights, from.InputBias} {
		for i := 0; i < len(weights); i += 2 {
			pairs = append(pairs, int32(weights[i])+int32(weights[i+1])<<16)
		}
	}
	return cmp.Or(n.weights.Upload(pairs), n.outputs.Upload(from.OutputWeights), n.biases.Upload(from.OutputBias))
}

// mayOverflow reports whether 32 pieces could wrap an accumulator, which would carry into its
// neighbour in the word. No network from the trainer can.
func mayOverflow(n *nnue.Network) bool {
	largest := make([]int, n.Hidden)
	for i, w := range n.InputWeights {
		largest[i%n.Hidden] = max(largest[i%n.Hidden], int(w), -int(w))
	}
	for unit, bias := range n.InputBias {
		if 32*largest[unit]+max(int(bias), -int(bias)) > math.MaxInt16 {
			return true
		}
	}
	return false
}
