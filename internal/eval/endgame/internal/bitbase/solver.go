package bitbase

import (
	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// Solver finds how many plies White needs to end a phase and win: by mate, or by a capture or a pawn's
// move of either side. It works backward from those ends, a ply at a time.
type Solver struct {
	Phase
	numbering
	results Results

	unseen bitboard.Set // the white king's squares that are still to be seeded
	ply    int
	grown  bool // White has wins that Black's positions have not been checked against

	// With White to move, by number:
	open []bitboard.Set // legal, and not known to be won

	// With Black to move:
	lost         []bitboard.Set // by number
	plies        [][64]uint8    // by number and black king, for the lost
	doubtful     []group        // no exit saves Black, but a quiet move may
	latest, next []group        // lost in ply plies, and in one more
}

// group is the positions of a placing with the black king on any of some squares.
type group struct {
	Placing
	kings bitboard.Set
}

// NewSolver returns a solver that has done no work yet. results must know what the phase can turn into.
func NewSolver(phase Phase, results Results) *Solver {
	s := &Solver{Phase: phase, results: results}
	s.set(phase)
	s.unseen = s.kings
	s.grown = true
	s.open = make([]bitboard.Set, s.size)
	s.lost = make([]bitboard.Set, s.size)
	s.plies = make([][64]uint8, s.size)
	s.doubtful = make([]group, 0, s.size)
	s.latest = make([]group, 0, s.size)
	s.next = make([]group, 0, s.size)
	return s
}

// IsDone reports whether the phase is solved, as Wins and Plies require.
func (s *Solver) IsDone() bool { return s.unseen == 0 && !s.grown && len(s.latest) == 0 }

// Step does a few milliseconds of the work.
func (s *Solver) Step() {
	if s.unseen != 0 {
		s.seedKing(s.unseen.First())
		s.unseen = s.unseen.Rest()
		return
	}
	// The seeds hold White's wins in one ply, and Black's losses in none and in one.
	if s.ply > 0 && s.grown {
		s.findLosses()
	}
	s.grown = s.ply == 0 || len(s.latest) > 0
	for _, g := range s.latest {
		s.record(g)
		s.takeBack(g)
	}
	s.latest, s.next = s.next, s.latest[:0]
	s.ply++
}

// Wins returns the black king's squares for which White wins.
func (s *Solver) Wins(turn chess.Color, p Placing) bitboard.Set {
	symmetry := s.toNumbered(p.King)
	p = s.Image(symmetry, p)
	if turn == chess.Black {
		return symmetry.Undo(s.lost[s.number(p)])
	}
	return symmetry.Undo(s.Legal(chess.White, p) &^ s.open[s.number(p)])
}

// Plies returns how long Black, who is to move, can put off the end of the phase, if White wins.
func (s *Solver) Plies(p Placing, blackKing chess.Square) (plies int, lost bool) {
	symmetry := s.toNumbered(p.King)
	number := s.number(s.Image(symmetry, p))
	blackKing = symmetry.square(blackKing)
	return int(s.plies[number][blackKing]), s.lost[number].Has(blackKing)
}

func (s *Solver) seedKing(king chess.Square) {
	for own := range s.owns.Squares() {
		for other := range s.others.Squares() {
			if p := (Placing{king, own, other}); s.IsPossible(p) {
				s.seed(p)
			}
		}
	}
}

// seed settles the positions of a placing that a mate, a stalemate or an exit decides.
func (s *Solver) seed(p Placing) {
	steps := s.Legal(chess.White, p)
	s.open[s.number(p)] = steps &^ s.results.whiteExits(s.Ending, p)

	exits, saved := s.results.blackExits(s.Ending, p)
	doubtful := s.Legal(chess.Black, p) &^ saved
	stuck := doubtful &^ around(steps)
	for b := s.blackQuiets(p); b != 0 && stuck != 0; b = b.Rest() {
		next := Placing{p.King, p.Own, b.First()}
		stuck &^= s.Legal(chess.White, next) &^ attack.Between(p.Other, next.Other)
	}
	s.latest = appendGroup(s.latest, p, stuck&^exits&s.whiteAttacks(p))
	s.next = appendGroup(s.next, p, stuck&exits)
	s.doubtful = appendGroup(s.doubtful, p, doubtful&^stuck)
}

func appendGroup(groups []group, p Placing, kings bitboard.Set) []group {
	if kings == 0 {
		return groups
	}
	return append(groups, group{p, kings})
}

// findLosses moves the positions in which every move now loses from doubtful to next.
func (s *Solver) findLosses() {
	left := s.doubtful[:0]
	for _, g := range s.doubtful {
		lost := g.kings &^ around(s.open[s.number(g.Placing)])
		if lost != 0 {
			lost = s.despiteQuiets(g.Placing, lost)
		}
		s.next = appendGroup(s.next, g.Placing, lost)
		left = appendGroup(left, g.Placing, g.kings&^lost)
	}
	s.doubtful = left
}

// despiteQuiets returns those of the black king's squares for which no quiet move of its piece helps.
func (s *Solver) despiteQuiets(p Placing, kings bitboard.Set) bitboard.Set {
	open := s.open[s.byKing[p.King&63]+s.byOwn[p.Own&63]:]
	for b := s.blackQuiets(p); b != 0 && kings != 0; b = b.Rest() {
		kings &^= open[b.First()] &^ attack.Between(p.Other, b.First())
	}
	return kings
}

func (s *Solver) record(g group) {
	number := s.number(g.Placing)
	s.lost[number] |= g.kings
	plies := &s.plies[number]
	for king := range g.kings.Squares() {
		plies[king&63] = uint8(s.ply)
	}
}

// takeBack marks as won the positions from which a quiet move leads to a lost group. No illegal position
// is open, so a move needs no other check than that the black king is not in its way.
func (s *Solver) takeBack(g group) {
	for _, step := range s.steps[g.King&63] {
		image := s.Image(step.symmetry, g.Placing)
		kings := step.symmetry.set(g.kings)
		open := s.open[s.byOwn[image.Own&63]+s.byOther[image.Other&63]:]
		for b := step.targets; b != 0; b = b.Rest() {
			open[s.byKing[b.First()&63]] &^= kings
		}
	}
	if s.Own != chess.Pawn {
		for from := range s.ownAttacks(g.Placing).Squares() {
			s.open[s.number(Placing{g.King, from, g.Other})] &^= g.kings &^ attack.Between(g.Own, from)
		}
	}
	for from := range s.allyAttacks(g.Placing).Squares() {
		s.open[s.number(Placing{g.King, g.Own, from})] &^= g.kings &^ attack.Between(g.Other, from)
	}
}
