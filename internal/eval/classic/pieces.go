package classic

import (
	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// pieces scores the knights, bishops, rooks and queens one by one, and records their attacks.
func (us *side[M]) pieces(them *side[M], p *chess.Position) Pair {
	occupied := p.Occupied()
	blocked := us.pawns & them.forward(occupied)
	area := ^(them.by[chess.Pawn] | blocked | us.pawns&us.view(bitboard.Rank2) | us.king.Set())
	// No enemy pawn can ever attack an outpost.
	outposts := us.view(outpostRanks) &^ them.view(fillUp(them.view(them.by[chess.Pawn])))
	queens := p.Pieces(us.color, chess.Queen)
	us.twice = 0
	us.attackers = 0
	us.reached = 0

	sum := us.once(&w.Castling[min((p.CastlingRooks()&us.men).Count(), 2)])
	var all bitboard.Set
	for b := p.Pieces(us.color, chess.Knight); b != 0; b = b.Rest() {
		direct := attack.Knight(b.First())
		all |= direct
		sum += us.record(them, chess.Knight, b.First(), direct, direct, area)
		sum += us.minor(0, b&-b, direct, outposts, them.pawns)
	}
	us.by[chess.Knight], all = all, 0

	bishops := p.Pieces(us.color, chess.Bishop)
	sum += us.times(&w.BishopPair, one(bishops&bitboard.LightSquares != 0)&one(bishops&bitboard.DarkSquares != 0))
	for b := bishops; b != 0; b = b.Rest() {
		s := b.First()
		direct := attack.Bishop(s, occupied)
		through := direct
		if direct&queens != 0 {
			through = attack.Bishop(s, occupied^queens)
		}
		all |= direct
		sum += us.record(them, chess.Bishop, s, direct, through, area)
		sum += us.minor(1, b&-b, direct, outposts, them.pawns) + us.bishop(them, s, blocked)
	}
	us.by[chess.Bishop], all = all, 0

	rooks := p.Pieces(us.color, chess.Rook)
	for b := rooks; b != 0; b = b.Rest() {
		s := b.First()
		direct, through := attack.Rook(s, occupied), attack.Rook(s, occupied^queens^rooks)
		all |= direct
		sum += us.record(them, chess.Rook, s, direct, through, area)
		sum += us.rook(them, s, blocked)
	}
	sum += us.times(&w.RooksConnected, one(all&rooks != 0))
	us.by[chess.Rook], all = all, 0

	for b := queens; b != 0; b = b.Rest() {
		direct := attack.Bishop(b.First(), occupied) | attack.Rook(b.First(), occupied)
		all |= direct
		sum += us.record(them, chess.Queen, b.First(), direct, direct, area)
		// The queen backs up a rook or bishop that stands in front of her.
		us.twice |= attack.Rook(b.First(), occupied^rooks)&^direct | attack.Bishop(b.First(), occupied^bishops)&^direct
	}
	us.by[chess.Queen] = all
	return sum
}

// record notes a piece's attacks and scores its mobility. Those called through go on past friends
// that move along the same line.
func (us *side[M]) record(them *side[M], t chess.PieceType, s bitboard.Square, direct, through, area bitboard.Set) Pair {
	piece := (t - chess.Knight) & 3
	us.counts.Add(direct)
	us.twice |= through &^ direct
	hits := (through & them.zone).Count()
	us.attackers += one(hits > 0)
	us.danger += us.times(&w.DangerAttacker[piece], one(hits > 0)) + us.times(&w.DangerZoneHits[piece], hits)
	us.reaches[us.reached&63] = reach{direct, t}
	us.reached++
	through &= area
	return us.once(&w.Mobility[piece][through.Count()]) + us.times(&w.Advance[piece], (through&^us.half).Count())
}

func (us *side[M]) minor(piece int, at, reach, outposts, enemyPawns bitboard.Set) Pair {
	supported := us.by[chess.Pawn]
	return us.times(&w.Outpost[piece][one(at&supported != 0)], one(at&outposts != 0)) +
		us.times(&w.OutpostInReach[piece], one(at&outposts == 0)&one(reach&outposts&supported&^us.men != 0)) +
		us.times(&w.MinorBehindPawn[piece], one(us.forward(at)&(us.pawns|enemyPawns) != 0))
}

func (us *side[M]) bishop(them *side[M], s bitboard.Square, blocked bitboard.Set) Pair {
	colour := colourOf(s)
	pawns := (us.pawns & colour).Count()
	return us.times(&w.BishopPawns[one(us.by[chess.Pawn].Has(s))], pawns) +
		us.times(&w.BishopFixedPawns, (blocked&colour).Count()) +
		us.times(&w.BishopCentrePawns, pawns*(blocked&centreFiles).Count()) +
		us.times(&w.BishopEnemyPawns, (them.pawns&colour).Count()) +
		us.times(&w.LongDiagonal, one((attack.Bishop(s, us.pawns|them.pawns)&centre).Many()))
}

func (us *side[M]) rook(them *side[M], s bitboard.Square, blocked bitboard.Set) Pair {
	file := bitboard.FileOf(s)
	own, enemy := one(us.pawns&file != 0), one(them.pawns&file != 0)
	seventh := us.rank(s) == 6 && (us.rank(them.king) == 7 || them.pawns&bitboard.RankOf(s) != 0)
	return us.times(&w.RookOpenFile[edge(s)], 1&^own&^enemy) +
		us.times(&w.RookHalfOpenFile[edge(s)], enemy&^own) +
		us.times(&w.RookBlockedFile, one(blocked&file != 0)) +
		us.times(&w.RookSeventh, one(seventh))
}

// safeMoves scores each piece by the moves that do not lose it, which finds trapped pieces.
func (us *side[M]) safeMoves(them *side[M]) (sum Pair) {
	// A piece does not defend the square that it moves to.
	minor := us.men | them.by[chess.Pawn] | them.attacks&^us.twice
	rook := minor | them.by[chess.Knight] | them.by[chess.Bishop]
	unsafe := [4]bitboard.Set{minor, minor, rook, rook | them.by[chess.Rook]}
	for _, r := range us.reaches[:us.reached] {
		piece := (r.piece - chess.Knight) & 3
		sum += us.once(&w.SafeMoves[piece][min((r.squares&^unsafe[piece]).Count(), 7)])
	}
	return sum
}
