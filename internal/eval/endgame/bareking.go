package endgame

import (
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// knownWin lies above what either evaluation gives while the loser has something left, so that taking
// the last piece is always progress.
const knownWin = 6000

// BareKing scores, for the side to move, a position where one side has only its king and the other
// can force mate with pieces, or has too little to. It reports false for any other position.
func BareKing(p *chess.Position) (score int, ok bool) {
	if p.Side(chess.White).Many() && p.Side(chess.Black).Many() {
		return 0, false
	}
	return bareKing(p)
}

func bareKing(p *chess.Position) (score int, ok bool) {
	strong := chess.White
	if p.Side(chess.Black).Many() {
		strong = chess.Black
	}
	bishops := p.ByType(chess.Bishop)
	knights := p.ByType(chess.Knight)
	pawns := p.ByType(chess.Pawn)
	hunter, prey := p.King(strong), p.King(strong.Other())
	pair := bishops&bitboard.LightSquares != 0 && bishops&bitboard.DarkSquares != 0
	switch {
	case p.ByType(chess.Queen)|p.ByType(chess.Rook) != 0 || pair || knights.Count() > 2:
		score = 60 * fromCentre(prey)
	case bishops != 0 && knights != 0:
		// Mate is possible only in a corner of the bishop's colour: as far as can be from the other
		// colour's long diagonal.
		corner := prey
		if bishops&bitboard.LightSquares != 0 {
			corner = prey.FlipFile()
		}
		away := corner.File() + corner.Rank() - 7
		score = 220*max(away, -away) + 20*fromCentre(prey)
	default:
		return 0, pawns == 0
	}

	score += knownWin + 50*(7-hunter.Distance(prey))
	for t := chess.Pawn; t <= chess.Queen; t++ {
		score += 2 * t.Value() * p.ByType(t).Count()
	}
	for s := range pawns.Squares() {
		score += 40 * strong.Relative(s).Rank()
	}
	if strong != p.Turn() {
		return -score, true
	}
	return score, true
}

// fromCentre runs from 0 on the four central squares to 6 in a corner.
func fromCentre(s chess.Square) int { return max(3-s.File(), s.File()-4) + max(3-s.Rank(), s.Rank()-4) }
