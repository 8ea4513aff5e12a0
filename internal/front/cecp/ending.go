package cecp

import (
	"fmt"
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
)

// ending returns the line that says how the rules end the game here, or "" if they do not.
func ending(game *chess.Game) string {
	switch p := game.Position(); {
	case p.IsCheckmate() && p.Turn() == chess.Black:
		return "1-0 {White mates}"
	case p.IsCheckmate():
		return "0-1 {Black mates}"
	case p.IsStalemate():
		return "1/2-1/2 {Stalemate}"
	case p.IsInsufficientMaterial() && p.Side(chess.White).Count() <= 2 && p.Side(chess.Black).Count() <= 2:
		return "1/2-1/2 {Insufficient material}" // with more bishops the protocol forbids the claim
	case game.Repetitions() >= 3:
		return "1/2-1/2 {Draw by repetition}"
	case p.HalfmoveClock() >= 100:
		return "1/2-1/2 {Draw by fifty move rule}"
	}
	return ""
}

// claimable reports whether the game is drawn only if a player says so.
func claimable(game *chess.Game) bool {
	p := game.Position()
	return p.CountMoves() > 0 && (game.Repetitions() >= 3 || p.HalfmoveClock() >= 100)
}

// announceEnd tells the GUI if the real game is over, and then stops playing.
func (s *session) announceEnd() bool {
	line := ending(s.game)
	if line == "" {
		return false
	}
	// A server judges for itself, and the game goes on unless it is asked for the draw.
	if s.manners.onServer && claimable(s.game) {
		if s.onMove() {
			s.console.Printf("offer draw")
		}
		return false
	}
	s.console.Printf("%s", line)
	s.started = false
	return true
}

// The policy on draws and resigning, in centipawns and in the engine's own moves. docs/cecp.md tells it
// in words.
const (
	defaultResignScore = 900
	resignMoves        = 3

	worseScore = -75 // take a draw at any time
	levelScore = 10

	acceptMoves, acceptFromMove = 5, 30
	offerMoves, offerFromMove   = 10, 40
	offerInterval               = 20
	clearRatingLead             = 200
)

// manners decides on draws by agreement and on resigning.
type manners struct {
	resign      bool
	resignScore int
	onServer    bool
	ratingLead  int // over the opponent; 0 if unknown

	scores    []int // of the engine's searches in this game
	offered   bool  // the opponent's offer stands
	nextOffer int   // the first move number at which the engine may offer again
}

func (m *manners) forget() {
	m.scores = nil
	m.offered = false
	m.nextOffer = 0
}

func (m *manners) setRatings(args string) error {
	var own, opponent int
	if _, err := fmt.Sscan(args, &own, &opponent); err != nil {
		return errNumber
	}
	m.ratingLead = own - opponent
	if own == 0 || opponent == 0 {
		m.ratingLead = 0
	}
	return nil
}

func (m *manners) note(result engine.Result) {
	if result.Lines[0].Depth > 0 { // a book move has no score
		m.scores = append(m.scores, result.Score.Centipawns)
	}
}

// lately reports whether the last so many scores all pass a test.
func (m *manners) lately(moves int, test func(score int) bool) bool {
	fails := func(score int) bool { return !test(score) }
	return len(m.scores) >= moves && !slices.ContainsFunc(m.scores[len(m.scores)-moves:], fails)
}

func (m *manners) resigns() bool {
	return m.resign && m.lately(resignMoves, func(score int) bool { return score <= -m.resignScore })
}

func (m *manners) accepts(p *chess.Position) bool {
	return m.lately(1, func(score int) bool { return score <= worseScore }) ||
		m.ratingLead < clearRatingLead && p.FullmoveNumber() >= acceptFromMove &&
			m.lately(acceptMoves, func(score int) bool { return score <= levelScore })
}

// wantsDraw reports whether to accept or offer a draw along with the move just found in p.
func (m *manners) wantsDraw(p *chess.Position) bool {
	answering := m.offered
	m.offered = false
	if answering {
		return m.accepts(p)
	}
	if m.ratingLead >= clearRatingLead || p.FullmoveNumber() < max(offerFromMove, m.nextOffer) ||
		!m.lately(offerMoves, func(score int) bool { return max(score, -score) <= levelScore }) {
		return false
	}
	m.nextOffer = p.FullmoveNumber() + offerInterval
	return true
}

// drawOffered accepts at once if the last searches warrant it, and otherwise lets the next one decide.
func (s *session) drawOffered() {
	if s.game == nil {
		return
	}
	if p := s.game.Position(); !s.thinking() && s.manners.accepts(&p) && !s.clock.opponentMayFlag() {
		s.console.Printf("offer draw")
	} else {
		s.manners.offered = true
	}
}
