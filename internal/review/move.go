package review

import (
	"fmt"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review/tactic"
	"github.com/framchess/fram/pgn"
)

// Report is the review of one game. Its JSON form is described in docs/review.md.
type Report struct {
	Tags   map[string]string `json:"tags"`
	Result string            `json:"result"`
	White  Side              `json:"white"`
	Black  Side              `json:"black"`
	Start  Eval              `json:"start"`
	Moves  []Move            `json:"moves"`

	Opening *Opening `json:"opening,omitzero"`

	// Annotated is a copy of the game with the review written into it.
	Annotated *pgn.Game `json:"-"`
}

// Source says where a game came from.
type Source struct {
	File   string `json:"file"`
	Number int    `json:"game"` // in the file, from 1
}

// Side is how one player did.
type Side struct {
	Name string `json:"name"`
	Tally
}

// Move is the verdict on one move of the main line.
type Move struct {
	Ply      int            `json:"ply"`    // from 1
	Number   int            `json:"number"` // as on the score sheet
	Color    string         `json:"color"`
	Position chess.Position `json:"fen"` // before the move
	Move     chess.Move     `json:"uci"`
	SAN      string         `json:"san"`

	Before Eval       `json:"before"`
	After  Eval       `json:"after"`
	Best   chess.Move `json:"best"`

	Loss      float64   `json:"loss"`            // the mover's winning chances given away, in points of 100
	Accuracy  float64   `json:"accuracy"`        // 0 to 100
	Forced    bool      `json:"forced,omitzero"` // the only legal move, or a null move: it is not counted
	Judgement Judgement `json:"judgement,omitzero"`

	// These come with a Judgement. Reason completes a sentence that starts with the move.
	Reason     string `json:"reason,omitzero"`
	Better     Line   `json:"better,omitzero"`     // instead of the move
	Refutation Line   `json:"refutation,omitzero"` // after the move
	Cause      Cause  `json:"cause,omitzero"`

	// The material that Reason claims, in pawns.
	MaterialLost   int `json:"materialLost,omitzero"`
	MaterialMissed int `json:"materialMissed,omitzero"`

	// What a marked move allows is in Refutation, and what it missed is in Better.
	Motifs        []tactic.Motif  `json:"motifs,omitzero"`
	MissedMotifs  []tactic.Motif  `json:"missedMotifs,omitzero"`
	Tactics       []tactic.Tactic `json:"tactics,omitzero"`
	MissedTactics []tactic.Tactic `json:"missedTactics,omitzero"`

	// Merit is to Praise what Reason is to Judgement.
	Praise Praise `json:"praise,omitzero"`
	Merit  string `json:"merit,omitzero"`

	Theory bool   `json:"theory,omitzero"` // the move reaches a position of a known opening
	Phase  Phase  `json:"phase"`
	Clock  *Clock `json:"clock,omitzero"`
}

// Symbol returns the move's glyph, such as "?!" or "!", or "".
func (m *Move) Symbol() string { return m.Judgement.Symbol() + m.Praise.Symbol() }

// Label returns the move as a book prints it: "12... Nf6?!".
func (m *Move) Label() string { return m.numbered() + m.Symbol() }

// NamesBetter reports whether the reason is about the better move, and so names it.
func (m *Move) NamesBetter() bool {
	return strings.Contains(m.Reason, "misses ") || strings.HasPrefix(m.Reason, "fails to recapture")
}

func (m *Move) numbered() string {
	return fmt.Sprintf("%d%s %s", m.Number, [2]string{".", "..."}[m.Position.Turn()], m.SAN)
}

// Line is play that the engine expects.
type Line struct {
	Moves []chess.Move `json:"uci"`
	SAN   []string     `json:"san"`
	Text  string       `json:"text"` // numbered
}

// NewLine describes legal moves that are played in turn from p.
func NewLine(p chess.Position, moves []chess.Move) Line {
	if len(moves) == 0 {
		return Line{}
	}
	line := Line{Moves: moves, Text: p.FormatLine(moves)}
	for _, m := range moves {
		line.SAN = append(line.SAN, p.SAN(m))
		p.Make(m)
	}
	return line
}

// Side returns the player of colour c.
func (r *Report) Side(c chess.Color) *Side {
	if c == chess.Black {
		return &r.Black
	}
	return &r.White
}
