package polyglot

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/framchess/fram/chess"
)

// Record is an entry as a file holds it. The position cannot be recovered from its key.
type Record struct {
	Key    uint64
	Code   uint16 // the move: six bits for its destination, six for its origin, three for a promotion
	Weight uint16
	Learn  uint32
}

// lastPromotion is the code of a queen; 1 to 3 are knight, bishop and rook.
const lastPromotion = 4

// NewRecord returns the record that gives e in p. The move must be legal, and the weight in range.
func NewRecord(p chess.Position, e Entry) (Record, error) {
	m, err := p.ParseUCI(e.Move.String())
	if err != nil {
		return Record{}, err
	}
	if e.Weight < 0 || e.Weight > math.MaxUint16 {
		return Record{}, fmt.Errorf("a weight of %d is not from 0 to %d", e.Weight, math.MaxUint16)
	}
	return Record{Key(p), encodeMove(&p, m), uint16(e.Weight), e.Learn}, nil
}

// encodeMove takes a legal move.
func encodeMove(p *chess.Position, m chess.Move) uint16 {
	to := m.To()
	if p.IsCastling(m) {
		to, _, _ = p.CastlingSquares(m)
	}
	code := uint16(m.From())<<6 | uint16(to)
	if m.Promotion() != chess.NoPieceType {
		code |= uint16(m.Promotion()-chess.Pawn) << 12
	}
	return code
}

// Move returns the move as it is stored, with castling as the king taking its own rook, which
// [chess.Position.Play] accepts. It returns chess.NoMove for a code that is no move of chess.
func (r Record) Move() chess.Move {
	from := chess.Square(r.Code >> 6 & 63)
	to := chess.Square(r.Code & 63)
	promotion := chess.PieceType(r.Code >> 12)
	switch {
	case from == to || !r.isPlausible():
		return chess.NoMove
	case promotion != 0:
		return chess.NewPromotion(from, to, chess.Pawn+promotion)
	}
	return chess.NewMove(from, to)
}

// moveIn returns the move in p's own spelling.
func (r Record) moveIn(p chess.Position) (m chess.Move, legal bool) {
	m, err := p.ParseUCI(r.Move().String())
	return m, err == nil
}

// isPlausible reports whether the move promotes nothing, or else steps onto a back rank.
func (r Record) isPlausible() bool {
	fromRank := r.Code >> 9 & 7
	toRank := r.Code >> 3 & 7
	promotion := r.Code >> 12
	reachesEnd := fromRank == 6 && toRank == 7 || fromRank == 1 && toRank == 0
	return promotion == 0 || promotion <= lastPromotion && reachesEnd
}

func decodeRecord(data [entrySize]byte) Record {
	return Record{
		Key:    binary.BigEndian.Uint64(data[:]),
		Code:   binary.BigEndian.Uint16(data[8:]),
		Weight: binary.BigEndian.Uint16(data[10:]),
		Learn:  binary.BigEndian.Uint32(data[12:]),
	}
}

func (r Record) appendTo(data []byte) []byte {
	data = binary.BigEndian.AppendUint64(data, r.Key)
	data = binary.BigEndian.AppendUint16(data, r.Code)
	data = binary.BigEndian.AppendUint16(data, r.Weight)
	return binary.BigEndian.AppendUint32(data, r.Learn)
}

// ErrEmpty reports that there is nothing to write. An empty file is not a book.
var ErrEmpty = errors.New("the book would have no moves")

// Write writes records, given in any order, as a book: by key, and the heaviest of a position first.
// Equal ones keep their order, and the slice is not changed.
func Write(w io.Writer, records []Record) error {
	if len(records) == 0 {
		return ErrEmpty
	}
	if !slices.IsSortedFunc(records, fileOrder) {
		records = slices.Clone(records)
		slices.SortStableFunc(records, fileOrder)
	}
	out := bufio.NewWriter(w)
	for _, r := range records {
		if _, err := out.Write(r.appendTo(out.AvailableBuffer())); err != nil {
			return err
		}
	}
	return out.Flush()
}

func fileOrder(a, b Record) int {
	switch {
	case a.Key != b.Key:
		return cmp.Compare(a.Key, b.Key)
	case a.Key == 0: // a text header, whose order is its meaning
		return 0
	}
	return cmp.Compare(b.Weight, a.Weight)
}
