//go:build !amd64 || purego

package pext

import "github.com/framchess/fram/bitboard"

func find(l *lookup, occupied bitboard.Set) bitboard.Set { return findPortable(l, occupied) }
