package web

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/eco"
)

const maxPlies = 10_000

// history is a position with the moves that led to it, which repetition needs.
type history struct {
	FEN   string       `json:"fen"`
	Moves []chess.Move `json:"moves"`
}

func (h history) replay() (*chess.Game, error) {
	if len(h.Moves) > maxPlies {
		return nil, errTooLong
	}
	p, err := chess.ParseFEN(h.FEN)
	if err != nil {
		return nil, err
	}
	game := chess.NewGameFrom(p)
	for i, m := range h.Moves {
		if m == chess.NoMove {
			err = game.Pass()
		} else {
			err = game.Play(m)
		}
		if err != nil {
			return nil, fmt.Errorf("ply %d: %w", i+1, err)
		}
	}
	return game, nil
}

// step is a move with all that the page needs to show it.
type step struct {
	UCI  chess.Move `json:"uci"`
	SAN  string     `json:"san"`
	FEN  string     `json:"fen"` // after the move
	From string     `json:"from,omitempty"`
	To   string     `json:"to,omitempty"`   // in castling, where the king lands
	Rook string     `json:"rook,omitempty"` // in castling, where the rook starts

	Draws bool `json:"draws,omitempty"` // it stalemates, or leaves too little to mate with
}

// advance plays the legal or null move m on p and describes it.
func advance(p *chess.Position, m chess.Move) step {
	s := step{UCI: m, SAN: p.SAN(m)}
	if m != chess.NoMove {
		s.From, s.To = m.From().String(), m.To().String()
		if p.IsCastling(m) {
			rook, king, _ := p.CastlingSquares(m)
			s.To, s.Rook = king.String(), rook.String()
		}
	}
	p.Make(m)
	s.FEN = fen(*p)
	s.Draws = p.IsInsufficientMaterial() || p.IsStalemate()
	return s
}

// steps describes a line of legal moves.
func steps(p chess.Position, moves []chess.Move) []step {
	line := make([]step, len(moves))
	for i, m := range moves {
		line[i] = advance(&p, m)
	}
	return line
}

// fen writes p so that a Chess960 position reads back as one.
func fen(p chess.Position) string {
	if p.IsChess960() {
		return p.ShredderFEN()
	}
	return p.FEN()
}

type outcome struct {
	Result string `json:"result"`
	Reason string `json:"reason"`
}

// situation is what the rules say about a position.
type situation struct {
	FEN     string   `json:"fen"`
	Opening string   `json:"opening,omitempty"`
	Legal   []step   `json:"legal"`
	Check   string   `json:"check,omitempty"` // the square of a king in check
	Outcome *outcome `json:"outcome,omitempty"`
	OnTime  outcome  `json:"onTime"` // if the mover's flag should fall
}

func inspect(_ context.Context, h history) (situation, error) {
	game, err := h.replay()
	if err != nil {
		return situation{}, err
	}
	p := game.Position()
	s := situation{FEN: fen(p), Legal: []step{}, OnTime: onTime(&p)}
	if opening, ok := eco.OfGame(game); ok {
		s.Opening = opening.String()
	}
	for m := range p.Moves() {
		next := p
		s.Legal = append(s.Legal, advance(&next, m))
	}
	if p.InCheck() {
		s.Check = p.King(p.Turn()).String()
	}
	if o := game.OutcomeWithClaims(); o.Over() {
		s.Outcome = &outcome{o.Result.String(), o.Termination.String()}
	}
	return s, nil
}

func onTime(p *chess.Position) outcome {
	winner := p.Turn().Other()
	switch {
	case !p.CanMate(winner):
		return outcome{chess.Draw.String(), "timeout against insufficient material"}
	case winner == chess.White:
		return outcome{chess.WhiteWins.String(), "timeout"}
	}
	return outcome{chess.BlackWins.String(), "timeout"}
}

type startRequest struct {
	Chess960 bool `json:"chess960"`
	Number   *int `json:"number"` // of the Chess960 position; random if absent
}

type startReply struct {
	FEN    string `json:"fen"`
	Number *int   `json:"number,omitempty"`
}

func start(_ context.Context, r startRequest) (startReply, error) {
	if !r.Chess960 {
		return startReply{FEN: chess.StartFEN}, nil
	}
	if r.Number == nil {
		r.Number = new(rand.IntN(960))
	}
	p, err := chess.Start960(*r.Number, *r.Number)
	return startReply{fen(p), r.Number}, err
}
