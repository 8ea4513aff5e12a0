package nnue

import (
	"slices"

	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// An attack says that a kind of piece bears on a target: a piece of either colour, or an empty square
// beside the other side's king. Its row is
//
//	((attacker's type - 1) × 6 + target's type) × 256 + 128 if the attacker is the opponent's
//	+ 64 if the target is + the target's square as seen
//
// An empty square has type 0, and the colour of that king. The attacker's square is left out, so all the
// pieces of a kind are handled as one set, and few games suffice to learn the rows.
//
// Two sorts of pair carry no news and are left out: a king as the target, since a position in check is
// never evaluated, and a pawn on a pawn, which is a pawn pair.
func attackFamily() family {
	return family{
		bit:     Attacks,
		name:    "attacks",
		rows:    attackRows,
		factors: attackRows / 64,
		factor:  func(row int) int { return row / 64 }, // the same attacker and target, on any square
		define:  defineAttacks,
	}
}

const attackRows = 6 * 6 * 256

func defineAttacks(p *chess.Position, v View) []int {
	var rows []int
	for from, attacker := range p.All() {
		them := attacker.Color().Other()
		for to := range reach(attacker, from, p.Occupied()).Squares() {
			target := p.PieceAt(to)
			color := target.Color()
			switch {
			case target == chess.NoPiece && attack.King(p.King(them)).Has(to):
				color = them
			case target == chess.NoPiece, target.Type() == chess.King:
				continue
			case target.Type() == chess.Pawn && attacker.Type() == chess.Pawn:
				continue
			}
			types := int(attacker.Type()-1)*6 + int(target.Type())
			attackerSeen := (manOf(attacker.Color(), 0) ^ v.flip()) / blackBit
			rows = append(rows, types*256+attackerSeen*128+(manOf(color, to)^v.flip()))
		}
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

func reach(piece chess.Piece, from chess.Square, occupied bitboard.Set) bitboard.Set {
	switch piece.Type() {
	case chess.Knight:
		return attack.Knight(from)
	case chess.Bishop:
		return attack.Bishop(from, occupied)
	case chess.Rook:
		return attack.Rook(from, occupied)
	case chess.Queen:
		return attack.Queen(from, occupied)
	case chess.King:
		return attack.King(from)
	}
	if piece.Color() == chess.White {
		return attack.WhitePawns(from.Set())
	}
	return attack.BlackPawns(from.Set())
}

// targets holds the targets of each kind of piece, at (type - 1) × 2 + colour.
type targets [12]bitboard.Set

// findTargetsPortable fills s.targets from s.board.
func findTargetsPortable(s *sight) {
	b := &s.board
	occupied := b.occupied()
	for color, ours := range [2]bitboard.Set{^b.black(), b.black()} {
		wanted := occupied&^b.kings() | attack.King((b.kings()&^ours).First())&^occupied
		pawns := attack.WhitePawns(b.pawns() & ours)
		if color == int(chess.Black) {
			pawns = attack.BlackPawns(b.pawns() & ours)
		}
		var knights, bishops, rooks, queens bitboard.Set
		for rest := b.knights() & ours; rest != 0; rest = rest.Rest() {
			knights |= attack.Knight(rest.First())
		}
		for rest := b.bishops() & ours; rest != 0; rest = rest.Rest() {
			bishops |= attack.Bishop(rest.First(), occupied)
		}
		for rest := b.rooks() & ours; rest != 0; rest = rest.Rest() {
			rooks |= attack.Rook(rest.First(), occupied)
		}
		for rest := b.queens() & ours; rest != 0; rest = rest.Rest() {
			queens |= attack.Queen(rest.First(), occupied)
		}
		s.targets[color] = pawns & wanted &^ b.pawns()
		s.targets[2+color] = knights & wanted
		s.targets[4+color] = bishops & wanted
		s.targets[6+color] = rooks & wanted
		s.targets[8+color] = queens & wanted
		s.targets[10+color] = attack.King((b.kings() & ours).First()) & wanted
	}
}

// attackFlips extends a lens's flips to the attacker's colour.
func attackFlips(l lens) RowPair { return l.flips | l.flips&(blackBit*bothHalves)<<1 }

// attackBases holds White's unmirrored row for each kind of attacker and each chess.Piece on a1.
var attackBases = func() (bases [len(targets{})][16]uint16) {
	for kind := range bases {
		attackerType, color := kind/2, kind%2
		for target := range bases[kind] {
			targetType, targetColor := target&7, target>>3
			if targetType == 0 {
				targetColor = 1 - color
			}
			bases[kind][target] = uint16((attackerType*6+targetType)*256 + color*128 + targetColor*blackBit)
		}
	}
	return bases
}()

// listAttacksPortable appends the attacks that have come and those that have gone.
func listAttacksPortable(c *changes, then, now *sight, changed bitboard.Set, flips, firstRow RowPair) {
	listNewAttacks(&c.addedRelations, now, then, changed, flips, firstRow)
	listNewAttacks(&c.removedRelations, then, now, changed, flips, firstRow)
}

// listNewAttacks appends the attacks that s has and other lacks. An attack on a square whose contents
// have changed is a new one.
func listNewAttacks(list *relationList, s, other *sight, changed bitboard.Set, flips, firstRow RowPair) {
	for kind, set := range &s.targets {
		for rest := set &^ (other.targets[kind] &^ changed); rest != 0; rest = rest.Rest() {
			square := first(rest)
			input := RowPair(attackBases[kind][s.board.pieceAt(square)&15]) + RowPair(square)
			list.add((input*bothHalves ^ flips) + firstRow)
		}
	}
}
