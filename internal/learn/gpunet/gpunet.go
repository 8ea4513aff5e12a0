// Package gpunet describes a network to the kernels that play and those that train. The headers in kernels/
// find a position's inputs for both, and take every row and unit from package nnue at run time.
package gpunet

import (
	"fmt"

	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/sys/cuda"
)

// MaxRelations is the kernels' bound on the relations of 32 pieces.
const MaxRelations = 480

// known is the families that have a header.
const known = nnue.Attacks | nnue.PawnPairs

// absent is the first row of a family that a network lacks.
const absent = -1

// Description is the kernels' struct of that name.
type Description struct {
	tables                       cuda.Pointer
	bucketRows                   int32
	firstAttack, firstPawnPair   int32
	inputUnit, outputUnit, scale int32
}

// Describe copies a shape's tables into the arena. The rows of relations are counted from firstRelation.
// If the kernels lack one of its families, it sets the arena's error.
func Describe(a *cuda.Arena, s *nnue.Shape, firstRelation int) Description {
	if unknown := s.Relations &^ known; unknown != 0 && a.Err == nil {
		a.Err = fmt.Errorf("the GPU's kernels lack the inputs %v; use the CPU", unknown)
	}
	firstRow := func(family nnue.Families) int32 {
		if s.Relations&family == 0 {
			return absent
		}
		return int32(firstRelation + s.Relations.FirstRow(family))
	}
	return Description{
		tables:        cuda.Copy(a, []nnue.Tables{*s.Tables()}).Pointer(),
		bucketRows:    nnue.Features,
		firstAttack:   firstRow(nnue.Attacks),
		firstPawnPair: firstRow(nnue.PawnPairs),
		inputUnit:     nnue.InputUnit,
		outputUnit:    nnue.OutputUnit,
		scale:         nnue.Scale,
	}
}
