// Package material follows what is captured along a line of play, and says it in words.
package material

import (
	"slices"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// Worth returns a piece's textbook worth in pawns, and 0 for a king or for no piece.
func Worth(t chess.PieceType) int { return t.Value() / chess.Pawn.Value() }

// Trade is the material that has changed hands by some point of a line, as one side sees it.
type Trade struct {
	Taken, Given       []chess.PieceType
	Promoted, Conceded int // pawns promoted by this side, and by the other
	Net                int // in pawns
	Plies              int // of the line
}

func (t Trade) reversed() Trade {
	return Trade{Taken: t.Given, Given: t.Taken, Promoted: t.Conceded, Conceded: t.Promoted, Net: -t.Net, Plies: t.Plies}
}

// after returns the trade after a move of this side. Promoted holds the pieces that were pawns when the
// line began: to take one is to take a pawn.
func (t Trade) after(p *chess.Position, m chess.Move, promoted bitboard.Set) Trade {
	if victim := p.Captured(m); victim != chess.NoPieceType {
		t.Net += Worth(victim)
		if promoted.Has(m.To()) {
			victim = chess.Pawn
			t.Conceded--
		}
		t.Taken = append(slices.Clip(t.Taken), victim)
	}
	if m.Promotion() != chess.NoPieceType {
		t.Promoted++
		t.Net += Worth(m.Promotion()) - 1
	}
	t.Plies++
	return t
}

// Course is the trade at each point of a line where play is at rest. Nothing counts in the middle of
// an exchange.
type Course []Trade

// Follow returns the course of a line, as its first mover sees it.
func Follow(p chess.Position, line []chess.Move) Course {
	var course Course
	var now Trade
	var promoted bitboard.Set
	for i, m := range line {
		if i%2 == 0 {
			now = now.after(&p, m, promoted)
		} else {
			now = now.reversed().after(&p, m, promoted).reversed()
		}
		promoted &^= m.To().Set()
		if promoted.Has(m.From()) || m.Promotion() != chess.NoPieceType {
			promoted = promoted&^m.From().Set() | m.To().Set()
		}
		p.Make(m)
		if atRest(&p, line[i+1:]) {
			course = append(course, now)
		}
	}
	return course
}

func atRest(p *chess.Position, rest []chess.Move) bool {
	if len(rest) == 0 {
		_, gain := BestCapture(p)
		return gain == 0 && (!p.InCheck() || p.IsCheckmate())
	}
	if p.IsNoisy(rest[0]) {
		return false
	}
	if len(rest) == 1 || !p.InCheck() && !p.GivesCheck(rest[0]) {
		return true
	}
	// A check only interrupts an exchange, or starts a fork, if a capture follows it.
	next := *p
	next.Make(rest[0])
	return atRest(&next, rest[1:]) || p.InCheck() && !next.IsNoisy(rest[1])
}

// BestCapture returns the capture or promotion that gains most by a count of the exchange, and that
// gain in pawns. If none gains, it returns NoMove and 0.
func BestCapture(p *chess.Position) (best chess.Move, gain int) {
	var list chess.MoveList
	for _, m := range p.Generate(&list, chess.Noisy) {
		if worth := p.Exchange(m) / chess.Pawn.Value(); worth > gain {
			best, gain = m, worth
		}
	}
	return best, gain
}

// Reversed returns the course as the other side sees it.
func (c Course) Reversed() Course {
	reversed := make(Course, len(c))
	for i, t := range c {
		reversed[i] = t.reversed()
	}
	return reversed
}

// Gain returns what is won within so many plies and kept to the end of the line, or the zero Trade.
// It prefers the first rest that shows most of that: what falls later is a result of the gain, and
// would only blur its description.
func (c Course) Gain(plies int) Trade {
	var gain Trade
	for i, t := range c {
		if t.Plies > plies {
			break
		}
		kept := 4*c[i:].Least() >= 3*t.Net-1 // a piece is still won if a pawn goes back
		if t.Largest() == chess.Queen && t.Plies <= 2 {
			kept = 2*c[i:].Least() >= t.Net // whoever is given a queen may play carelessly on
		}
		greater := 3*t.Net > 5*gain.Net && (gain.Largest() <= chess.Pawn || t.Plies <= gain.Plies+2)
		if t.Net > 0 && kept && greater && c[i:].Least() > 0 {
			gain = t
		}
	}
	return gain
}

// Least returns the lowest balance at any rest, or 0 if there is none.
func (c Course) Least() int {
	if len(c) == 0 {
		return 0
	}
	return slices.MinFunc(c, func(a, b Trade) int { return a.Net - b.Net }).Net
}

// Most returns the highest balance at any rest, or 0 if there is none.
func (c Course) Most() int { return -c.Reversed().Least() }

// From returns the rests from the given ply on, or the last one if the line ends sooner.
func (c Course) From(ply int) Course {
	for len(c) > 1 && c[0].Plies < ply {
		c = c[1:]
	}
	return c
}
