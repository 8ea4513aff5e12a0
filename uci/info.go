package uci

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/pgn"
)

// Info is one report from a search. An engine sends what it likes, and the other fields are zero.
// Every line of moves is cut before its first illegal one.
type Info struct {
	Moves    []chess.Move // the play that the engine expects
	Rank     int          // of Moves among the lines that MultiPV asks for, from 1
	Score    Score
	HasScore bool
	Bound    Bound

	Depth, SelDepth int
	Time            time.Duration
	Nodes           uint64
	NodesPerSecond  uint64
	TablebaseHits   uint64
	HashFull        int // in thousandths
	CPULoad         int // in thousandths

	CurrentMove       chess.Move
	CurrentMoveNumber int          // from 1
	CurrentLine       []chess.Move // with UCI_ShowCurrLine
	Refutation        []chess.Move // with UCI_ShowRefutations: a move, then the line that refutes it

	Text string // what follows "info string"
}

// Score is how good a position is for the side to move.
type Score struct {
	// Centipawns is on the engine's own scale. For a mate it lies just under a million, nearer ones
	// higher, so it orders all scores.
	Centipawns int

	// Mate counts the moves to a forced mate, if IsMate. It is negative when the mover is being mated,
	// and 0 when that has happened.
	Mate   int
	IsMate bool

	// Win, Draw and Loss are the mover's chances in thousandths, from engines that have UCI_ShowWDL.
	Win, Draw, Loss int
}

const mateCentipawns = 1_000_000

// Negate returns the score for the other side.
func (s Score) Negate() Score {
	s.Centipawns = -s.Centipawns
	s.Mate = -s.Mate
	s.Win, s.Loss = s.Loss, s.Win
	return s
}

// Eval returns the score from White's side, as a PGN comment holds it, given whose move it was.
func (s Score) Eval(mover chess.Color) pgn.Eval {
	if mover == chess.Black {
		s = s.Negate()
	}
	if s.IsMate {
		return pgn.Eval{Mate: s.Mate, IsMate: true}
	}
	return pgn.Eval{Centipawns: s.Centipawns}
}

// String returns text such as "+0.35", "#3" or "#-2".
func (s Score) String() string {
	if s.IsMate {
		return fmt.Sprintf("#%d", s.Mate)
	}
	return fmt.Sprintf("%+.2f", float64(s.Centipawns)/100)
}

func (s *Score) setMate(moves int) {
	s.Mate = moves
	s.IsMate = true
	s.Centipawns = -mateCentipawns - moves
	if moves > 0 {
		s.Centipawns = mateCentipawns - moves
	}
}

// Bound says how a reported score relates to the true one.
type Bound uint8

// The bounds.
const (
	Exact      Bound = iota
	LowerBound       // the true score is at least this
	UpperBound       // the true score is at most this
)

// String returns "exact", "lowerbound" or "upperbound".
func (b Bound) String() string {
	switch b {
	case LowerBound:
		return "lowerbound"
	case UpperBound:
		return "upperbound"
	}
	return "exact"
}

// parseInfo skips unknown words, and fields whose value cannot be read.
func parseInfo(text string, root chess.Position) Info {
	var info Info
	w := words{text}
	for w.rest != "" {
		field := w.next()
		switch field {
		case "string":
			info.Text = w.rest
			w.rest = ""
		case "pv":
			info.Moves = w.line(root)
		case "refutation":
			info.Refutation = w.line(root)
		case "currline":
			w.number() // of the processor, which may be left out
			info.CurrentLine = w.line(root)
		case "currmove":
			info.CurrentMove, _ = w.move(root)
		case "lowerbound":
			info.Bound = LowerBound
		case "upperbound":
			info.Bound = UpperBound
		case "wdl":
			for _, chance := range []*int{&info.Score.Win, &info.Score.Draw, &info.Score.Loss} {
				n, _ := w.number()
				*chance = int(n)
			}
		default:
			if n, ok := w.number(); ok {
				info.set(field, n)
			}
		}
	}
	if info.HasScore || len(info.Moves) > 0 {
		info.Rank = max(info.Rank, 1)
	}
	return info
}

func (i *Info) set(field string, n int64) {
	count := uint64(max(n, 0))
	switch field {
	case "cp":
		i.Score.Centipawns = int(n)
		i.HasScore = true
	case "mate":
		i.Score.setMate(int(n))
		i.HasScore = true
	case "multipv":
		i.Rank = int(count)
	case "depth":
		i.Depth = int(count)
	case "seldepth":
		i.SelDepth = int(count)
	case "time":
		i.Time = time.Duration(count) * time.Millisecond
	case "nodes":
		i.Nodes = count
	case "nps":
		i.NodesPerSecond = count
	case "tbhits":
		i.TablebaseHits = count
	case "hashfull":
		i.HashFull = int(count)
	case "cpuload":
		i.CPULoad = int(count)
	case "currmovenumber":
		i.CurrentMoveNumber = int(count)
	}
}

// words is the unread part of a line. A method that fails reads nothing.
type words struct{ rest string }

func (w *words) next() (word string) {
	word, w.rest = cutWord(w.rest)
	return word
}

func (w *words) number() (int64, bool) {
	word, rest := cutWord(w.rest)
	n, err := strconv.ParseInt(word, 10, 64)
	if err != nil {
		return 0, false
	}
	w.rest = rest
	return n, true
}

func (w *words) move(p chess.Position) (chess.Move, bool) {
	word, rest := cutWord(w.rest)
	m, err := p.ParseUCI(strings.ToLower(word)) // some engines write e7e8Q
	if err != nil || m == chess.NoMove {
		return chess.NoMove, false
	}
	w.rest = rest
	return m, true
}

func (w *words) line(p chess.Position) (moves []chess.Move) {
	for {
		m, ok := w.move(p)
		if !ok {
			return moves
		}
		moves = append(moves, m)
		p.Make(m)
	}
}
