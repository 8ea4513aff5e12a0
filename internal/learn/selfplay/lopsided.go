package selfplay

import (
	"math/rand/v2"
	"strings"

	"github.com/framchess/fram/chess"
)

// lopsidedStart returns the standard position, less some men. The sides lose men of different types
// that are worth about the same, such as a queen against two rooks or a knight against two pawns.
func lopsidedStart(random *rand.Rand) chess.Position {
	const maxLost, maxLead = 4, 3
	for {
		board := startBoard()
		white := removeMen(random, &board, chess.White, random.IntN(maxLost+1))
		black := removeMen(random, &board, chess.Black, random.IntN(maxLost+1))
		if white == black || pawnsApart(white, black) > maxLead {
			continue
		}
		p, err := chess.NewPosition(board, chess.White)
		if err != nil {
			continue
		}
		placement, _, _ := strings.Cut(p.FEN(), " ")
		p, err = chess.ParseFEN(placement + " w " + castlingRights(&board) + " - 0 1")
		if err == nil {
			return p
		}
	}
}

func startBoard() (board [64]chess.Piece) {
	for square, piece := range chess.Start().All() {
		board[square] = piece
	}
	return board
}

func castlingRights(board *[64]chess.Piece) string {
	rights := ""
	for i, corner := range [4]int{7, 0, 63, 56} {
		if board[corner] != chess.NoPiece {
			rights += "KQkq"[i : i+1]
		}
	}
	if rights == "" {
		return "-"
	}
	return rights
}

// army counts one side's men by type, without the king.
type army [chess.King]int

// pawnsApart returns the difference in value, in pawns.
func pawnsApart(a, b army) int {
	lead := 0
	for piece := chess.Pawn; piece < chess.King; piece++ {
		lead += (a[piece] - b[piece]) * piece.Value()
	}
	return max(lead, -lead) / chess.Pawn.Value()
}

// removeMen takes count of a side's men off the board at random, and returns them.
func removeMen(random *rand.Rand, board *[64]chess.Piece, side chess.Color, count int) (lost army) {
	for count > 0 {
		square := random.IntN(64)
		piece := board[square]
		if piece == chess.NoPiece || piece.Color() != side || piece.Type() == chess.King {
			continue
		}
		// Ordinary games have plenty of missing pawns.
		if piece.Type() == chess.Pawn && random.IntN(2) == 0 {
			continue
		}
		board[square] = chess.NoPiece
		lost[piece.Type()]++
		count--
	}
	return lost
}
