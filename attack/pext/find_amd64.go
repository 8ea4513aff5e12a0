//go:build !purego

package pext

import (
	"golang.org/x/sys/cpu"

	"github.com/framchess/fram/bitboard"
)

var hasBMI2 = cpu.X86.HasBMI2 //nolint:unused // the assembly reads it

// find tests for BMI2 itself, because a caller with two calls in it would not be inlined.
//
//go:noescape
func find(l *lookup, occupied bitboard.Set) bitboard.Set
