package train

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
)

const (
	sampleBytes = 32
	maxPieces   = 32
)

// Sample is a position to learn from, in 32 bytes. Colours are swapped and the board is flipped where
// needed, so that White is always to move.
type Sample struct {
	Occupied uint64
	Pieces   [maxPieces / 2]uint8 // a chess.Piece for each occupied square from a1 up, low four bits first
	Score    int16                // for the mover
	Result   uint8                // the mover's half points: 0, 1 or 2
	Count    uint8                // of pieces
	Kings    [2]uint8             // the mover's square and the opponent's
	_        [2]uint8
}

// NewSample packs a ply. It reports false for one that is not worth learning from, or has over 32 pieces.
func NewSample(ply *games.Ply) (Sample, bool) {
	p := &ply.Position
	if !ply.Trainable() || p.Occupied().Count() > maxPieces {
		return Sample{}, false
	}
	mover := p.Turn()
	s := Sample{
		Occupied: uint64(p.Occupied()),
		Score:    int16(ply.Score),
		Result:   uint8(2 * ply.WhitePoints()),
		Kings:    [2]uint8{uint8(mover.Relative(p.King(mover))), uint8(mover.Relative(p.King(mover.Other())))},
	}
	if mover == chess.Black {
		s.Occupied = bits.ReverseBytes64(s.Occupied)
		s.Score = -s.Score
		s.Result = 2 - s.Result
	}
	flip, swap := int(mover)*56, uint8(mover)*8
	var halves [2]uint64
	count := uint(0)
	for set := s.Occupied; set != 0; set &= set - 1 {
		piece := uint8(p.PieceAt(chess.Square(bits.TrailingZeros64(set)^flip))) ^ swap
		halves[count/16%2] |= uint64(piece) << (count % 16 * 4)
		count++
	}
	binary.LittleEndian.PutUint64(s.Pieces[:], halves[0])
	binary.LittleEndian.PutUint64(s.Pieces[8:], halves[1])
	s.Count = uint8(count)
	return s, true
}

// Target returns what the sigmoid of the network's output should be: the game's result with the given
// weight, and the sigmoid of the score with the rest.
func (s *Sample) Target(resultWeight float32) float32 {
	return resultWeight*float32(s.Result)/2 + (1-resultWeight)*sigmoid(float32(s.Score)/nnue.Scale)
}

// Board returns the pieces in the form that nnue.Lister takes.
func (s *Sample) Board() (b nnue.Board) {
	// Indexing by piece spares a branch, or four shifts, for each.
	var sets [16]bitboard.Set
	pieces := binary.LittleEndian.Uint64(s.Pieces[:])
	for i, rest := 0, bitboard.Set(s.Occupied); rest != 0; i, rest = i+1, rest.Rest() {
		if i == 16 {
			pieces = binary.LittleEndian.Uint64(s.Pieces[8:])
		}
		sets[pieces&15] |= rest & -rest
		pieces >>= 4
	}
	for piece, set := range &sets {
		for bit := range b {
			b[bit] |= set & -bitboard.Set(piece>>bit&1)
		}
	}
	return b
}

// position unpacks the sample, with White to move.
func (s *Sample) position() (chess.Position, error) {
	var board [64]chess.Piece
	for i, set := 0, s.Occupied; set != 0; i, set = i+1, set&(set-1) {
		board[bits.TrailingZeros64(set)] = chess.Piece(s.Pieces[i/2] >> (i % 2 * 4) & 15)
	}
	return chess.NewPosition(board, chess.White)
}

func sigmoid(x float32) float32 { return float32(1 / (1 + math.Exp(-float64(x)))) }
