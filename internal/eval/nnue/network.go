// Package nnue is the neural evaluation: the network, its inputs, its file and its efficiently updated
// inference.
//
// Each side has a [View] of the board. The pieces that it sees, and the relations between them
// ([Families]), select rows of weights, whose sum with InputBias is its accumulator. Both accumulators,
// the mover's first, pass through a squared clipped ReLU into one of several outputs, chosen by the
// number of pieces.
package nnue

import (
	"errors"
	"fmt"
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/memory"
)

// Network is a quantised network. It must not change while an Evaluator uses it.
type Network struct {
	Shape
	InputWeights    []int16 // [PieceRows][Hidden]
	RelationWeights []int8  // [Relations.Rows][Hidden]
	InputBias       []int16 // [Hidden]
	OutputWeights   []int16 // [output bucket][mover, opponent][Hidden]
	OutputBias      []int32 // [output bucket], in score units
}

// NewNetwork returns a network of zeros.
func NewNetwork(s Shape) (*Network, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	return &Network{
		Shape:           s,
		InputWeights:    memory.Make[int16](s.PieceRows() * s.Hidden),
		RelationWeights: memory.Make[int8](s.Relations.Rows() * s.Hidden),
		InputBias:       memory.Make[int16](s.Hidden),
		OutputWeights:   memory.Make[int16](s.OutputBuckets * 2 * s.Hidden),
		OutputBias:      make([]int32, s.OutputBuckets),
	}, nil
}

func (n *Network) checkWeights() error {
	if slices.Min(n.OutputWeights) < -MaxOutputWeight || slices.Max(n.OutputWeights) > MaxOutputWeight {
		return fmt.Errorf("an output weight lies beyond ±%d", MaxOutputWeight)
	}
	if slices.Min(n.OutputBias) < -1<<15 || slices.Max(n.OutputBias) >= 1<<15 {
		return errors.New("an output bias lies beyond ±32,767")
	}
	return nil
}

// score turns the output layer's sum, which wraps at 32 bits, into a score for the mover.
func (n *Network) score(sum int32, bucket int) int {
	return int(int64(sum)*Scale/(InputUnit*InputUnit*OutputUnit)) + int(n.OutputBias[bucket])
}

// Evaluate is the definition of the network's score for the side to move. An Evaluator gives the
// same far sooner.
func (n *Network) Evaluate(p *chess.Position) int {
	bucket := n.OutputBucket(p.Occupied().Count())
	var sum int32
	for i, side := range [2]chess.Color{p.Turn(), p.Turn().Other()} {
		sum += activate(n.accumulator(p, side), n.OutputWeights[(2*bucket+i)*n.Hidden:])
	}
	return n.score(sum, bucket)
}

// accumulator defines one side's accumulator, which wraps at 16 bits.
func (n *Network) accumulator(p *chess.Position, side chess.Color) []int16 {
	view := n.ViewOf(side, p.King(side))
	values := slices.Clone(n.InputBias)
	for s, piece := range p.All() {
		addRow(values, n.InputWeights, view.Row(piece, s))
	}
	for _, row := range n.Relations.Define(p, view) {
		addRow(values, n.RelationWeights, row)
	}
	return values
}
