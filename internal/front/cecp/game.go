package cecp

import (
	"errors"
	"slices"
	"strings"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/front/console"
)

func (s *session) newGame() {
	s.engine.NewGame()
	s.chess960 = false
	s.side = chess.Black
	s.forced = s.analyzing
	s.clock.newGame()
	s.manners.ratingLead = 0
	s.setPosition(chess.Start())
}

func (s *session) variant(name string) error {
	if name != "normal" && name != "fischerandom" {
		s.refusePosition(errors.New("only the variants normal and fischerandom are played"))
		return errors.New("unsupported variant")
	}
	s.chess960 = name == "fischerandom"
	s.setPosition(chess.Start())
	return nil
}

func (s *session) setBoard(fen string) error {
	p, dropped, err := chess.ParseFENLenient(fen)
	if err != nil {
		s.refusePosition(err)
		return nil
	}
	if !s.chess960 {
		var shuffled bool
		p, shuffled = console.AsStandard(p)
		if shuffled {
			dropped = append(dropped, errors.New("such castling needs the variant fischerandom"))
		}
	}
	if len(dropped) > 0 {
		s.tell("dropped from the position: " + errors.Join(dropped...).Error())
	}
	s.setPosition(p)
	return nil
}

func (s *session) setPosition(p chess.Position) {
	if s.chess960 {
		p = p.AsChess960()
	}
	s.game, s.nextTurn = chess.NewGameFrom(p), nil
	s.clock.startPly = -int(p.Turn()) // XBoard counts Black's first move as the second ply
	s.manners.forget()
	s.positionChanged()
}

// refusePosition makes every move illegal until the next position, as the protocol suggests.
func (s *session) refusePosition(cause error) {
	s.alert("Illegal position: %v", cause)
	s.game, s.nextTurn = nil, nil
	s.positionChanged()
}

func (s *session) positionChanged() { s.excluded, s.expected = nil, chess.NoMove }

// withCastling returns p with the given rooks' rights, at most one on each side of each king.
func withCastling(p chess.Position, rooks bitboard.Set, chess960 bool) chess.Position {
	rights := ""
	for rook := range rooks.Squares() {
		letter := rook.String()[:1]
		if !chess960 {
			letter = map[string]string{"a": "q", "h": "k"}[letter]
		}
		if rook.Rank() == 0 {
			letter = strings.ToUpper(letter)
		}
		rights += letter
	}
	fields := strings.Fields(p.FEN())
	fields[2] = rights
	if rights == "" {
		fields[2] = "-"
	}
	if changed, err := chess.ParseFEN(strings.Join(fields, " ")); err == nil {
		return changed
	}
	return p
}

// giveTurn obeys version 1's "white" and "black". A GUI may send one and then the other, which must not
// cost the game its history or an en passant right, so the board changes only when it is next used.
func (s *session) giveTurn(c chess.Color) { s.nextTurn, s.side = &c, c.Other() }

// position returns the current position, or false if there is none.
func (s *session) position() (chess.Position, bool) {
	if s.game == nil {
		return chess.Position{}, false
	}
	p, turn := s.game.Position(), s.nextTurn
	s.nextTurn = nil
	if turn == nil || *turn == p.Turn() {
		return p, true
	}
	if err := s.game.Pass(); err != nil {
		s.refusePosition(err)
		return p, false
	}
	s.positionChanged()
	return s.game.Position(), true
}

// play has the engine take the side on move, or else the other one.
func (s *session) play(onMove bool) error {
	if s.thinking() {
		return nil
	}
	s.abandon()
	p, ok := s.position()
	if !ok {
		return errors.New("illegal position")
	}
	side := p.Turn()
	if !onMove {
		side = side.Other()
	}
	if side != s.side {
		s.manners.forget()
	}
	s.side = side
	s.forced = false
	s.analyzing = false
	s.started = true
	return nil
}

func (s *session) takeBack(plies int) error {
	if s.game == nil || s.game.Len() < plies {
		return errNotNow
	}
	for range plies {
		s.game.Undo()
	}
	s.nextTurn = nil
	s.manners.forget()
	s.positionChanged()
	return nil
}

const nullMove = "@@@@"

func looksLikeMove(text string) bool {
	text = strings.TrimSpace(text)
	_, err := chess.Start().ParseSAN(text)
	return text == nullMove || !errors.Is(err, chess.ErrMalformedMove)
}

func (s *session) bareMove(text string) error {
	if !looksLikeMove(text) {
		return errUnknown
	}
	return s.userMove(text)
}

func (s *session) userMove(text string) error {
	p, ok := s.position()
	if !ok {
		s.console.Printf("Illegal move (no position): %.40s", text)
		return nil
	}
	m, err := chess.NoMove, error(nil)
	if text != nullMove {
		m, err = p.ParseSAN(text)
	}
	if errors.Is(err, chess.ErrAmbiguousMove) {
		return errors.New("ambiguous move")
	}
	if err == nil && m == chess.NoMove {
		err = s.game.Pass()
	} else if err == nil {
		err = s.game.Play(m)
	}
	if err != nil {
		s.console.Printf("Illegal move: %.40s", text)
		return nil
	}
	if !s.ponderHit(m) {
		s.abandon()
	}
	s.positionChanged()
	if !s.forced {
		s.side, s.started = p.Turn().Other(), true
	}
	return nil
}

// spell writes a move as the GUI expects it. In Chess960 a king's move does not show that it castles.
func (s *session) spell(p *chess.Position, m chess.Move) string {
	if s.chess960 && p.IsCastling(m) {
		return strings.TrimRight(p.SAN(m), "+#")
	}
	return m.String()
}

// restrict obeys "exclude" and "include".
func (s *session) restrict(text string, exclude bool) error {
	p, ok := s.position()
	if !ok {
		return errNotNow
	}
	moves := p.LegalMoves()
	if text != "all" {
		m, err := p.ParseSAN(text)
		if err != nil || m == chess.NoMove {
			return errors.New("not a legal move")
		}
		moves = []chess.Move{m}
	}
	s.excluded = without(s.excluded, moves)
	if exclude {
		s.excluded = append(s.excluded, moves...)
	}
	s.abandon()
	return nil
}

func without(moves, unwanted []chess.Move) []chess.Move {
	return slices.DeleteFunc(moves, func(m chess.Move) bool { return slices.Contains(unwanted, m) })
}
