package classic

import "github.com/framchess/fram/chess"

// material sums up a side's pieces.
type material struct {
	pieces uint8           // how many
	worth  uint8           // 3 for a minor piece, 5 for a rook and 9 for a queen
	only   chess.PieceType // the type of them all, Pawn if they differ, or NoPieceType for none
}

// materialEntry is what depends only on how many men of each type there are.
type materialEntry struct {
	key   uint64 // the counts themselves, so that a hit is never false
	score Pair
	sides [2]material
	phase uint8
}

// materialKey packs six bits for each count, Black's above White's, and is never 0.
func materialKey(p *chess.Position) uint64 {
	count := func(c chess.Color, t chess.PieceType) uint64 { return uint64(p.Pieces(c, t).Count()) }
	key := uint64(1)
	for t := chess.Queen; t >= chess.Pawn; t-- {
		key = key<<12 | count(chess.Black, t)<<6 | count(chess.White, t)
	}
	return key
}

func (e *Evaluator) material(p *chess.Position) *materialEntry {
	key := materialKey(p)
	entry := &e.materials[key*0x9e3779b97f4a7c15>>40%uint64(len(e.materials))]
	if entry.key != key {
		*entry = e.board.scoreMaterial(key)
	}
	return entry
}

func (b *board[M]) scoreMaterial(key uint64) materialEntry {
	entry := materialEntry{key: key}
	var counts [2][5]int
	phase := 0
	for c := range counts {
		m, worth := &entry.sides[c], 0
		for i := range counts[c] {
			n, t := int(key>>(12*i+6*c)&63), chess.Pawn+chess.PieceType(i)
			counts[c][i] = n
			if n == 0 || t == chess.Pawn {
				continue
			}
			phase += n * [5]int{0, 1, 1, 2, 4}[i]
			worth += n * t.Value() / 100
			m.only = t
			if m.pieces > 0 {
				m.only = chess.Pawn
			}
			m.pieces += uint8(n)
		}
		m.worth = uint8(min(worth, 255))
	}
	entry.phase = uint8(min(phase, MaxPhase))
	entry.score = b.sides[0].menWorth(&counts[0], &counts[1]) - b.sides[1].menWorth(&counts[1], &counts[0])
	return entry
}

func (us *side[M]) menWorth(own, enemy *[5]int) Pair {
	// Counts are taken from the usual ones, so that the imbalance does not stand in for material, and
	// stop at a full set, beyond which there are no games to learn from.
	full, usual := [5]int{8, 2, 2, 2, 1}, [5]int{5, 1, 1, 1, 0}
	sum := us.once(&w.PawnCount[min(own[0], 8)][min(enemy[0], 8)])
	queens := clamp(own[4]-enemy[4], -1, 1)
	rooks := clamp(own[3]-enemy[3], -2, 2)
	minors := clamp(own[1]+own[2]-enemy[1]-enemy[2], -3, 3)
	sum += us.once(&w.Exchange[queens+1][rooks+2][minors+3])
	for i, n := range own {
		sum += us.times(&w.Material[i], n)
		n = min(n, full[i])
		for j := range i {
			sum += us.times(&w.WithOwn[i][j], n*(min(own[j], full[j])-usual[j]))
			sum += us.times(&w.WithEnemy[i][j], n*(min(enemy[j], full[j])-usual[j]))
		}
		sum += us.times(&w.WithOwn[i][i], one(i > 0 && own[i] > 1))
	}
	return sum
}

// placement scores where the pieces stand, and the turn. The pawns and the king are in the pawn cache.
func (us *side[M]) placement(them *side[M], p *chess.Position) Pair {
	sum := us.times(&w.Tempo, us.mover)
	squares, mirror := us.squareTable(them)
	own, enemy := &offset[(us.king^us.flip)&63], &offset[(them.king^us.flip)&63]
	for b := us.men &^ us.pawns &^ us.king.Set(); b != 0; b = b.Rest() {
		t, s := (p.PieceAt(b.First()).Type()-chess.Knight)&3, (b.First()^us.flip)&63
		sum += us.once(&w.NearOwnKing[t][own[s]]) + us.once(&w.NearEnemyKing[t][enemy[s]])
		sum += us.once(&squares[t+1][(s^mirror)&63])
	}
	return sum
}

// squareTable returns the piece-square tables that suit the kings, and what mirrors a square for them.
func (us *side[M]) squareTable(them *side[M]) (*[6][64]Pair, chess.Square) {
	return &w.Square[(us.king^them.king)>>2&1], mirrorOf(us.king)
}
