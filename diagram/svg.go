package diagram

import (
	"cmp"
	_ "embed"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/framchess/fram/chess"
)

//go:embed pieces.svg
var pieces string

// Pieces returns an invisible SVG element with the pieces' shapes. See [Board.SharedPieces].
func Pieces() string { return pieces }

const (
	unit = 100 // a square's width, and a piece's

	lightSquare   Color = "#e9e4d4"
	darkSquare    Color = "#8ba3b3"
	lastMoveColor Color = "#f0d030"
	ink                 = "#1c2129"
)

// SVG returns the drawing.
func (b Board) SVG() string {
	c := canvas{Board: b}
	c.open()
	c.squares()
	c.fills()
	if !b.NoCoordinates {
		c.coordinates()
	}
	c.side(chess.White, "#fff", ink)
	c.side(chess.Black, "#2b313b", "#cfd5dd")
	for _, mark := range b.Marks {
		if mark.Shape != Fill {
			c.mark(mark)
		}
	}
	for _, arrow := range b.Arrows {
		c.arrow(arrow)
	}
	c.printf("</svg>\n")
	return c.text.String()
}

// WriteTo writes what SVG returns.
func (b Board) WriteTo(w io.Writer) (int64, error) {
	n, err := io.WriteString(w, b.SVG())
	return int64(n), err
}

type canvas struct {
	Board
	text strings.Builder
}

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(&c.text, format, args...) }

// escaped keeps a caller's text inside its attribute.
func escaped[Text ~string](text Text) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a Builder cannot fail
	return out.String()
}

func onBoard(s chess.Square) bool { return s < 64 }

// corner returns the top left corner of a square.
func (c *canvas) corner(s chess.Square) (x, y int) {
	if c.Bottom == chess.Black {
		return unit * (7 - s.File()), unit * s.Rank()
	}
	return unit * s.File(), unit * (7 - s.Rank())
}

func (c *canvas) centre(s chess.Square) (x, y int) {
	x, y = c.corner(s)
	return x + unit/2, y + unit/2
}

func (c *canvas) open() {
	c.printf(`<svg xmlns="http://www.w3.org/2000/svg" class="board" viewBox="0 0 800 800"`)
	if c.Size > 0 {
		c.printf(` width="%d" height="%d"`, c.Size, c.Size)
	}
	c.printf(` role="img" aria-label="%s">`+"\n", escaped(cmp.Or(c.Label, c.Position.FEN())))
	if !c.SharedPieces {
		c.text.WriteString(pieces[strings.Index(pieces, "<defs>"):strings.LastIndex(pieces, "</svg>")])
	}
}

func (c *canvas) squares() {
	c.printf(`<path fill="%s" d="M0 0h800v800H0z"/>`, escaped(cmp.Or(c.Light, lightSquare)))
	// A square is dark where just one of a column's stripe and a row's stripe covers it.
	c.printf(`<path fill="%s" fill-rule="evenodd" d="`, escaped(cmp.Or(c.Dark, darkSquare)))
	for at := unit; at < 8*unit; at += 2 * unit {
		c.printf("M%d 0h100v800h-100zM0 %dh800v100H0z", at, at)
	}
	c.printf("\"/>\n")
}

// fills draws all that lies under the pieces.
func (c *canvas) fills() {
	if c.LastMove != chess.NoMove {
		c.mark(Mark{c.LastMove.From(), lastMoveColor, Fill})
		c.mark(Mark{c.LastMove.To(), lastMoveColor, Fill})
	}
	for _, mark := range c.Marks {
		if mark.Shape == Fill {
			c.mark(mark)
		}
	}
	if c.Position.InCheck() {
		x, y := c.centre(c.Position.King(c.Position.Turn()))
		c.printf(`<circle cx="%d" cy="%d" r="48" fill="%s" opacity=".65"/>`+"\n", x, y, Red)
	}
}

func (c *canvas) coordinates() {
	c.printf(`<g font-family="sans-serif" font-size="22" font-weight="600" fill="#3c4b58">`)
	for i := range chess.Square(8) {
		x, y := c.corner(9 * i) // the long diagonal meets each file and rank once
		c.printf(`<text x="%d" y="793">%c</text>`, x+83, 'a'+rune(i))
		c.printf(`<text x="4" y="%d">%d</text>`, y+23, int(i)+1)
	}
	c.printf("</g>\n")
}

func (c *canvas) side(color chess.Color, body, details string) {
	c.printf(`<g fill="%s" color="%s" stroke="%s"`, body, details, ink)
	c.printf(` stroke-width="3.2" stroke-linejoin="round" stroke-linecap="round">`)
	for s, piece := range c.Position.All() {
		if piece.Color() == color {
			x, y := c.corner(s)
			c.printf(`<use href="#fram-%v" x="%d" y="%d"/>`, piece.Type(), x, y)
		}
	}
	c.printf("</g>\n")
}

func (c *canvas) mark(m Mark) {
	if !onBoard(m.Square) {
		return
	}
	color := escaped(cmp.Or(m.Color, Green))
	x, y := c.centre(m.Square)
	switch m.Shape {
	case Fill:
		c.printf(`<rect x="%d" y="%d" width="100" height="100" fill="%s" opacity=".45"/>`, x-unit/2, y-unit/2, color)
	case Dot:
		c.printf(`<circle cx="%d" cy="%d" r="15" fill="%s" opacity=".8"/>`, x, y, color)
	case Cross:
		c.printf(`<path d="M%d %dl56 56m0-56l-56 56" stroke="%s" stroke-width="11" opacity=".8"/>`, x-28, y-28, color)
	default:
		c.printf(`<circle cx="%d" cy="%d" r="45" fill="none" stroke="%s" stroke-width="7" opacity=".8"/>`, x, y, color)
	}
	c.printf("\n")
}

// arrow draws one that points right, and turns it into place. Its tail starts clear of the piece's centre.
func (c *canvas) arrow(a Arrow) {
	if !onBoard(a.From) || !onBoard(a.To) {
		return
	}
	if a.From == a.To {
		c.mark(Mark{a.From, a.Color, Ring})
		return
	}
	x, y := c.centre(a.From)
	toX, toY := c.centre(a.To)
	dx, dy := float64(toX-x), float64(toY-y)
	tip := int(math.Hypot(dx, dy)) - 5
	neck := tip - 40
	c.printf(`<path transform="translate(%d %d) rotate(%.1f)"`, x, y, math.Atan2(dy, dx)*180/math.Pi)
	c.printf(` d="M25 -8H%dV-24L%d 0 %d 24V8H25z"`, neck, tip, neck)
	c.printf(` fill="%s" opacity=".8"/>`+"\n", escaped(cmp.Or(a.Color, Green)))
}
