package output

import (
	"fmt"
	"math"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review"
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
		c := column{m, hundredths(x), round(100 - m.After.Chances), hundredths(x - step/2), hundredths(step)}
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

// diagram is a board, in units of one square.
type diagram struct {
	FEN          string
	Pieces       []placed
	Files, Ranks []string // from the left, and from the top
	Arrows       []arrow
}

type placed struct {
	Color, Type string
	X, Y        int
}

type arrow struct {
	Class                     string
	X, Y, Degrees, Neck, Head float64
}

// newDiagram draws p from one colour's side, with an arrow for each move that is not NoMove.
func newDiagram(p chess.Position, bottom string, played, best chess.Move) diagram {
	place := func(s chess.Square) (x, y int) {
		if bottom == chess.Black.String() {
			return 7 - int(s.File()), int(s.Rank())
		}
		return int(s.File()), 7 - int(s.Rank())
	}
	d := diagram{FEN: p.FEN(), Files: make([]string, 8), Ranks: make([]string, 8)}
	for i := range chess.Square(8) {
		x, y := place(9 * i)
		d.Files[x], d.Ranks[y] = (9 * i).String()[:1], (9 * i).String()[1:]
	}
	for s, piece := range p.All() {
		x, y := place(s)
		d.Pieces = append(d.Pieces, placed{piece.Color().String(), piece.Type().String(), x, y})
	}
	for i, m := range [2]chess.Move{played, best} {
		if m == chess.NoMove {
			continue
		}
		x, y := place(m.From())
		toX, toY := place(m.To())
		dx, dy := float64(toX-x), float64(toY-y)
		length := math.Hypot(dx, dy)
		d.Arrows = append(d.Arrows, arrow{
			[2]string{"played", "best"}[i], float64(x) + 0.5, float64(y) + 0.5,
			round(math.Atan2(dy, dx) * 180 / math.Pi), hundredths(length - 0.45), hundredths(length - 0.05),
		})
	}
	return d
}
