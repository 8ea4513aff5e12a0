package classic

import (
	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// pawnEntry is what depends only on the pawns and kings. It fills one cache line.
type pawnEntry struct {
	pawns  [2]bitboard.Set // with kings, the whole key, so that a hit is never false
	passed bitboard.Set
	score  Pair
	danger [2]Pair
	kings  uint16
	_      [14]byte
}

func (e *Evaluator) pawnStructure(p *chess.Position) *pawnEntry {
	white, black := &e.board.sides[chess.White], &e.board.sides[chess.Black]
	kings := uint16(white.king)<<8 | uint16(black.king)
	entry := &e.pawns[(p.PawnKey()^uint32(kings)*0x9e3779b1>>16)%uint32(len(e.pawns))]
	if entry.pawns[0] != white.pawns || entry.pawns[1] != black.pawns || entry.kings != kings {
		*entry = e.board.scorePawns()
		entry.kings = kings
	}
	return entry
}

func (b *board[M]) scorePawns() (entry pawnEntry) {
	white, black := &b.sides[chess.White], &b.sides[chess.Black]
	entry.pawns = [2]bitboard.Set{white.pawns, black.pawns}
	entry.score = white.structure(black) - black.structure(white)
	entry.passed = white.passed | black.passed
	whiteShelter, toWhite := white.shelter(black)
	blackShelter, toBlack := black.shelter(white)
	entry.score += whiteShelter - blackShelter
	entry.danger = [2]Pair{toBlack, toWhite}
	return entry
}

// structure scores the pawns and the king's square, and finds the passed pawns. It works on the board
// as the side sees it.
func (us *side[M]) structure(them *side[M]) Pair {
	own, enemy := us.view(us.pawns), us.view(them.pawns)
	king, enemyKing := (us.king^us.flip)&63, (them.king^us.flip)&63
	squares, mirror := us.squareTable(them)
	sum := us.once(&squares[chess.King-chess.Pawn][(king^mirror)&63])
	sum += us.once(&w.KingToOwnPawn[nearest(king, own)])
	sum += us.once(&w.KingToWeakPawn[nearest(king, enemy&^attack.BlackPawns(enemy))])
	byKing := &w.PawnByOwnKing[halfSquare(king)]
	byEnemyKing := &w.PawnByEnemyKing[halfSquare(enemyKing)]
	var passed bitboard.Set
	for b := own; b != 0; b = b.Rest() {
		s, pawn := b.First()&63, b&-b
		rank := s.Rank() & 7
		file := edge(s)
		ahead := above(s)
		inward := bitboard.FileOf(s + 1 - 2*(s>>2&1))
		neighbours := own & beside(bitboard.FileOf(s))
		helpers := neighbours &^ beside(ahead)
		support := own & attack.BlackPawns(pawn)
		stoppers := enemy & (ahead | beside(ahead))
		opposed, isolated := one(enemy&ahead != 0), one(neighbours == 0)
		backward := neighbours != 0 && helpers == 0 && enemy&(pawn.North()|beside(pawn<<16)) != 0

		sum += us.once(&squares[0][(s^mirror)&63])
		sum += us.once(&w.PawnNearOwnKing[offset[king][s]]) + us.once(&byKing[(s^mirror)-8])
		sum += us.once(&w.PawnNearEnemyKing[offset[enemyKing][s]]) + us.once(&byEnemyKing[(s^mirrorOf(enemyKing))-8])
		sum += us.once(&w.Neighbour[file][rank][rankOf((own & inward).First())])
		sum += us.once(&w.Opponent[file][rank][rankOf((enemy & inward).Last())])
		sum += us.once(&w.Facing[file][rank][rankOf((enemy & ahead).First())])
		sum += us.times(&w.Isolated[opposed][file], isolated)
		sum += us.times(&w.Doubled[isolated][file], one(own&ahead != 0))
		sum += us.times(&w.Backward[opposed][rank], one(backward))
		sum += us.times(&w.Phalanx[file][rank], one(own&beside(pawn) != 0))
		sum += us.times(&w.Supported[opposed][file][rank], support.Count())

		switch {
		case own&ahead != 0:
		case stoppers == 0:
			passed |= pawn
			stop := (s + 8) & 63
			sum += us.once(&w.Passed[file][rank])
			sum += us.times(&w.PassedConnected[rank], one(support|own&beside(pawn) != 0))
			sum += us.once(&w.PassedOwnKing[rank][distance[king][stop]&7])
			sum += us.once(&w.PassedEnemyKing[rank][distance[enemyKing][stop]&7])
		case opposed == 0:
			sum += us.times(&w.Candidate[one(support != 0)][rank], one(helpers.Count() >= stoppers.Count()))
		case stoppers == pawn.North() && rank >= 4:
			// A supporter steps up and attacks the blocker, which must take it or be taken.
			sum += us.times(&w.Hidden[rank], one(support.North()&^(own|enemy) != 0))
		}
	}
	us.passed = us.view(passed)
	return sum
}

// shelter scores the pawns on the three files around the king, and returns too what they add to the
// danger that the enemy poses.
func (us *side[M]) shelter(them *side[M]) (sum, danger Pair) {
	king := us.king ^ us.flip
	notBehind := bitboard.Full << (king & 56)
	own, enemy := us.view(us.pawns)&notBehind, us.view(them.pawns)&notBehind
	danger = them.once(&w.DangerKing[halfSquare(king)])
	middle := bitboard.Square(clamp(king.File(), 1, 6))
	for s := middle - 1; s <= middle+1; s++ {
		shield := rankOf((own & bitboard.FileOf(s)).First())
		storm := rankOf((enemy & bitboard.FileOf(s)).First())
		ownFile, blocked := one(s == king&7), one(shield != 0 && storm == shield+1)
		sum += us.once(&w.Shelter[ownFile][edge(s)][shield]) - them.once(&w.Storm[blocked][edge(s)][storm])
		danger += them.once(&w.DangerShelter[ownFile][edge(s)][shield]) + them.once(&w.DangerStorm[blocked][edge(s)][storm])
	}
	return sum, danger
}

// The states of a passed pawn's path.
const (
	blockedByOwn = iota
	blockedByEnemy
	stopLost      // the enemy attacks the next square more often than it is defended
	stopContested // the enemy attacks it, but not more often
	stopFree
	pathHeld // the enemy outnumbers the defenders nowhere on the way
	pathFree
	paths
)

// passers scores what the pieces mean to the passed pawns.
func (us *side[M]) passers(them *side[M], p *chess.Position) (sum Pair) {
	occupied := p.Occupied()
	for b := us.passed; b != 0; b = b.Rest() {
		s, stop := b.First(), us.forward(b&-b)
		rank, ahead := us.rank(s), us.view(above(s^us.flip))
		attacked := them.attacks
		lost := them.outnumbered
		escorted := us.attacks
		if heavy := (p.ByType(chess.Rook) | p.ByType(chess.Queen)) & bitboard.FileOf(s) &^ ahead; heavy != 0 {
			// A rook or queen behind the pawn bears on each square as the pawn steps onto it.
			behind := heavy & attack.Rook(s, occupied)
			rook := behind & p.ByType(chess.Rook)
			sum += us.times(&w.RookBehindPasser[0], one(rook&us.men != 0))
			sum -= them.times(&w.RookBehindPasser[1], one(rook&them.men != 0))
			if behind&us.men != 0 {
				escorted, lost = bitboard.Full, lost&them.twice
			} else if behind != 0 {
				attacked, lost = bitboard.Full, ^us.outnumbered
			}
		}
		path := stopContested
		switch {
		case stop&us.men != 0:
			path = blockedByOwn
		case stop&them.men != 0:
			path = blockedByEnemy
		case stop&lost != 0:
			path = stopLost
		case ahead&(attacked|them.men) == 0:
			path = pathFree
		case ahead&(lost|them.men) == 0:
			path = pathHeld
		case stop&attacked == 0:
			path = stopFree
		}
		sum += us.once(&w.PassedPath[us.mover][path][rank]) + us.times(&w.PassedEscorted[rank], one(stop&escorted != 0))
		sum += us.once(&w.PassedAgainst[them.material.only][rank])
		if them.material.pieces == 0 {
			sum += us.race(them, s, ahead)
		}
	}
	return sum
}

// race scores a passed pawn that only the enemy king can stop.
func (us *side[M]) race(them *side[M], s bitboard.Square, ahead bitboard.Set) Pair {
	rank, queening := us.rank(s), (s|56)^us.flip
	moves := min(7-rank, 5) + (ahead & us.men).Count()
	if int(distance[them.king&63][queening&63])-them.mover > moves || ahead&^us.by[chess.King] == 0 {
		return us.once(&w.Unstoppable[rank])
	}
	keys := (s ^ us.flip).Set() << 16
	if rank >= 4 {
		keys |= (s ^ us.flip).Set() << 8
	}
	return us.times(&w.KeySquare, one(edge(s) > 0 && (keys|beside(keys)).Has(us.king^us.flip)))
}
