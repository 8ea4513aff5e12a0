package gpuplay

import (
	"errors"
	"math"

	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/gpunet"
	"github.com/framchess/fram/internal/sys/cuda"
)

// relationOffset makes a relation's weight unsigned, so that a mask widens two at once.
const relationOffset = 128

// networkArgument is the kernels' Network.
type networkArgument struct {
	description                                gpunet.Description
	input, bias, output, relations, outputBias cuda.Pointer
	accumulators, relationLists                cuda.Pointer
	vectors, _                                 int32
}

// network is room for a network of one shape, and for the work of a number of threads.
type network struct {
	networkArgument
	shape                   nnue.Shape
	pieceWeights, inputBias cuda.Buffer[int32] // in pairs
	relationWeights         cuda.Buffer[uint8]
	outputWeights           cuda.Buffer[int16]
	outputBiases            cuda.Buffer[int32]
}

// weightBytes is about what a network's weights take.
func weightBytes(s *nnue.Shape) int64 {
	return int64((2*s.PieceRows() + s.Relations.Rows()) * s.Hidden)
}

// threadBytes is what each thread needs for its accumulators and lists.
func threadBytes(s *nnue.Shape) int64 { return int64(2*2*s.Hidden + 4*relationListWords(s)) }

func relationListWords(s *nnue.Shape) int {
	if s.Relations == 0 {
		return 0
	}
	return 2 * gpunet.MaxRelations
}

func newNetwork(a *cuda.Arena, s nnue.Shape, threads int) *network {
	n := &network{
		shape:           s,
		pieceWeights:    cuda.Make[int32](a, s.PieceRows()*s.Hidden/2),
		inputBias:       cuda.Make[int32](a, s.Hidden/2),
		relationWeights: cuda.Make[uint8](a, s.Relations.Rows()*s.Hidden),
		outputWeights:   cuda.Make[int16](a, 2*s.OutputBuckets*s.Hidden),
		outputBiases:    cuda.Make[int32](a, s.OutputBuckets),
	}
	n.networkArgument = networkArgument{
		description:   gpunet.Describe(a, &s, 0),
		input:         n.pieceWeights.Pointer(),
		bias:          n.inputBias.Pointer(),
		output:        n.outputWeights.Pointer(),
		relations:     n.relationWeights.Pointer(),
		outputBias:    n.outputBiases.Pointer(),
		accumulators:  cuda.Make[int16](a, threads*2*s.Hidden).Pointer(),
		relationLists: cuda.Make[uint32](a, threads*relationListWords(&s)).Pointer(),
		vectors:       int32(s.Hidden / 8),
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
	if err := n.pieceWeights.Upload(inPairs(from.InputWeights)); err != nil {
		return err
	}
	if err := n.inputBias.Upload(inPairs(from.InputBias)); err != nil {
		return err
	}
	if err := n.relationWeights.Upload(interleaved(from.RelationWeights)); err != nil {
		return err
	}
	if err := n.outputWeights.Upload(from.OutputWeights); err != nil {
		return err
	}
	return n.outputBiases.Upload(from.OutputBias)
}

func inPairs(weights []int16) []int32 {
	pairs := make([]int32, len(weights)/2)
	for i := range pairs {
		pairs[i] = int32(weights[2*i]) + int32(weights[2*i+1])<<16
	}
	return pairs
}

// interleaved puts the first pair of every four weights in a word's even bytes, and the second in its odd.
func interleaved(weights []int8) []uint8 {
	bytes := make([]uint8, len(weights))
	for i, weight := range weights {
		bytes[i&^3+[4]int{0, 2, 1, 3}[i&3]] = uint8(int(weight) + relationOffset)
	}
	return bytes
}

// mayOverflow reports whether 32 pieces could wrap an accumulator, which would carry into its
// neighbour in the word. No network from the trainer can. Relations have no useful bound, but a sum that
// they wrap is 128 times the top of its activation, and is wrong in the engine too.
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
