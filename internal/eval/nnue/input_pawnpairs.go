package nnue

import (
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// A pawn pair is two pawns of any colours on the same or neighbouring files: what makes a pawn doubled,
// supported, blocked or passed. With each pawn as 64 if it is the opponent's + its square as seen, the
// pairs are numbered in order of the greater and then of the lesser.
func pawnPairFamily() family {
	return family{
		bit:     PawnPairs,
		name:    "pawn-pairs",
		rows:    pawnPairRows,
		factors: 3 * 2 * 11,
		factor:  pawnPairFactor,
		define:  definePawnPairs,
	}
}

const pawnPairRows = 1488

// pawnPairs goes from two pawns, in either order, to their row, and back.
var pawnPairs = numberPawnPairs()

type pawnPairTable struct {
	row   [128][128]uint16
	pawns [pawnPairRows][2]uint8
}

func numberPawnPairs() *pawnPairTable {
	const pawnSquares = bitboard.Set(0x00ffffffffffff00)
	t, row := new(pawnPairTable), uint16(0)
	for a := range uint(128) {
		for b := range a {
			partners := nearFiles(a) & pawnSquares &^ (1 << (a & 63))
			if pawnSquares>>(a&63)&1 != 0 && partners>>(b&63)&1 != 0 {
				t.row[a][b] = row
				t.row[b][a] = row
				t.pawns[row] = [2]uint8{uint8(a), uint8(b)}
				row++
			}
		}
	}
	return t
}

// nearFiles returns the file of a square and its neighbours.
func nearFiles(s uint) bitboard.Set {
	firstRank := bitboard.Set(7) << (s & 7) >> 1 & 0xff
	return firstRank * 0x0101010101010101
}

// pawnPairFactor joins the pairs that have the same colours and lie the same way from each other.
func pawnPairFactor(row int) int {
	a, b := int(pawnPairs.pawns[row][0]), int(pawnPairs.pawns[row][1])
	colors := a/blackBit + b/blackBit
	filesApart := (a ^ b) & 1
	ranksApart := a>>3&7 - b>>3&7
	return (colors*2+filesApart)*11 + ranksApart + 5
}

func definePawnPairs(p *chess.Position, v View) []int {
	var rows []int
	seen := func(s chess.Square) int { return manOf(p.PieceAt(s).Color(), s) ^ v.flip() }
	for a := range p.ByType(chess.Pawn).Squares() {
		for b := range p.ByType(chess.Pawn).Squares() {
			if apart := a.File() - b.File(); a < b && apart*apart <= 1 {
				rows = append(rows, int(pawnPairs.row[seen(a)][seen(b)]))
			}
		}
	}
	return rows
}

// listPawnPairs appends b's pairs that have a pawn on one of the changed squares.
func listPawnPairs(list *relationList, b *Board, changed bitboard.Set, l lens, firstRow RowPair) {
	whiteFlip, blackFlip := uint(l.flips), uint(l.flips>>16)
	partners, count := b.pawns(), list.count
	for rest := partners & changed; rest != 0; rest = rest.Rest() {
		s := first(rest)
		partners &^= rest & -rest // so that a pair of two changed pawns is listed once
		pawn := b.manAt(s)
		white, black := &pawnPairs.row[(pawn^whiteFlip)&127], &pawnPairs.row[(pawn^blackFlip)&127]
		for near := partners & nearFiles(s); near != 0; near = near.Rest() {
			other := b.manAt(first(near))
			rows := pairOf(int(white[(other^whiteFlip)&127]), int(black[(other^blackFlip)&127]))
			list.rows[count&(maxRelations-1)] = rows + firstRow
			count++
		}
	}
	list.count = count
}
