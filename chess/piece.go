package chess

// Color is a side.
type Color uint8

// The two sides.
const (
	White Color = iota
	Black
)

// Other returns the opponent of c.
func (c Color) Other() Color { return c ^ 1 }

// Relative returns s as c sees it from its own side of the board: Black's e7 is e2.
func (c Color) Relative(s Square) Square { return s ^ Square(c)*56 }

// String returns "white" or "black".
func (c Color) String() string { return [2]string{"white", "black"}[c&1] }

// PieceType is a kind of piece, of either colour.
type PieceType uint8

// The kinds of piece.
const (
	NoPieceType PieceType = iota
	Pawn
	Knight
	Bishop
	Rook
	Queen
	King
)

// String returns the English name, such as "knight".
func (t PieceType) String() string {
	return [8]string{"none", "pawn", "knight", "bishop", "rook", "queen", "king", "none"}[t&7]
}

// Piece is a coloured piece. Its values lie below 16, so it can index an array.
type Piece uint8

// The pieces, and NoPiece for an empty square.
const (
	NoPiece Piece = 0

	WhitePawn, WhiteKnight, WhiteBishop, WhiteRook, WhiteQueen, WhiteKing Piece = 1, 2, 3, 4, 5, 6
	BlackPawn, BlackKnight, BlackBishop, BlackRook, BlackQueen, BlackKing Piece = 9, 10, 11, 12, 13, 14
)

const pieceLetters = ".PNBRQK??pnbrqk?"

// NewPiece returns c's piece of type t.
func NewPiece(c Color, t PieceType) Piece { return Piece(c)<<3 | Piece(t) }

// Type returns the kind of piece, or NoPieceType for NoPiece.
func (p Piece) Type() PieceType { return PieceType(p & 7) }

// Color returns the owner of p, which must not be NoPiece.
func (p Piece) Color() Color { return Color(p >> 3 & 1) }

// String returns the letter that FEN uses, or "." for NoPiece.
func (p Piece) String() string { return pieceLetters[p&15 : p&15+1] }
