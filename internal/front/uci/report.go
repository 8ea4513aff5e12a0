package uci

import (
	"fmt"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/front/console"
)

// reporter writes one search's progress and result.
type reporter struct {
	console           *console.Console
	game              *chess.Game
	showWDL, chess960 bool
}

func (r reporter) info(info engine.Info) {
	if info.CurrentMove != chess.NoMove {
		r.console.Printf("info depth %d currmove %s currmovenumber %d",
			info.Depth, r.spell(info.CurrentMove)[0], info.CurrentMoveNumber)
	}
	for i, line := range info.Lines {
		if len(line.Moves) == 0 {
			r.console.Printf("info depth 0 score %s", r.score(line))
			continue
		}
		r.console.Printf("info depth %d seldepth %d multipv %d score %s "+
			"nodes %d nps %d hashfull %d tbhits %d time %d pv %s",
			line.Depth, line.SelDepth, i+1, r.score(line), info.Nodes, info.NodesPerSecond(), info.HashFull,
			info.TablebaseHits, info.Time.Milliseconds(), strings.Join(r.spell(line.Moves...), " "))
	}
}

func (r reporter) score(line engine.Line) string {
	s := line.Score
	text := fmt.Sprintf("cp %d", s.Centipawns)
	if s.IsMate {
		text = fmt.Sprintf("mate %d", s.Mate)
	}
	text += [...]string{engine.LowerBound: " lowerbound", engine.UpperBound: " upperbound"}[line.Bound]
	if r.showWDL {
		text += fmt.Sprintf(" wdl %d %d %d", s.Win, s.Draw, s.Loss)
	}
	return text
}

func (r reporter) bestMove(result engine.Result) string {
	switch {
	case result.Move == chess.NoMove:
		return "bestmove 0000"
	case result.Ponder == chess.NoMove:
		return "bestmove " + r.spell(result.Move)[0]
	}
	return "bestmove " + strings.Join(r.spell(result.Move, result.Ponder), " ponder ")
}

// spell writes a line from the root. A FEN with file letters makes the position Chess960, but a GUI
// that has not set UCI_Chess960 still expects standard castling as the king's two-square step.
func (r reporter) spell(moves ...chess.Move) []string {
	p := r.game.Position()
	words := make([]string, len(moves))
	for i, m := range moves {
		words[i] = m.String()
		if !r.chess960 && p.IsCastling(m) && m.From().File() == 4 {
			_, kingTo, _ := p.CastlingSquares(m)
			words[i] = chess.NewMove(m.From(), kingTo).String()
		}
		p.Make(m)
	}
	return words
}
