package chess

import "github.com/framchess/fram/bitboard"

// Result says who won a game.
type Result uint8

// The results.
const (
	NoResult Result = iota
	WhiteWins
	BlackWins
	Draw
)

// String returns the result as PGN writes it: "*", "1-0", "0-1" or "1/2-1/2".
func (r Result) String() string { return [4]string{"*", "1-0", "0-1", "1/2-1/2"}[r&3] }

// Termination is the rule that ends a game.
type Termination uint8

// The terminations. The last two end a game only when a player claims the draw.
const (
	NotTerminated Termination = iota
	Checkmate
	Stalemate
	InsufficientMaterial
	FivefoldRepetition
	SeventyFiveMoves
	ThreefoldRepetition
	FiftyMoves
)

// String returns the rule's name, such as "threefold repetition".
func (t Termination) String() string {
	return [8]string{
		"not terminated", "checkmate", "stalemate", "insufficient material",
		"fivefold repetition", "75-move rule", "threefold repetition", "50-move rule",
	}[t&7]
}

// Outcome is how a game ended. The zero Outcome means that it goes on.
type Outcome struct {
	Result      Result
	Termination Termination
}

// Over reports whether the game has ended.
func (o Outcome) Over() bool { return o.Result != NoResult }

// String returns text such as "1-0 (checkmate)".
func (o Outcome) String() string { return o.Result.String() + " (" + o.Termination.String() + ")" }

// IsCheckmate reports whether the side to move is mated.
func (p *Position) IsCheckmate() bool { return p.InCheck() && p.CountMoves() == 0 }

// IsStalemate reports whether the side to move has no move and is not in check.
func (p *Position) IsStalemate() bool { return !p.InCheck() && p.CountMoves() == 0 }

// IsInsufficientMaterial reports whether the material alone rules out every mate: bare kings, a
// single knight, or only bishops that all stand on one colour.
func (p *Position) IsInsufficientMaterial() bool {
	if p.byType[Pawn]|p.straight() != 0 {
		return false
	}
	knights, bishops := p.byType[Knight], p.byType[Bishop]
	if knights != 0 {
		return !(knights | bishops).Many()
	}
	return bishops&bitboard.LightSquares == 0 || bishops&bitboard.DarkSquares == 0
}

// Outcome returns how the rules end the game here, with no claim and no knowledge of earlier
// positions. See [Game.Outcome] for repetition.
func (p Position) Outcome() Outcome {
	switch {
	case p.IsCheckmate():
		return Outcome{BlackWins - Result(p.turn), Checkmate}
	case p.IsInsufficientMaterial():
		return Outcome{Draw, InsufficientMaterial}
	case p.IsStalemate():
		return Outcome{Draw, Stalemate}
	case p.halfmove >= 150:
		return Outcome{Draw, SeventyFiveMoves}
	}
	return Outcome{}
}
