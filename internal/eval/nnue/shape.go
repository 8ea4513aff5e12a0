package nnue

import (
	"fmt"
	"slices"
)

// The quantisation. In floating point, with activations clipped to [0, 1], the output is score/Scale.
const (
	InputUnit  = 255 // 1.0 in InputWeights, RelationWeights and InputBias
	OutputUnit = 128 // 1.0 in OutputWeights
	Scale      = 400

	// MaxOutputWeight keeps an activation times a weight inside 16 bits.
	MaxOutputWeight = 128

	// MaxRelationWeight fits 8 bits. A move changes many relations, so their rows must be short.
	MaxRelationWeight = 127
)

// Limits on a network's shape.
const (
	HiddenStep       = 128
	MaxHidden        = 4096
	MaxKingBuckets   = 32
	MaxOutputBuckets = 32
)

// Shape is a network's dimensions. Checkpoints store it as JSON.
type Shape struct {
	Hidden        int       `json:"Hidden"` // for each side; a multiple of HiddenStep
	OutputBuckets int       `json:"OutputBuckets"`
	KingMap       [32]uint8 `json:"KingMap"` // the king bucket for each rank*4 + file of the king, after mirroring
	Relations     Families  `json:"Relations,omitzero"`
}

// KingBuckets returns the number of sets of weights for pieces.
func (s *Shape) KingBuckets() int { return int(slices.Max(s.KingMap[:])) + 1 }

// PieceRows returns the number of rows in InputWeights.
func (s *Shape) PieceRows() int { return s.KingBuckets() * Features }

// OutputBucket returns the output to use with that many pieces on the board, kings included.
func (s *Shape) OutputBucket(pieces int) int { return (min(pieces, 32) - 1) * s.OutputBuckets / 32 }

// Validate returns why the engine cannot run a network of this shape, or nil.
func (s *Shape) Validate() error {
	switch {
	case s.Hidden < HiddenStep || s.Hidden > MaxHidden || s.Hidden%HiddenStep != 0:
		return fmt.Errorf("the width is %d, not a multiple of %d up to %d", s.Hidden, HiddenStep, MaxHidden)
	case s.OutputBuckets < 1 || s.OutputBuckets > MaxOutputBuckets:
		return fmt.Errorf("there are %d output buckets, not 1 to %d", s.OutputBuckets, MaxOutputBuckets)
	case s.KingBuckets() > MaxKingBuckets:
		return fmt.Errorf("there are %d king buckets, more than %d", s.KingBuckets(), MaxKingBuckets)
	}
	return nil
}

// Describe returns the layers' sizes, such as "768 x 4 + attacks -> 512 x 2 -> 8".
func (s *Shape) Describe() string {
	inputs := fmt.Sprintf("%d x %d", Features, s.KingBuckets())
	for f := range s.Relations.all() {
		inputs += " + " + f.name
	}
	return fmt.Sprintf("%s -> %d x 2 -> %d", inputs, s.Hidden, s.OutputBuckets)
}
