package nnue

import (
	"math/bits"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// Board is a quad-bitboard: set k holds bit k of the chess.Piece on each square. It fills one vector
// register, and two are compared in four steps.
type Board [4]bitboard.Set

func (b *Board) set(p *chess.Position) {
	bishops, queens := p.ByType(chess.Bishop), p.ByType(chess.Queen)
	kings := p.ByType(chess.King)
	b[0] = p.ByType(chess.Pawn) | bishops | queens
	b[1] = p.ByType(chess.Knight) | bishops | kings
	b[2] = p.ByType(chess.Rook) | queens | kings
	b[3] = p.Side(chess.Black)
}

func (b *Board) occupied() bitboard.Set { return b[0] | b[1] | b[2] }
func (b *Board) black() bitboard.Set    { return b[3] }
func (b *Board) pawns() bitboard.Set    { return b[0] &^ (b[1] | b[2]) }
func (b *Board) knights() bitboard.Set  { return b[1] &^ (b[0] | b[2]) }
func (b *Board) bishops() bitboard.Set  { return b[0] & b[1] }
func (b *Board) rooks() bitboard.Set    { return b[2] &^ (b[0] | b[1]) }
func (b *Board) queens() bitboard.Set   { return b[0] & b[2] }
func (b *Board) kings() bitboard.Set    { return b[1] & b[2] }

// typeAt returns the chess.PieceType on a square.
func (b *Board) typeAt(s uint) uint {
	s &= 63
	return uint(b[0]>>s&1 | b[1]>>s&1<<1 | b[2]>>s&1<<2)
}

// pieceAt returns the chess.Piece on a square.
func (b *Board) pieceAt(s uint) uint { return b.typeAt(s) | uint(b.black()>>(s&63)&1)<<3 }

// manAt returns the colour and the square of the piece on a square.
func (b *Board) manAt(s uint) uint { return uint(b.black()>>(s&63)&1)*blackBit | s }

// differences returns the squares whose contents differ.
func (b *Board) differences(other *Board) bitboard.Set {
	return (b[0] ^ other[0]) | (b[1] ^ other[1]) | (b[2] ^ other[2]) | (b[3] ^ other[3])
}

func first(set bitboard.Set) uint { return uint(bits.TrailingZeros64(uint64(set))) }

// sight is all that the inputs know of a position. The zero sight has no inputs.
type sight struct {
	board   Board
	targets targets
}
