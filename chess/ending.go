package chess

import "fmt"

// Outcome returns how the game has ended, if it has: by a call such as [Game.Resign], or by a rule
// that needs no claim (mate, stalemate, insufficient material, fivefold repetition or 75 moves).
func (g *Game) Outcome() Outcome {
	if g.declared.Over() {
		return g.declared
	}
	o := g.Position().Outcome()
	if !o.Over() && g.Repetitions() >= 5 {
		return Outcome{Draw, FivefoldRepetition}
	}
	return o
}

// OutcomeWithClaims is like Outcome, but also ends the game where a player could claim a draw in the
// current position, by threefold repetition or the 50-move rule. Engine matches are played this way.
func (g *Game) OutcomeWithClaims() Outcome {
	switch o := g.Outcome(); {
	case o.Over():
		return o
	case g.Repetitions() >= 3:
		return Outcome{Draw, ThreefoldRepetition}
	case g.Position().HalfmoveClock() >= 100:
		return Outcome{Draw, FiftyMoves}
	}
	return Outcome{}
}

// Claim is a right to a draw that the player to move may use or leave.
type Claim struct {
	Rule Termination // ThreefoldRepetition or FiftyMoves
	Move Move        // the move to announce that brings it about, or NoMove if it holds already
}

// DrawClaim returns a draw that the player to move may claim, if the game goes on and there is one.
func (g *Game) DrawClaim() (Claim, bool) {
	if g.Outcome().Over() {
		return Claim{}, false
	}
	if o := g.OutcomeWithClaims(); o.Over() {
		return Claim{Rule: o.Termination}, true
	}
	for m := range g.Position().Moves() {
		next := g.Position()
		next.apply(m)
		if g.countEarlier(&next, g.Len()+1) >= 2 {
			return Claim{ThreefoldRepetition, m}, true
		}
		if next.HalfmoveClock() >= 100 && next.CountMoves() > 0 {
			return Claim{FiftyMoves, m}, true
		}
	}
	return Claim{}, false
}

// ClaimDraw ends the game by the claim that [Game.DrawClaim] finds, after playing its move if it has
// one. If there is none, the error wraps [ErrNoClaim].
func (g *Game) ClaimDraw() error {
	if err := g.checkOpen(); err != nil {
		return err
	}
	claim, ok := g.DrawClaim()
	if !ok {
		return ErrNoClaim
	}
	if claim.Move != NoMove {
		if err := g.Play(claim.Move); err != nil {
			return err
		}
	}
	g.declared = Outcome{Draw, claim.Rule}
	return nil
}

// Resign ends the game with a loss for c. Like the other ways to end a game, it fails with
// [ErrGameOver] if the game has ended already.
func (g *Game) Resign(c Color) error { return g.declare(Outcome{Win(c.Other()), Resignation}) }

// AgreeDraw ends the game with a draw that both players accept.
func (g *Game) AgreeDraw() error { return g.declare(Outcome{Draw, Agreement}) }

// TimeOut ends the game because c's time has run out: a loss, or a draw if the opponent fails
// [Position.CanMate].
func (g *Game) TimeOut(c Color) error {
	if !g.Position().CanMate(c.Other()) {
		return g.declare(Outcome{Draw, Timeout})
	}
	return g.declare(Outcome{Win(c.Other()), Timeout})
}

// Forfeit ends the game with a loss for c, who broke a rule, left, or crashed.
func (g *Game) Forfeit(c Color) error { return g.declare(Outcome{Win(c.Other()), Forfeit}) }

// Adjudicate ends the game with the result that an arbiter, or a match runner, decides on.
func (g *Game) Adjudicate(r Result) error {
	if r == NoResult || r > Draw {
		return unknownName(r.String(), "1-0, 0-1 or 1/2-1/2")
	}
	return g.declare(Outcome{r, Adjudication})
}

func (g *Game) declare(o Outcome) error {
	if err := g.checkOpen(); err != nil {
		return err
	}
	g.declared = o
	return nil
}

func (g *Game) checkOpen() error {
	if o := g.Outcome(); o.Over() {
		return fmt.Errorf("%w: %v", ErrGameOver, o)
	}
	return nil
}

// End ends the game with an outcome that was recorded elsewhere. It changes nothing
// if the game has that outcome already, and fails if the rules do not allow it here.
func (g *Game) End(o Outcome) error {
	if o == g.Outcome() {
		return nil
	}
	if o.Termination.IsClaimed() && o.Result == Draw && g.allowsClaim(o.Termination) {
		g.declared = o // the move that was announced may have ended the game by another rule too
		return nil
	}
	if err := g.checkOpen(); err != nil {
		return err
	}
	winner, decisive := o.Result.Winner()
	p := g.Position()
	var possible bool
	switch o.Termination {
	case Resignation, Forfeit:
		possible = decisive
	case Agreement:
		possible = o.Result == Draw
	case Timeout:
		possible = decisive && p.CanMate(winner) || o.Result == Draw && (!p.CanMate(White) || !p.CanMate(Black))
	case Adjudication:
		possible = decisive || o.Result == Draw
	}
	if !possible {
		return fmt.Errorf("%w: the game cannot end in %v here", ErrInvalidPosition, o)
	}
	g.declared = o
	return nil
}

func (g *Game) allowsClaim(rule Termination) bool {
	if g.declared.Over() || g.Position().IsCheckmate() {
		return false
	}
	if rule == ThreefoldRepetition {
		return g.Repetitions() >= 3
	}
	return g.Position().HalfmoveClock() >= 100
}
