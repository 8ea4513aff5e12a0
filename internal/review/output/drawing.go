package output

import (
	"fmt"
	"html/template"
	"math"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/diagram"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/tactic"
)

// graph is White's chances through a game. Lengths are percentages, so that it stretches to any
// width while its dots and labels keep their shape.
type graph struct {
	Outline string // points of the area that is White's
	Columns []column
	Ticks   []column
}

type column struct {
	moveView
	X, Y, Left, Width float64
}

func newGraph(start review.Eval, moves []moveView) graph {
	var g graph
	var outline strings.Builder
	fmt.Fprintf(&outline, "0,100 0,%.1f", 100-start.Chances)
	step, every := 100/float64(max(1, len(moves))), 5*(1+len(moves)/100)
	for i, m := range moves {
		x := float64(i+1) * step
		c := column{moveView: m, X: hundredths(x), Y: round(100 - m.After.Chances), Left: hundredths(x - step/2), Width: hundredths(step)}
		fmt.Fprintf(&outline, " %v,%v", c.X, c.Y)
		g.Columns = append(g.Columns, c)
		if m.Position.Turn() == chess.White && m.Number%every == 0 && x < 98 {
			g.Ticks = append(g.Ticks, c)
		}
	}
	g.Outline = outline.String() + " 100,100"
	return g
}

func round(x float64) float64 { return math.Round(10*x) / 10 }

func hundredths(x float64) float64 { return math.Round(100*x) / 100 }

// drawBoard trusts the diagram package to escape what it writes.
func drawBoard(p chess.Position, bottom chess.Color, arrows []diagram.Arrow) template.HTML {
	return template.HTML(diagram.Board{Position: p, Bottom: bottom, Arrows: arrows, SharedPieces: true}.SVG())
}

// drawAnalysis draws a position with its best move.
func drawAnalysis(a *review.Analysis) template.HTML {
	var arrows []diagram.Arrow
	if len(a.Lines) > 0 {
		arrows = append(arrows, diagram.MoveArrow(a.Lines[0].Moves[0], diagram.Green))
	}
	return drawBoard(a.Position, chess.White, arrows)
}

// drawMove draws the position before a marked move, with the one tactic that tells most.
func drawMove(m *review.Move, fromMoversSide bool) template.HTML {
	var arrows []diagram.Arrow
	add := func(color diagram.Color, more []tactic.Arrow) {
		for _, a := range more {
			arrows = append(arrows, diagram.Arrow{From: a.From, To: a.To, Color: color})
		}
	}
	missed := m.NamesBetter() || len(m.Tactics) == 0
	switch {
	case missed && len(m.MissedTactics) > 0:
		add(diagram.Blue, m.MissedArrows()[1:])
	case len(m.Tactics) > 0:
		add(diagram.Yellow, m.Arrows())
	}
	arrows = append(arrows, diagram.MoveArrow(m.Move, diagram.Red), diagram.MoveArrow(m.Best, diagram.Green))
	bottom := chess.White
	if fromMoversSide {
		bottom = m.Position.Turn()
	}
	return drawBoard(m.Position, bottom, arrows)
}
