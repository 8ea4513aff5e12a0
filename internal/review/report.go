package review

import (
	"fmt"
	"math"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/eval/wdl"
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

	// Annotated is a copy of the game with the review written into it.
	Annotated *pgn.Game `json:"-"`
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
}

// Label returns the move as a book prints it: "12... Nf6?!".
func (m *Move) Label() string {
	return fmt.Sprintf("%d%s %s%s", m.Number, [2]string{".", "..."}[m.Position.Turn()], m.SAN, m.Judgement.Symbol())
}

// Line is play that the engine expects.
type Line struct {
	Moves []chess.Move `json:"uci"`
	SAN   []string     `json:"san"`
	Text  string       `json:"text"` // numbered
}

func newLine(p chess.Position, moves []chess.Move) Line {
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

// Eval is a score from White's side.
type Eval struct {
	Centipawns int     `json:"cp"`              // beyond ±30,000 for a mate
	IsMate     bool    `json:"isMate,omitzero"` // with Mate 0, the mate is on the board
	Mate       int     `json:"mate,omitzero"`   // moves to mate; negative when Black gives it
	Chances    float64 `json:"chances"`         // White's expected score, 0 to 100
}

// newEval takes a score of p from the mover's side.
func newEval(score engine.Score, p *chess.Position) Eval {
	if p.Turn() == chess.Black {
		score = score.Negate()
	}
	return Eval{score.Centipawns, score.IsMate, score.Mate, round(100 * wdl.HumanResult(score.Centipawns, p))}
}

// String returns text such as "+0.35", "#-3", or the result once mate is given.
func (e Eval) String() string {
	switch {
	case !e.IsMate || e.Mate != 0:
		return engine.Score{Centipawns: e.Centipawns, Mate: e.Mate, IsMate: e.IsMate}.String()
	case e.Centipawns > 0:
		return "1-0"
	}
	return "0-1"
}

// chances returns c's expected score.
func (e Eval) chances(c chess.Color) float64 {
	if c == chess.Black {
		return 100 - e.Chances
	}
	return e.Chances
}

// mates reports whether c has a forced mate, and in how many moves.
func (e Eval) mates(c chess.Color) (int, bool) {
	return max(e.Mate, -e.Mate), e.IsMate && e.Centipawns > 0 == (c == chess.White)
}

func round(x float64) float64 { return math.Round(10*x) / 10 }

// Judgement names a bad move. It is empty for any other.
type Judgement string

// The judgements.
const (
	Inaccuracy Judgement = "inaccuracy"
	Mistake    Judgement = "mistake"
	Blunder    Judgement = "blunder"
)

// The least loss of winning chances that earns each judgement.
const inaccuracyLoss, mistakeLoss, blunderLoss = 5, 10, 20

func judge(loss float64) Judgement {
	switch {
	case loss >= blunderLoss:
		return Blunder
	case loss >= mistakeLoss:
		return Mistake
	case loss >= inaccuracyLoss:
		return Inaccuracy
	}
	return ""
}

// Symbol returns "?!", "?", "??" or "".
func (j Judgement) Symbol() string {
	return map[Judgement]string{Inaccuracy: "?!", Mistake: "?", Blunder: "??"}[j]
}

// accuracy halves with every 15 points lost.
func accuracy(loss float64) float64 { return round(100 * math.Exp2(-loss/15)) }

// Tally sums up moves. Forced ones are left out.
type Tally struct {
	Moves        int     `json:"moves"`
	Accuracy     float64 `json:"accuracy"` // 0 if there are no moves
	Inaccuracies int     `json:"inaccuracies"`
	Mistakes     int     `json:"mistakes"`
	Blunders     int     `json:"blunders"`

	squaredLoss float64
}

// add works from the root mean square of the losses, so that easy moves do not hide a blunder.
func (t *Tally) add(m *Move) {
	if m.Forced {
		return
	}
	t.Moves++
	t.squaredLoss += m.Loss * m.Loss
	t.Accuracy = accuracy(math.Sqrt(t.squaredLoss / float64(t.Moves)))
	switch m.Judgement {
	case Inaccuracy:
		t.Inaccuracies++
	case Mistake:
		t.Mistakes++
	case Blunder:
		t.Blunders++
	}
}

// String returns text such as "91.2% accuracy, 2 inaccuracies, 1 mistake, 0 blunders".
func (t Tally) String() string {
	if t.Moves == 0 {
		return "no moves"
	}
	return fmt.Sprintf("%.1f%% accuracy, %s, %s, %s", t.Accuracy, count(t.Inaccuracies, "inaccuracy", "inaccuracies"),
		count(t.Mistakes, "mistake", "mistakes"), count(t.Blunders, "blunder", "blunders"))
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// Side returns the player of colour c.
func (r *Report) Side(c chess.Color) *Side {
	if c == chess.Black {
		return &r.Black
	}
	return &r.White
}
