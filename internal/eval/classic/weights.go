package classic

import (
	"reflect"
	"unsafe"
)

// Pair is a middlegame and an endgame value in one integer, so that one addition serves both.
type Pair int64

// P returns the Pair of two values.
func P(middle, end int) Pair { return Pair(middle) + Pair(end)<<32 }

// Middle returns the middlegame value.
func (p Pair) Middle() int { return int(int32(p)) }

// End returns the endgame value.
func (p Pair) End() int { return int((p + 1<<31) >> 32) }

// MaxPhase is the phase of a full board. With only kings and pawns it is 0.
const MaxPhase = 24

func (p Pair) taper(phase int) int { return (p.Middle()*phase + p.End()*(MaxPhase-phase)) / MaxPhase }

// Weights is every number that the tuner sets. A tag starts a term, which runs to the next tag.
//
// Ranks count from a side's own back rank, from 0. "Edge" is a file's distance from the nearer edge,
// "mover" is 1 for the side to move, and "offset" is a square's place relative to a king. A "piece"
// is a knight, bishop, rook or queen; a "type" may also be a pawn or a king.
type Weights struct {
	Material [5]Pair `term:"Material"`

	WithOwn   [5][5]Pair `term:"Imbalance"` // for each two men of these types
	WithEnemy [5][5]Pair
	PawnCount [9][9]Pair    // its own, the enemy's
	Exchange  [3][5][7]Pair // lead in queens, rooks and minor pieces

	// The board is mirrored to put the side's own king on files a to d.
	Square [2][6][64]Pair `term:"Piece squares"` // kings on opposite wings, type, square

	NearOwnKing   [4][offsets]Pair `term:"King tropism"` // piece, offset
	NearEnemyKing [4][offsets]Pair

	Mobility  [4][28]Pair `term:"Mobility"` // piece, squares
	SafeMoves [4][8]Pair  // piece, squares where it would not be lost
	Advance   [4]Pair     // piece; for each square in the enemy half

	Isolated  [2][4]Pair    `term:"Isolated pawns"`  // opposed, edge
	Doubled   [2][4]Pair    `term:"Doubled pawns"`   // isolated, edge
	Backward  [2][8]Pair    `term:"Backward pawns"`  // opposed, rank
	Phalanx   [4][8]Pair    `term:"Connected pawns"` // edge, rank
	Supported [2][4][8]Pair // opposed, edge, rank

	// Each is by a pawn's edge and rank, and the rank of another pawn (0 for none).
	Neighbour [4][8][8]Pair `term:"Pawn formation"` // its own side's, on the next file inward
	Opponent  [4][8][8]Pair // the enemy's, on that file
	Facing    [4][8][8]Pair // the enemy's, ahead

	Passed          [4][8]Pair `term:"Passed pawns"` // edge, rank
	PassedConnected [8]Pair    // rank
	PassedOwnKing   [8][8]Pair // rank, distance to the square in front
	PassedEnemyKing [8][8]Pair
	PassedPath      [2][paths][8]Pair // mover, path, rank
	PassedEscorted  [8]Pair           // rank
	PassedAgainst   [6][8]Pair        // the enemy's only kind of piece, rank
	Unstoppable     [8]Pair           // rank
	KeySquare       Pair

	Candidate [2][8]Pair `term:"Candidate passers"` // supported, rank
	Hidden    [8]Pair    `term:"Hidden passers"`    // rank

	Shelter         [2][4][8]Pair `term:"King shelter"` // the king's own file, edge, rank of the pawn (0 for none)
	PawnNearOwnKing [offsets]Pair
	PawnByOwnKing   [32][48]Pair // the king's square and the pawn's, mirrored together
	Castling        [3]Pair      // rights left

	Storm             [2][4][8]Pair `term:"Pawn storm"` // blocked, edge, the pawn's rank as the enemy sees it
	PawnNearEnemyKing [offsets]Pair
	PawnByEnemyKing   [32][48]Pair

	KingToOwnPawn  [8]Pair `term:"King activity"` // distance to the nearest (0 for none)
	KingToWeakPawn [8]Pair // to the nearest enemy pawn that no pawn defends
	KingMoves      [9]Pair

	Outpost         [2][2]Pair `term:"Outposts"` // knight or bishop, supported
	OutpostInReach  [2]Pair
	MinorBehindPawn [2]Pair `term:"Minor pieces"`
	LongDiagonal    Pair

	BishopPair Pair `term:"Bishop pair"`

	// Each is for a pawn on the bishop's colour.
	BishopPawns       [2]Pair `term:"Bad bishops"` // the bishop is defended by a pawn
	BishopFixedPawns  Pair
	BishopCentrePawns Pair // and for each blocked central pawn
	BishopEnemyPawns  Pair

	RookOpenFile     [4]Pair `term:"Rooks"` // edge
	RookHalfOpenFile [4]Pair
	RookBlockedFile  Pair
	RookSeventh      Pair
	RooksConnected   Pair
	RookBehindPasser [2]Pair // the pawn is the enemy's

	Threat       [2][3][6][5]Pair `term:"Threats"` // mover, defence, cheapest attacker, victim
	DoubleThreat [2]Pair          // mover
	PushThreat   [2]Pair
	QueenHunt    [2][3]Pair // mover, piece; for each safe move that attacks the queen
	Hanging      [2][5]Pair `term:"Hanging pieces"` // mover, victim
	Loose        Pair       // for each enemy piece that nothing defends
	LoosePawn    Pair
	ExposedPawn  Pair // weak, and on a file open to a rook

	Pin         [2][5]Pair `term:"Pins"` // mover, victim
	PinAttacked [2]Pair
	QueenPin    [2]Pair
	Discovery   [2]Pair

	Control    [2]Pair `term:"Square control"` // in the centre, elsewhere in the enemy half
	Restricted Pair
	Space      Pair
	FreePawns  Pair

	Tempo Pair `term:"Tempo"`

	// These add up to the danger that a side poses to the enemy king.
	DangerBase       [2]Pair `term:"King attack" sum:"danger"` // mover
	DangerNoQueen    Pair
	DangerForce      [2][12]Pair // attacker or defender, worth of its pieces in threes
	DangerAttackers  [8]Pair     // how many
	DangerAttacker   [4]Pair     // piece
	DangerZoneHits   [4]Pair     // piece; for each square of the zone
	DangerNextToKing Pair
	DangerWeak       Pair
	DangerOutnumber  Pair
	DangerSafeCheck  [2][4][2]Pair // mover, piece, several
	DangerOtherCheck [4]Pair
	DangerContact    [2]Pair // mover
	DangerFlank      [2]Pair // attacked once, twice
	DangerDefence    [2]Pair
	DangerGuards     [4]Pair // piece
	DangerFlights    [9]Pair // how many
	DangerOpenLines  [2]Pair // diagonal, straight
	DangerPins       Pair
	DangerDiscovery  Pair
	DangerKing       [32]Pair
	DangerShelter    [2][4][8]Pair
	DangerStorm      [2][4][8]Pair

	// These add up to what the side that is ahead gains or loses by having play left.
	InitiativeBase       Pair `term:"Initiative" sum:"initiative"`
	InitiativePawns      Pair
	InitiativeAsymmetry  Pair
	InitiativeBothWings  Pair
	InitiativePawnEnding Pair
	InitiativeKingRank   Pair
	InitiativeRammed     Pair

	// These add up to a change in the factor, in 256ths, on the score of the side that is ahead.
	ScalePawns       [9]Pair `term:"Trades and scaling" sum:"scale"` // its own
	ScaleEnemyPawns  [9]Pair
	ScaleLead        [7][5]Pair // in pawns, in pieces
	ScaleBestPasser  [8]Pair    // rank
	ScaleEnemyPieces [8]Pair
	ScaleFewPawns    [2][8]Pair       // pawns, lead in pieces
	ScaleEnding      [endings][4]Pair // ending, lead in pawns
	ScalePassers     [endings][3]Pair
	ScaleBlockade    [endings]Pair
	ScaleOneWing     [endings]Pair
	ScaleWidth       [8]Pair // files between its outermost pawns
	ScaleRammed      [9]Pair
	ScaleWrongCorner Pair
}

// Count is the number of weights.
const Count = int(unsafe.Sizeof(Weights{}) / unsafe.Sizeof(Pair(0)))

// Tuned returns a copy of the weights that the evaluation uses.
func Tuned() Weights { return w }

// All returns the weights as one list, in the order of their fields.
func (ws *Weights) All() *[Count]Pair { return (*[Count]Pair)(unsafe.Pointer(ws)) }

// Index returns the place in All of a weight that lies in ws.
func (ws *Weights) Index(weight *Pair) int {
	return int((uintptr(unsafe.Pointer(weight)) - uintptr(unsafe.Pointer(ws))) / unsafe.Sizeof(*weight))
}

// Sum names what a weight is added to.
type Sum uint8

// The sums. Only the first goes into the score as it is.
const (
	Linear Sum = iota
	Danger
	Initiative
	Scale
)

// Field describes a field of Weights.
type Field struct {
	Name, Term string
	Sum        Sum
	Start, End int // its part of All
}

// Fields lists the fields of Weights in order.
func Fields() (fields []Field) {
	sums := map[string]Sum{"danger": Danger, "initiative": Initiative, "scale": Scale}
	var f Field
	for field := range reflect.TypeFor[Weights]().Fields() {
		if term := field.Tag.Get("term"); term != "" {
			f.Term, f.Sum = term, sums[field.Tag.Get("sum")]
		}
		f.Name = field.Name
		f.Start = f.End
		f.End = f.End + int(field.Type.Size()/unsafe.Sizeof(Pair(0)))
		fields = append(fields, f)
	}
	return fields
}
