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

// Win returns the result in which c wins.
func Win(c Color) Result { return WhiteWins + Result(c&1) }

// Winner returns the side that won, if one did.
func (r Result) Winner() (Color, bool) {
	if r == BlackWins {
		return Black, true
	}
	return White, r == WhiteWins
}

// Score returns c's points: 1 for a win, 0.5 for a draw, and otherwise 0.
func (r Result) Score(c Color) float64 {
	switch r {
	case Win(c):
		return 1
	case Draw:
		return 0.5
	}
	return 0
}

// Termination is the way that a game ends.
type Termination uint8

// The terminations.
const (
	NotTerminated Termination = iota

	// These end a game by themselves.
	Checkmate
	Stalemate
	InsufficientMaterial
	FivefoldRepetition
	SeventyFiveMoves

	// These end it only when a player claims the draw.
	ThreefoldRepetition
	FiftyMoves

	// These happen off the board.
	Resignation
	Agreement
	Timeout
	Forfeit
	Adjudication
)

var terminationNames = [...]string{
	"not terminated", "checkmate", "stalemate", "insufficient material", "fivefold repetition", "75-move rule",
	"threefold repetition", "50-move rule",
	"resignation", "agreement", "timeout", "forfeit", "adjudication",
}

// String returns a name such as "threefold repetition".
func (t Termination) String() string {
	if int(t) >= len(terminationNames) {
		return "unknown termination"
	}
	return terminationNames[t]
}

// IsAutomatic reports whether the rule ends a game with no act of a player or an arbiter.
func (t Termination) IsAutomatic() bool { return t >= Checkmate && t <= SeventyFiveMoves }

// IsClaimed reports whether the rule is a draw that a player must claim.
func (t Termination) IsClaimed() bool { return t == ThreefoldRepetition || t == FiftyMoves }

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
func (p Position) IsCheckmate() bool { return p.InCheck() && p.CountMoves() == 0 }

// IsStalemate reports whether the side to move has no move and is not in check.
func (p Position) IsStalemate() bool { return !p.InCheck() && p.CountMoves() == 0 }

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

// CanMate reports whether c has the material to give mate, with the opponent's help. Like
// [Position.IsInsufficientMaterial], it does not see that a position is locked.
func (p Position) CanMate(c Color) bool {
	own := p.Side(c) &^ p.byType[King]
	knights, bishops := p.byType[Knight], p.byType[Bishop]
	switch {
	case own == 0:
		return false
	case own&^(knights|bishops) != 0:
		return true
	case own&knights != 0:
		// A lone knight needs an enemy piece to hem the king in, and a queen there could take it.
		return own.Many() || p.Side(c.Other())&^(p.byType[King]|p.byType[Queen]) != 0
	}
	// Bishops of one colour need a piece on the other that could neither take them nor block.
	bothColors := bishops&bitboard.LightSquares != 0 && bishops&bitboard.DarkSquares != 0
	return bothColors || knights|p.byType[Pawn] != 0
}

// Outcome returns how the rules end the game here, with no claim and no knowledge of earlier
// positions. See [Game.Outcome] for repetition.
func (p Position) Outcome() Outcome {
	stuck := p.CountMoves() == 0
	switch {
	case stuck && p.InCheck():
		return Outcome{Win(p.turn.Other()), Checkmate}
	case p.IsInsufficientMaterial():
		return Outcome{Draw, InsufficientMaterial}
	case stuck:
		return Outcome{Draw, Stalemate}
	case p.halfmove >= 150:
		return Outcome{Draw, SeventyFiveMoves}
	}
	return Outcome{}
}
