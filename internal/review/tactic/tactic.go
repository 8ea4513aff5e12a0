// Package tactic names the tactics in a line of play, with their pieces and squares. It does not
// search: a pattern counts only if the line goes on to use it.
package tactic

import (
	"fmt"
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review/material"
)

// Motif is a kind of tactic, spelt as lichess spells its puzzle themes.
type Motif string

// The motifs. Lichess has no theme for the last.
const (
	BackRankMate      Motif = "backRankMate"
	SmotheredMate     Motif = "smotheredMate"
	HangingPiece      Motif = "hangingPiece"
	Fork              Motif = "fork"
	Skewer            Motif = "skewer"
	DiscoveredAttack  Motif = "discoveredAttack"
	DiscoveredCheck   Motif = "discoveredCheck" // on the way to mate
	Pin               Motif = "pin"
	TrappedPiece      Motif = "trappedPiece"
	CapturingDefender Motif = "capturingDefender"
	Deflection        Motif = "deflection"
	IgnoredThreat     Motif = "ignoredThreat"
)

var names = map[Motif]string{
	BackRankMate:      "back-rank mate",
	SmotheredMate:     "smothered mate",
	HangingPiece:      "hanging piece",
	DiscoveredAttack:  "discovered attack",
	DiscoveredCheck:   "discovered check",
	TrappedPiece:      "trapped piece",
	CapturingDefender: "removing the defender",
	IgnoredThreat:     "ignored threat",
}

// Name returns the motif as players say it, such as "back-rank mate".
func (m Motif) Name() string {
	if name, ok := names[m]; ok {
		return name
	}
	return string(m)
}

// Tactic is a motif as it stands on the board.
type Tactic struct {
	Motif  Motif   `json:"motif"`
	Ply    int     `json:"ply"`    // the index in the line of the move that makes it
	Text   string  `json:"text"`   // such as "Nc7+ forks the king on e8 and the rook on a8"
	Arrows []Arrow `json:"arrows"` // what attacks what
}

// Arrow points from one square to another.
type Arrow struct {
	From chess.Square `json:"from"`
	To   chess.Square `json:"to"`
}

// MoveArrow returns the arrow of a move.
func MoveArrow(m chess.Move) Arrow { return Arrow{From: m.From(), To: m.To()} }

// lastPly is the attacker's third move. A later tactic belongs to another position.
const lastPly = 4

// finder looks for one motif at a move of the attacker.
type finder func(l *line, ply int) *Tactic

// Find returns the tactics of the side that starts a line, each motif once, the most telling first.
// The line should end where its gain is made. Last is the move that led to it, played in before; it
// may be NoMove.
func Find(before chess.Position, last chess.Move, start chess.Position, moves []chess.Move) []Tactic {
	l := newLine(start, moves)
	if last != chess.NoMove && len(moves) > 0 && last.To() == moves[0].To() {
		l.justLost = before.Captured(last)
	}
	var found []Tactic
	for ply := 0; ply < len(moves) && ply <= lastPly; ply += 2 {
		if len(found) > 0 && (ply == lastPly || l.collects(ply)) {
			break // the point has been made
		}
		if ply == lastPly && !l.mates && (!l.forces(0) || !l.forces(2)) {
			break // the defender has had choices, so this is one line among many
		}
		for _, find := range [...]finder{hanging, fork, skewer, discovery, pin, trap, removal, deflection} {
			t := find(l, ply)
			if t != nil && !slices.Contains(Motifs(found), t.Motif) {
				found = append(found, *t)
			}
		}
	}
	if t := matePattern(l); t != nil {
		found = slices.Insert(found, 0, *t)
	}
	return found
}

// Motifs returns the motif of each tactic.
func Motifs(tactics []Tactic) []Motif {
	var motifs []Motif
	for _, t := range tactics {
		motifs = append(motifs, t.Motif)
	}
	return motifs
}

// line is play in which the attacker has the even plies.
type line struct {
	moves              []chess.Move
	at                 []chess.Position // before each move, and after the last
	attacker, defender chess.Color
	justLost           chess.PieceType // to the piece that the first move takes
	mates              bool
}

func newLine(p chess.Position, moves []chess.Move) *line {
	l := &line{moves: moves, at: []chess.Position{p}, attacker: p.Turn(), defender: p.Turn().Other()}
	for _, m := range moves {
		p.Make(m)
		l.at = append(l.at, p)
	}
	l.mates = p.IsCheckmate() && p.Turn() == l.defender
	return l
}

// tactic starts its text with the move.
func (l *line) tactic(motif Motif, ply int, arrows []Arrow, format string, args ...any) *Tactic {
	text := l.at[ply].SAN(l.moves[ply]) + " " + fmt.Sprintf(format, args...)
	return &Tactic{Motif: motif, Ply: ply, Text: text, Arrows: arrows}
}

// captures reports whether the line has a capture at ply.
func (l *line) captures(ply int) bool {
	return ply < len(l.moves) && l.at[ply].IsCapture(l.moves[ply])
}

// forces reports whether the move at ply checks or captures.
func (l *line) forces(ply int) bool { return l.captures(ply) || l.at[ply+1].InCheck() }

// collects reports whether the move at ply ends the line by taking a piece.
func (l *line) collects(ply int) bool { return ply+1 == len(l.moves) && l.haul(ply) > 1 && !l.mates }

// haul returns the worth of what the move at ply takes, if the line goes that far.
func (l *line) haul(ply int) int {
	if ply >= len(l.moves) {
		return 0
	}
	return material.Worth(l.at[ply].Captured(l.moves[ply]))
}

// falls reports whether the attacker takes the piece that stands on s after the move at ply, with one
// of the next few moves, wherever it has gone by then.
func (l *line) falls(s chess.Square, ply, moves int) bool {
	for i := ply + 1; i < len(l.moves) && i <= ply+2*moves; i++ {
		switch m := l.moves[i]; {
		case i%2 == 1 && m.From() == s:
			s = m.To()
		case i%2 == 0 && m.To() == s:
			return true
		}
	}
	return false
}
