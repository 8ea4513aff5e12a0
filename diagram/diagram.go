// Package diagram draws chess positions as SVG, with arrows and marked squares.
//
// A drawing needs no style sheet, script or other file. It can be saved as a .svg file or put straight
// into HTML. The pieces were drawn for Fram, and share its licence.
package diagram

import "github.com/framchess/fram/chess"

// Board is a position and what to draw on it. The zero Board is empty, and seen from White's side.
// A king in check is always marked. Arrows and marks with a square off the board are left out.
type Board struct {
	Position chess.Position
	Bottom   chess.Color // the side nearest the viewer
	LastMove chess.Move  // its two squares are tinted, unless it is NoMove
	Arrows   []Arrow     // later ones lie on top
	Marks    []Mark

	Size          int    // the width in pixels; 0 fills the space that the page gives it
	Light, Dark   Color  // of the squares; "" for the default
	NoCoordinates bool   // leave out the names of the files and ranks
	Label         string // what a screen reader says; "" for the FEN

	// SharedPieces leaves out the pieces' shapes, for a page of many boards that holds [Pieces] once.
	SharedPieces bool
}

// Color is a colour as SVG writes it, such as "orange" or "#ff8800".
type Color string

// The four colours of arrows and marks in PGN comments.
const (
	Green  Color = "#128a45"
	Red    Color = "#dc2f3a"
	Blue   Color = "#1f62c9"
	Yellow Color = "#e69b00"
)

// Arrow points from one square to another. If they are the same, it is a ring.
type Arrow struct {
	From, To chess.Square
	Color    Color // "" for Green
}

// MoveArrow returns the arrow for a move.
func MoveArrow(m chess.Move, color Color) Arrow {
	return Arrow{From: m.From(), To: m.To(), Color: color}
}

// Mark draws attention to a square.
type Mark struct {
	Square chess.Square
	Color  Color // "" for Green
	Shape  Shape
}

// Shape is how a square is marked.
type Shape uint8

// The shapes. A fill lies under the piece, and the others over it.
const (
	Ring Shape = iota
	Fill
	Dot
	Cross
)
