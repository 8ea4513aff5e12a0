package extract

import (
	"fmt"
	"strings"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/pgn"
)

// target is a position to look for. Only its pieces and its turn count, since people who set one up
// seldom get the castling rights right.
type target struct {
	position   chess.Position
	eitherTurn bool
}

func parseTarget(text string, options input.Options) (target, error) {
	if text != "startpos" && !input.LooksLikeFEN(text) {
		return targetAfterMoves(text, options)
	}
	p, _, err := input.ParseFEN(text) // what it assumes is what does not count here
	placement, _, _ := strings.Cut(p.FEN(), " ")
	return target{p, strings.TrimSpace(text) == placement}, err
}

func targetAfterMoves(text string, options input.Options) (target, error) {
	g, err := options.NewReader(strings.NewReader(text)).Read()
	if err != nil {
		return target{}, fmt.Errorf("%.60q is neither a FEN nor moves from the start: %w", text, err)
	}
	played, err := g.Replay()
	if err != nil {
		return target{}, err
	}
	return target{position: played.Position()}, nil
}

func (t *target) is(p *chess.Position) bool {
	if p.Occupied() != t.position.Occupied() || p.Turn() != t.position.Turn() && !t.eitherTurn {
		return false
	}
	for s := range p.Occupied().Squares() {
		if p.PieceAt(s) != t.position.PieceAt(s) {
			return false
		}
	}
	return true
}

// mayFollow is false once p has lost what no move brings back: a piece, or a pawn on its first square.
func (t *target) mayFollow(p *chess.Position) bool {
	return unmovedPawns(&t.position)&^unmovedPawns(p) == 0 && p.Occupied().Count() >= t.position.Occupied().Count()
}

func unmovedPawns(p *chess.Position) bitboard.Set {
	return p.Pieces(chess.White, chess.Pawn)&bitboard.Rank2 | p.Pieces(chess.Black, chess.Pawn)&bitboard.Rank7
}

// isReached follows legal moves from p.
func (t *target) isReached(p chess.Position, moves []pgn.Move, inVariations bool) bool {
	for i := 0; t.mayFollow(&p); i++ {
		if t.is(&p) {
			return true
		}
		if i == len(moves) {
			break
		}
		for _, v := range moves[i].Variations {
			if inVariations && t.isReached(p, v.Moves, true) {
				return true
			}
		}
		p.Make(moves[i].Move)
	}
	return false
}

func byPosition(texts []string, inVariations bool, options input.Options) (test, error) {
	var targets []target
	for _, text := range texts {
		t, err := parseTarget(text, options)
		if err != nil {
			return nil, err
		}
		targets = append(targets, t)
	}
	return func(g *pgn.Game) bool {
		for i := range targets {
			if targets[i].isReached(g.Start, g.Moves, inVariations) {
				return true
			}
		}
		return false
	}, nil
}
