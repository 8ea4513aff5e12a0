package engine

import (
	"fmt"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/wdl"
	"github.com/framchess/fram/internal/search"
	"github.com/framchess/fram/internal/search/hashtable"
	"github.com/framchess/fram/pgn"
)

// Score is how good a position is for the side to move.
type Score struct {
	// Centipawns is scaled so that 100 means an even chance of winning. Tablebase wins lie just under
	// 20,000 and mates just under 32,000, nearer ones higher, so it orders all scores.
	Centipawns int

	// Mate counts the moves to a forced mate, if IsMate. It is negative when the mover is being mated,
	// and 0 when that has happened.
	Mate   int
	IsMate bool

	// Win, Draw and Loss are the mover's chances against an equal engine, in thousandths.
	Win, Draw, Loss int
}

// String returns text such as "+0.35", "#3" or "#-2".
func (s Score) String() string {
	if s.IsMate {
		return fmt.Sprintf("#%d", s.Mate)
	}
	return fmt.Sprintf("%+.2f", float64(s.Centipawns)/100)
}

// Negate returns the score for the other side.
func (s Score) Negate() Score {
	return Score{-s.Centipawns, -s.Mate, s.IsMate, s.Loss, s.Draw, s.Win}
}

// Eval returns the score as PGN comments hold it, from White's side. mover is the side to move in the
// position that was searched.
func (s Score) Eval(mover chess.Color) pgn.Eval {
	if mover == chess.Black {
		s = s.Negate()
	}
	if s.IsMate {
		return pgn.Eval{Mate: s.Mate, IsMate: true}
	}
	return pgn.Eval{Centipawns: s.Centipawns}
}

// ScoreOf is the inverse of [Score.Eval]: it returns the score of the side to move in p. The chances
// depend on p's material. A mate in 0 means that this side has been mated.
func ScoreOf(eval pgn.Eval, p chess.Position) Score {
	sign := 1 - 2*int(p.Turn())
	mate := sign * eval.Mate
	plies := min(max(2*mate-1, -2*mate), search.MaxPly)
	switch {
	case eval.IsMate && mate > 0:
		return Score{Centipawns: search.Mate - plies, Mate: mate, IsMate: true, Win: 1000}
	case eval.IsMate:
		return Score{Centipawns: plies - search.Mate, Mate: mate, IsMate: true, Loss: 1000}
	}
	return withChances(min(max(sign*eval.Centipawns, -tablebaseCentipawns), tablebaseCentipawns), &p)
}

// withChances starts from rounded centipawns, so that a score that was stored as those comes back the same.
func withChances(centipawns int, p *chess.Position) Score {
	s := Score{Centipawns: centipawns}
	s.Win, s.Draw, s.Loss = wdl.Chances(wdl.Score(centipawns, p), p)
	return s
}

const tablebaseCentipawns = 20000

func newScore(score int, p *chess.Position) Score {
	switch {
	case score < 0:
		return newScore(-score, p).Negate()
	case score >= search.MinMate:
		return Score{Centipawns: score, Mate: (search.Mate - score + 1) / 2, IsMate: true, Win: 1000}
	case score >= search.MinWin:
		return Score{Centipawns: tablebaseCentipawns - (search.TablebaseWin - score), Win: 1000}
	}
	return withChances(min(wdl.Centipawns(score, p), tablebaseCentipawns/2), p)
}

// Bound says how a line's score relates to the true one.
type Bound uint8

// The bounds.
const (
	Exact      Bound = iota
	LowerBound       // the true score is at least this
	UpperBound       // the true score is at most this
)

// String returns "exact", "lower bound" or "upper bound".
func (b Bound) String() string {
	if b > UpperBound {
		return fmt.Sprintf("Bound(%d)", uint8(b))
	}
	return [...]string{"exact", "lower bound", "upper bound"}[b]
}

// Line is a move's score and the play that the engine expects, that move first.
type Line struct {
	Moves    []chess.Move
	Score    Score
	Bound    Bound
	Depth    int // 0 if there is no legal move, or no search has given the move a score
	SelDepth int
}

// Info is the state of a search. In a progress report either Lines or CurrentMove is set.
type Info struct {
	Lines         []Line // best first, as many as the MultiPV option asks for
	Depth         int
	Nodes         uint64
	TablebaseHits uint64
	Time          time.Duration
	HashFull      int // in thousandths

	CurrentMove       chess.Move // the root move being searched
	CurrentMoveNumber int        // from 1
}

// NodesPerSecond returns the search's speed.
func (i Info) NodesPerSecond() uint64 {
	return uint64(float64(i.Nodes) / max(i.Time, time.Microsecond).Seconds())
}

// Result is the end of a search. Lines holds at least one line, which has no moves if the game is over.
type Result struct {
	Move   chess.Move // NoMove if there is no legal move
	Ponder chess.Move // the expected reply, or NoMove
	Score  Score      // of Move
	Info
}

func newInfo(r search.Report, root *chess.Position) Info {
	info := Info{
		Depth: r.Depth, Nodes: r.Nodes, TablebaseHits: r.TablebaseHits, Time: r.Elapsed, HashFull: r.HashPermille,
		CurrentMove: r.Current, CurrentMoveNumber: r.CurrentNumber,
	}
	for _, l := range r.Lines {
		bound := [4]Bound{hashtable.Lower: LowerBound, hashtable.Upper: UpperBound}[l.Bound]
		score := newScore(l.Score, root)
		if len(l.Moves) == 0 && l.Score == 0 {
			score = Score{Draw: 1000}
		}
		info.Lines = append(info.Lines, Line{l.Moves, score, bound, l.Depth, l.SelDepth})
	}
	return info
}

func (i Info) firstLines(n int) Info {
	i.Lines = i.Lines[:min(n, len(i.Lines))]
	return i
}

func newResult(info Info) Result {
	best := info.Lines[0]
	result := Result{Score: best.Score, Info: info}
	if len(best.Moves) > 0 {
		result.Move = best.Moves[0]
	}
	if len(best.Moves) > 1 {
		result.Ponder = best.Moves[1]
	}
	return result
}
