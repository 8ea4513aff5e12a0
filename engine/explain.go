package engine

import (
	"fmt"
	"strings"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/classic"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/eval/wdl"
)

// Explanation is what the two evaluations see in a position without searching. All its scores are
// in the centipawns of [Score].
type Explanation struct {
	Position chess.Position `json:"fen"`

	// Classic and NNUE are the scores of the hand-written evaluation and of the network, for the
	// side to move.
	Classic int `json:"classic"`
	NNUE    int `json:"nnue"`

	// Phase is the middlegame's share in each term, in percent. It falls as pieces leave the board.
	Phase int `json:"phase"`

	// Terms make up the hand-written evaluation. Their names and order may change between releases.
	Terms []Term `json:"terms"`

	Attacks AttackCounts `json:"attacks"`
}

// Term is one reason for a score.
type Term struct {
	Name string `json:"name"`

	// White and Black are what each side earns. They are zero in a term that adjusts the sum of the
	// others, such as the one that cancels a lead that cannot win.
	White Phases `json:"white"`
	Black Phases `json:"black"`

	// Net is the effect on the score, from White's side. The terms' Net values add up to
	// [Explanation.Classic] exactly, or to its negation when Black is to move.
	Net int `json:"net"`
}

// Meaning says in a few words what the term weighs, such as "Two pawns on one file".
func (t Term) Meaning() string { return classic.Meaning(t.Name) }

// Phases is what something is worth on a full board, and when only kings and pawns are left.
type Phases struct {
	Middlegame int `json:"middlegame"`
	Endgame    int `json:"endgame"`
}

// AttackCounts holds for each square, a1 first, how many of a side's pieces attack it directly,
// pinned or not, with no x-rays.
type AttackCounts struct {
	White [64]int `json:"white"`
	Black [64]int `json:"black"`
}

// Explain evaluates p with the hand-written evaluation, term by term, and with the built-in network.
// Neither looks ahead, so neither sees a mate or the end of an exchange. It fails only if p does not
// pass [chess.Position.Validate].
func Explain(p chess.Position) (Explanation, error) { return explain(p, nnue.Default()) }

// Explain is like the function [Explain], with the network that the option EvalFile names.
func (e *Engine) Explain(p chess.Position) (Explanation, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return explain(p, e.network)
}

func explain(p chess.Position, network *nnue.Network) (Explanation, error) {
	if err := p.Validate(); err != nil {
		return Explanation{}, err
	}
	centipawns := func(score int) int { return wdl.Centipawns(score, &p) }
	phases := func(v classic.Pair) Phases { return Phases{centipawns(v.Middle()), centipawns(v.End())} }
	terms, phase := classic.Explain(&p)
	x := Explanation{
		Position: p,
		Classic:  centipawns(classic.New().Evaluate(&p)),
		NNUE:     centipawns(network.Evaluate(&p)),
		Phase:    (100*phase + classic.MaxPhase/2) / classic.MaxPhase,
	}
	sum := 0
	for _, t := range terms {
		// Rounding the running sum, not each term, keeps the total exact.
		net := centipawns(sum+t.Net) - centipawns(sum)
		sum += t.Net
		x.Terms = append(x.Terms, Term{t.Name, phases(t.Sides[chess.White]), phases(t.Sides[chess.Black]), net})
	}
	white, black := p.AttackCounts(chess.White), p.AttackCounts(chess.Black)
	for s := range bitboard.NoSquare {
		x.Attacks.White[s], x.Attacks.Black[s] = white.At(s), black.At(s)
	}
	return x, nil
}

// String returns the board beside the attack counts, a table of the terms, and both scores from
// White's side. It does not end with a line break.
func (x Explanation) String() string {
	var b strings.Builder
	x.writeBoards(&b)
	const row = "%-22s %7s %7s  %7s %7s  %7s\n"
	fmt.Fprintf(&b, "\n%-22s %15s  %15s\n", "", "White", "Black")
	fmt.Fprintf(&b, row, "Term", "middle", "end", "middle", "end", "Net")
	for _, t := range x.Terms {
		fmt.Fprintf(&b, row, t.Name, formatTerm(t.White.Middlegame), formatTerm(t.White.Endgame),
			formatTerm(t.Black.Middlegame), formatTerm(t.Black.Endgame), formatTerm(t.Net))
	}
	sign, mover := 1, "White"
	if x.Position.Turn() == chess.Black {
		sign, mover = -1, "Black"
	}
	fmt.Fprintf(&b, "\n%s to move, %d%% middlegame.\n", mover, x.Phase)
	if x.Position.InCheck() {
		b.WriteString("The king is in check, where a score without a search means little.\n")
	}
	fmt.Fprintf(&b, "Classic evaluation %7v (White's side)\n", Score{Centipawns: sign * x.Classic})
	fmt.Fprintf(&b, "NNUE evaluation    %7v (White's side)", Score{Centipawns: sign * x.NNUE})
	return b.String()
}

func formatTerm(centipawns int) string {
	if centipawns == 0 {
		return "."
	}
	return Score{Centipawns: centipawns}.String()
}

func (x *Explanation) writeBoards(b *strings.Builder) {
	fmt.Fprintf(b, "%-23s%-27s%s\n", "", "White's attacks", "Black's attacks")
	for i, line := range strings.Split(x.Position.Diagram(), "\n") {
		b.WriteString(line)
		for _, counts := range []*[64]int{&x.Attacks.White, &x.Attacks.Black} {
			b.WriteString("   ")
			for file := range 8 {
				switch rank := 7 - i; {
				case rank < 0:
					fmt.Fprintf(b, "%3c", 'a'+file)
				case counts[bitboard.SquareAt(file, rank)] == 0:
					b.WriteString("  .")
				default:
					fmt.Fprintf(b, "%3d", counts[bitboard.SquareAt(file, rank)])
				}
			}
		}
		b.WriteByte('\n')
	}
}
