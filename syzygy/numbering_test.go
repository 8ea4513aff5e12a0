package syzygy

import (
	"math/rand/v2"
	"testing"

	"github.com/framchess/fram/chess"
)

// Tables of six and seven pieces are too large to keep for tests, so this checks what it can without
// them: numbers stay in range, and mirror images share one.
func TestNumberingOfLargeEndings(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for _, c := range []struct {
		order                string
		leadPlace, pawnPlace int
		size                 uint64
	}{
		{"KkQRBnr", 2, noPlace, 31332 * 61 * 60 * 59 * 58},
		{"KkNNNrr", 1, noPlace, 462 * 37820 * 1711},
		{"ppPPPKk", 3, 1, 252 * 15180 * 59 * 58},
		{"PPPPPKk", 0, noPlace, (178365 + 148995 + 123410 + 101270 + 82251 + 66045) * 59 * 58},
	} {
		var pieces []chess.Piece
		var m material
		for _, letter := range c.order {
			for piece := chess.WhitePawn; piece <= chess.BlackKing; piece++ {
				if piece.Type() >= chess.Pawn && piece.Type() <= chess.King && piece.String() == string(letter) {
					pieces, m = append(pieces, piece), m+one(piece)
				}
			}
		}
		n, err := newNumbering(m, pieces, 0, c.leadPlace, c.pawnPlace)
		if err != nil || n.size != c.size {
			t.Fatalf("%s: size %d, %v; want %d", c.order, n.size, err, c.size)
		}
		for range 500 {
			p := randomPosition(random, m)
			plain, mirrored := view{position: &p}, view{position: &p, mirror: mirrorFiles}
			if materialOf(&p) != m || m.hasPawns() && plain.facePawn(pieces[0])+mirrored.facePawn(pieces[0]) != 0 {
				continue
			}
			// With leading pawns on both a2 and h2, say, each image keeps a number of its own.
			twins := m.hasPawns() && plain.mirror != mirrored.mirror
			if a, b := n.index(&plain), n.index(&mirrored); max(a, b) >= n.size || a != b && !twins {
				t.Fatalf("%v: numbers %d and %d of %d", p, a, b, n.size)
			}
		}
	}
}
