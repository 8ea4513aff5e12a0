package review

import (
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/eco"
)

// gambitLoss is what a gambit with a name may cost before it is marked.
const gambitLoss = 30

// Opening is the last named position that a game reaches.
type Opening struct {
	Code string `json:"code"`
	Name string `json:"name"`

	// The move that left theory, if any did.
	Ply  int    `json:"ply,omitzero"`
	Move string `json:"move,omitzero"` // such as "7... h6"
}

// Family returns the name without its variation.
func (o *Opening) Family() string { return eco.Opening{Name: o.Name}.Family() }

// String returns text such as "C50 Italian Game; 3... h6 left theory".
func (o *Opening) String() string {
	if o.Move == "" {
		return o.Code + " " + o.Name
	}
	return o.Code + " " + o.Name + "; " + o.Move + " left theory"
}

// findOpening returns nil if the game reaches no named position.
func findOpening(game *chess.Game, moves []Move) *Opening {
	named, ok := eco.OfGame(game)
	if !ok {
		return nil
	}
	o := &Opening{Code: named.Code, Name: named.Name}
	known := len(moves)
	for known > 0 && !moves[known-1].Theory {
		known--
	}
	if known < len(moves) {
		o.Ply, o.Move = known+1, moves[known].numbered()
	}
	return o
}

// theoryAllowance returns the loss that a move's being known excuses. Traps have names too, so it has a limit.
func (t *trial) theoryAllowance() float64 {
	switch {
	case isGambit(t.next):
		return gambitLoss
	case eco.InTheory(t.next) || isGambit(t.position):
		return mistakeLoss
	}
	return 0
}

func isGambit(p chess.Position) bool {
	named, _ := eco.Lookup(p)
	name := strings.ToLower(named.Name)
	return strings.Contains(name, "gambit") && !strings.Contains(name, "trap")
}

// Phase is a part of the game.
type Phase string

// The phases.
const (
	OpeningPhase Phase = "opening"
	Middlegame   Phase = "middlegame"
	Endgame      Phase = "endgame"
)

// PhaseOf goes by the pieces left, and by the move number.
func PhaseOf(p *chess.Position) Phase {
	pieces := (p.Occupied() &^ p.ByType(chess.Pawn) &^ p.ByType(chess.King)).Count()
	switch {
	case pieces <= 6:
		return Endgame
	case pieces > 10 && p.FullmoveNumber() <= 12:
		return OpeningPhase
	}
	return Middlegame
}
