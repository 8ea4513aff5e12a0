package search

import (
	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/zobrist"
)

// isDraw counts one repetition inside the search as a draw, since it could be repeated again, but
// asks for two of a position from the game.
func (w *worker) isDraw(ply int) bool {
	f := w.at(ply)
	if f.pos.HalfmoveClock() >= 100 {
		return !f.pos.IsCheckmate()
	}
	seen := false
	for back := 4; back <= f.reach; back += 2 {
		if w.keys[keysBeforeRoot+ply-back] == f.pos.Key() {
			if back < ply || seen {
				return true
			}
			seen = true
		}
	}
	return f.pos.IsInsufficientMaterial()
}

// reversible is a cuckoo table of every piece's move between two squares, keyed by what the move
// does to a position's key: Marcel van Kervinck's way to see a repetition one ply early.
var reversible = newCuckoo()

type cuckoo struct {
	keys  [8192]uint64
	moves [8192]chess.Move
}

func cuckooSlots(key uint64) (uint64, uint64) { return key % 8192, key >> 16 % 8192 }

func newCuckoo() *cuckoo {
	c := new(cuckoo)
	for t := chess.Knight; t <= chess.King; t++ {
		for _, piece := range [2]chess.Piece{chess.NewPiece(chess.White, t), chess.NewPiece(chess.Black, t)} {
			for from := range bitboard.NoSquare {
				for to := range (piece.Attacks(from, 0) & (from.Set() - 1)).Squares() {
					c.insert(zobrist.Piece[piece][from]^zobrist.Piece[piece][to]^zobrist.Black, chess.NewMove(from, to))
				}
			}
		}
	}
	return c
}

func (c *cuckoo) insert(key uint64, m chess.Move) {
	for slot, _ := cuckooSlots(key); m != chess.NoMove; {
		c.keys[slot], key = key, c.keys[slot]
		c.moves[slot], m = m, c.moves[slot]
		first, second := cuckooSlots(key)
		slot ^= first ^ second
	}
}

// canRepeat reports whether the mover has a move back to an earlier position of the current line.
func (w *worker) canRepeat(ply int) bool {
	f := w.at(ply)
	keys := w.keys[:keysBeforeRoot+ply+1]
	now := len(keys) - 1
	theirs := keys[now] ^ keys[now-1] ^ zobrist.Black // what the opponent's moves have changed
	for back := 3; back <= min(f.reach, ply-1); back += 2 {
		theirs ^= keys[now-back+1] ^ keys[now-back] ^ zobrist.Black
		if theirs != 0 {
			continue
		}
		change := keys[now] ^ keys[now-back]
		slot, other := cuckooSlots(change)
		if reversible.keys[slot] != change {
			slot = other
			if reversible.keys[slot] != change {
				continue
			}
		}
		m := reversible.moves[slot]
		ends := m.From().Set() | m.To().Set()
		if attack.Between(m.From(), m.To())&f.pos.Occupied() == 0 && ends&f.pos.Side(f.pos.Turn()) != 0 {
			return true
		}
	}
	return false
}
