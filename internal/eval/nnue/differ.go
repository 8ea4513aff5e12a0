package nnue

import (
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// maxRelations is a power of two above the relations of any board: 12 kinds of attacker on 62 targets,
// and 372 pairs of 48 pawns.
const maxRelations = 2048

type pieceList struct {
	count int
	rows  [64]RowPair
}

type relationList struct {
	count int
	rows  [maxRelations]RowPair
}

func (l *relationList) add(rows RowPair) {
	l.rows[l.count&(maxRelations-1)] = rows
	l.count++
}

// changes is the rows that lead from one position's accumulators to another's.
type changes struct {
	addedPieces, removedPieces       pieceList
	addedRelations, removedRelations relationList
	ahead                            rowTables
}

// rowTables says where the rows lie. Many are in no cache, so they are fetched as soon as they are listed.
type rowTables struct {
	pieces    *int16
	relations *int8
	width     int
}

// differ finds the changes between any two positions. It compares what they are and not how one came
// from the other, so a move, several moves and a start from nothing are all the same job.
type differ struct {
	changes
	kernel                     Kernel
	relations                  Families
	firstAttack, firstPawnPair RowPair
}

// prepare numbers the relations from firstRow.
func (d *differ) prepare(relations Families, kernel Kernel, firstRow int) {
	d.kernel = kernel
	d.ahead = rowTables{pieces: new(int16), relations: new(int8)} // fetching from no page at all is slow
	d.relations = relations
	d.firstAttack = RowPair(firstRow+relations.FirstRow(Attacks)) * bothHalves
	d.firstPawnPair = RowPair(firstRow+relations.FirstRow(PawnPairs)) * bothHalves
}

// look completes a sight that has its board.
func (d *differ) look(s *sight) {
	if d.relations&Attacks != 0 {
		d.kernel.findTargets(s)
	}
}

func (d *differ) compare(then, now *sight, l lens) {
	d.compareRelations(then, now, d.comparePieces(then, now, l), l)
}

func (d *differ) comparePieces(then, now *sight, l lens) (changed bitboard.Set) {
	changed = now.board.differences(&then.board)
	listPieces(&d.addedPieces, &now.board, changed, l)
	listPieces(&d.removedPieces, &then.board, changed, l)
	return changed
}

func (d *differ) compareRelations(then, now *sight, changed bitboard.Set, l lens) {
	d.addedRelations.count = 0
	d.removedRelations.count = 0
	if d.relations&Attacks != 0 {
		d.kernel.listAttacks(&d.changes, then, now, changed, attackFlips(l), d.firstAttack)
	}
	if d.relations&PawnPairs != 0 && changed&(now.board.pawns()|then.board.pawns()) != 0 {
		listPawnPairs(&d.addedRelations, &now.board, changed, l, d.firstPawnPair)
		listPawnPairs(&d.removedRelations, &then.board, changed, l, d.firstPawnPair)
	}
}

// Lister gives a trainer the rows of whole positions, by the code that the engine runs.
type Lister struct {
	differ
	shape      Shape
	empty, now sight
}

// NewLister returns a Lister that numbers the relations after the shape's PieceRows.
func NewLister(s Shape) *Lister {
	l := &Lister{shape: s}
	l.prepare(s.Relations, Fastest(), s.PieceRows())
	return l
}

// List returns the rows of a board with a king of each colour. They last until the next call.
func (l *Lister) List(b Board) (pieces, relations []RowPair) {
	views := [2]View{
		l.shape.ViewOf(chess.White, (b.kings() &^ b.black()).First()),
		l.shape.ViewOf(chess.Black, (b.kings() & b.black()).First()),
	}
	l.now.board = b
	l.look(&l.now)
	l.compare(&l.empty, &l.now, lensOf(views))
	return l.addedPieces.rows[:l.addedPieces.count], l.addedRelations.rows[:l.addedRelations.count]
}
