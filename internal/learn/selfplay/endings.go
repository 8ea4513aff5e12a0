package selfplay

import (
	"math/rand/v2"

	"github.com/framchess/fram/chess"
)

// randomEnding returns a quiet position in which each side has up to three pieces and six pawns. Most
// games are adjudicated before they reach one, and then seldom with unlike pieces.
func randomEnding(random *rand.Rand) chess.Position {
	white, black := endingArmies(random)
	for {
		var board [64]chess.Piece
		placePawns(random, &board, white[chess.Pawn], black[chess.Pawn])
		placePieces(random, &board, chess.White, white)
		placePieces(random, &board, chess.Black, black)
		p, err := chess.NewPosition(board, chess.Color(random.IntN(2)))
		if err == nil && isQuiet(&p) && playable(&p) == nil {
			return p
		}
	}
}

func endingArmies(random *rand.Rand) (white, black army) {
	const maxLead = 3
	for {
		pawns := random.IntN(6)
		white = endingArmy(random, pawns)
		black = endingArmy(random, pawns)
		if random.IntN(3) == 0 { // like pieces, as exchanges leave them
			copy(black[chess.Knight:], white[chess.Knight:])
		}
		// Without pawns or a queen, about equal armies draw.
		lively := white[chess.Pawn]+black[chess.Pawn]+white[chess.Queen]+black[chess.Queen] > 0
		if lively && pawnsApart(white, black) <= maxLead {
			return white, black
		}
	}
}

// endingArmy has about that many pawns.
func endingArmy(random *rand.Rand, pawns int) (a army) {
	a[chess.Pawn] = max(pawns+random.IntN(3)-1, 0)
	stock := [...]chess.PieceType{chess.Knight, chess.Knight, chess.Bishop, chess.Bishop, chess.Rook, chess.Rook, chess.Queen}
	count := [...]int{0, 1, 1, 1, 2, 2, 2, 3}[random.IntN(8)]
	for _, i := range random.Perm(len(stock))[:count] {
		a[stock[i]]++
	}
	return a
}

// placePawns puts most pawns near home and opposite one another, as play does. Scattered evenly, they
// would nearly all be passed.
func placePawns(random *rand.Rand, board *[64]chess.Piece, white, black int) {
	files := random.Perm(8)
	for side, count := range [2]int{white, black} {
		for placed := 0; placed < count; {
			file := files[placed]
			if random.IntN(4) == 0 {
				file = random.IntN(8)
			}
			rank := [...]int{1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5}[random.IntN(12)]
			square := chess.Color(side).Relative(chess.Square(8*rank + file))
			if board[square] == chess.NoPiece {
				board[square] = chess.NewPiece(chess.Color(side), chess.Pawn)
				placed++
			}
		}
	}
}

// placePieces adds the king too. Both lean towards their own side of the board.
func placePieces(random *rand.Rand, board *[64]chess.Piece, side chess.Color, a army) {
	place := func(piece chess.PieceType, fits func(chess.Square) bool) {
		for {
			rank := min(random.IntN(8), random.IntN(8))
			square := side.Relative(chess.Square(8*rank + random.IntN(8)))
			if board[square] == chess.NoPiece && fits(square) {
				board[square] = chess.NewPiece(side, piece)
				return
			}
		}
	}
	anywhere := func(chess.Square) bool { return true }
	place(chess.King, anywhere)
	for _, piece := range [...]chess.PieceType{chess.Knight, chess.Rook, chess.Queen} {
		for range a[piece] {
			place(piece, anywhere)
		}
	}
	// Two bishops stand on different colours.
	shade := random.IntN(2)
	for i := range a[chess.Bishop] {
		place(chess.Bishop, func(s chess.Square) bool { return (s.File()+s.Rank()+shade+i)%2 == 0 })
	}
}

// isQuiet reports whether the mover is out of check, and no capture wins or swaps anything.
func isQuiet(p *chess.Position) bool {
	for m := range p.Moves() {
		if p.IsNoisy(m) && p.ExchangeAtLeast(m, 0) {
			return false
		}
	}
	return !p.InCheck()
}
