package quiet

import (
	"fmt"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review/material"
)

func pawnEnding(c *comparison) string {
	played, better := officers(&c.played.stops[0]) == 0, officers(&c.better.stops[0]) == 0
	switch {
	case officers(&c.start) == 0 || played == better:
		return ""
	case played:
		return "goes into a pawn ending that suits " + c.opponent()
	}
	return c.misses() + "trades into a pawn ending"
}

// traded returns the kind of piece that a line starts by taking, if one of equal worth goes for it at once.
func traded(p chess.Position, line []chess.Move) chess.PieceType {
	m := line[0]
	if len(line) < 2 || line[1].To() != m.To() || material.Worth(p.Captured(m)) != material.Worth(p.PieceAt(m.From()).Type()) {
		return chess.NoPieceType
	}
	return p.Captured(m)
}

// pieceTrade finds an even trade of pieces that only one of the lines starts with.
func pieceTrade(c *comparison) string {
	played, better := c.played.moves, c.better.moves
	switch {
	case c.start.IsCapture(played[0]) && c.start.IsCapture(better[0]):
		return ""
	case traded(c.start, played) > chess.Pawn:
		return fmt.Sprintf("trades off %s, and leaves %s's pieces better placed", material.Name(&c.start, played[0].From()), c.opponent())
	case traded(c.start, better) > chess.Pawn:
		return c.misses() + "trades off " + material.Name(&c.start, better[0].To())
	case traded(c.played.next, played[1:]) > chess.Pawn && played[1] != better[1] && !c.start.IsCapture(played[0]):
		return fmt.Sprintf("lets %s trade off %s with %s", c.opponent(), material.Name(&c.played.next, played[1].To()), c.reply())
	}
	return ""
}

// tension finds a trade of pawns that the better move puts off.
func tension(c *comparison) string {
	if traded(c.start, c.played.moves) != chess.Pawn || c.start.IsCapture(c.better.moves[0]) {
		return ""
	}
	return fmt.Sprintf("releases the tension too soon, by trading pawns on %v", c.played.moves[0].To())
}

// queenless returns every square if both queens are gone.
func queenless(p *chess.Position, _ chess.Color) bitboard.Set {
	if p.ByType(chess.Queen) == 0 {
		return bitboard.Full
	}
	return 0
}

func queenTrade(c *comparison) string {
	switch {
	case c.start.Pieces(c.us, chess.Queen) == 0 || c.start.Pieces(c.them, chess.Queen) == 0:
		return ""
	case c.arises(queenless, c.us) != 0:
		return "lets the queens come off, which suits " + c.opponent()
	case c.wouldArise(queenless, c.us) != 0:
		return c.misses() + "gets the queens off"
	}
	return ""
}
