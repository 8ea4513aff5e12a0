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

// pieceTrade finds an even trade of pieces that the better move avoids.
func pieceTrade(c *comparison) string {
	m := c.played.moves[0]
	even := c.start.Captured(m) > chess.Pawn && c.start.Captured(m).Value() == c.mover(&c.played).Value()
	if !even || c.played.moves[1].To() != m.To() || c.start.IsCapture(c.better.moves[0]) {
		return ""
	}
	return fmt.Sprintf("trades off %s, and leaves %s's pieces better placed", material.Name(&c.start, m.From()), c.opponent())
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
