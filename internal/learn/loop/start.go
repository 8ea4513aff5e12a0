package loop

import (
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/train"
)

// FirstNetwork returns a network that knows the values of the pieces, at about 150 a pawn, and nothing
// else. It can play on any device, and its other units are random, silent and ready to learn.
func FirstNetwork(shape nnue.Shape, seed uint64) (*nnue.Network, error) {
	if err := shape.Validate(); err != nil {
		return nil, err
	}
	n, err := train.NewModel(shape, seed).Quantise()
	if err != nil {
		return nil, err
	}
	clear(n.OutputWeights)

	// A unit holds b + x for the mover and b - x for the opponent, where x is the lead in material.
	// The difference of their squares is 4bx: a straight line.
	const units, perPawn = 16, 3
	for unit := range units {
		n.InputBias[unit] = int16(120 + unit)
		for row := range n.KingBuckets() * nnue.Features {
			value := 0
			if piece := chess.PieceType(row%nnue.Features>>7 + 1); piece != chess.King {
				value = perPawn * piece.Value() / chess.Pawn.Value()
			}
			if row&64 != 0 {
				value = -value
			}
			n.InputWeights[row*n.Hidden+unit] = int16(value)
		}
		for bucket := range n.OutputBuckets {
			n.OutputWeights[2*bucket*n.Hidden+unit] = nnue.OutputUnit
			n.OutputWeights[(2*bucket+1)*n.Hidden+unit] = -nnue.OutputUnit
		}
	}
	return n, nil
}
