package syzygy

import (
	"errors"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// leaders is the kind of a part's leading group.
type leaders uint8

const (
	leadingPawns leaders = iota
	threeLeaders
	twoKings
)

// numbering gives each position of a part its place in the list of values.
type numbering struct {
	leaders leaders
	first   [3]chess.Piece // the start of the part's order
	lead    group
	groups  []group // all after the leading one
	size    uint64
}

type group struct {
	piece  chess.Piece
	count  int
	weight uint64 // of its digit
}

// noPlace stands for the place of a second group of pawns where there is none.
const noPlace = -1

var errOrder = errors.New("its order of pieces is impossible")

// newNumbering takes a part's order of pieces, which must add up to m, and the places of two digits.
func newNumbering(m material, pieces []chess.Piece, pawnFile, leadPlace, pawnPlace int) (n numbering, err error) {
	copy(n.first[:], pieces)
	var placings uint64
	var valid bool
	switch {
	case m.hasPawns():
		n.leaders = leadingPawns
		n.lead.count = m.count(pieces[0])
		placings = pawnsBefore(n.lead.count, pawnFile, 7)
		valid = pieces[0].Type() == chess.Pawn && startsWithAll(m, pieces)
	case m.hasLonePiece():
		n.leaders = threeLeaders
		n.lead.count = 3
		placings = triples
		valid = m.count(pieces[0])*m.count(pieces[1])*m.count(pieces[2]) == 1
	default:
		n.leaders = twoKings
		n.lead.count = 2
		placings = kingPairs
		valid = one(pieces[0])+one(pieces[1]) == bareKings
	}
	if !valid {
		return n, errOrder
	}
	for rest := pieces[n.lead.count:]; len(rest) > 0; rest = rest[m.count(rest[0]):] {
		if !startsWithAll(m, rest) || rest[0].Type() == chess.Pawn && len(n.groups) > 0 {
			return n, errOrder
		}
		n.groups = append(n.groups, group{piece: rest[0], count: m.count(rest[0])})
	}
	if leadPlace > len(n.groups) || pawnPlace > len(n.groups) || leadPlace == pawnPlace {
		return n, errOrder
	}
	n.weigh(placings, leadPlace, pawnPlace)
	return n, nil
}

// startsWithAll reports whether every piece like the first stands at the start.
func startsWithAll(m material, pieces []chess.Piece) bool {
	run := 1
	for run < len(pieces) && pieces[run] == pieces[0] {
		run++
	}
	return run == m.count(pieces[0])
}

// weigh sets the weight of each digit, and the size of the part.
func (n *numbering) weigh(leadPlacings uint64, leadPlace, pawnPlace int) {
	free := 64 - n.lead.count
	others := n.groups
	if pawnPlace != noPlace {
		free -= others[0].count
		others = others[1:]
	}
	n.size = 1
	for place := range len(n.groups) + 1 {
		var g *group
		var placings uint64
		switch place {
		case leadPlace:
			g = &n.lead
			placings = leadPlacings
		case pawnPlace:
			g = &n.groups[0]
			placings = choose[g.count][48-n.lead.count]
		default:
			g = &others[0]
			others = others[1:]
			placings = choose[g.count][free]
			free -= g.count
		}
		g.weight = n.size
		n.size *= placings
	}
}

// view is a position as a table sees it.
type view struct {
	position  *chess.Position
	swap      chess.Color  // Black if the colours are swapped
	mirror    chess.Square // xored into each square
	transpose bool
}

const (
	mirrorFiles chess.Square = 7
	mirrorRanks chess.Square = 56
)

func (v *view) squares(piece chess.Piece) (seen bitboard.Set) {
	for rest := v.position.Pieces(piece.Color()^v.swap, piece.Type()); rest != 0; rest = rest.Rest() {
		s := rest.First() ^ v.mirror
		if v.transpose {
			s = (s>>3 | s<<3) & 63
		}
		seen |= s.Set()
	}
	return seen
}

// facePawn mirrors the view to put the leading pawn on files a to d, and returns that file.
func (v *view) facePawn(pawn chess.Piece) int {
	pawns := v.squares(pawn)
	leader := pawns.First()
	for rest := pawns.Rest(); rest != 0; rest = rest.Rest() {
		if pawnNumber(rest.First()) > pawnNumber(leader) {
			leader = rest.First()
		}
	}
	if leader.File() > 3 {
		v.mirror ^= mirrorFiles
	}
	return min(leader.File(), 7-leader.File())
}

// faceLeaders mirrors a view without pawns as the leading pieces require, and returns their squares.
func (v *view) faceLeaders(pieces []chess.Piece) (squares [3]chess.Square, all bitboard.Set) {
	first := v.squares(pieces[0]).First()
	if first.File() > 3 {
		v.mirror ^= mirrorFiles
	}
	if first.Rank() > 3 {
		v.mirror ^= mirrorRanks
	}
	for _, piece := range pieces {
		if s := v.squares(piece); s&diagonal == 0 {
			v.transpose = s&belowDiagonal == 0
			break
		}
	}
	for i, piece := range pieces {
		squares[i] = v.squares(piece).First()
		all |= squares[i].Set()
	}
	return squares, all
}

// index returns the number of a position of the part. A view with pawns must already face its leader.
func (n *numbering) index(v *view) uint64 {
	var digit uint64
	var taken bitboard.Set
	if n.leaders == leadingPawns {
		taken = v.squares(n.first[0])
		digit = numberPawns(taken)
	} else {
		var s [3]chess.Square
		s, taken = v.faceLeaders(n.first[:n.lead.count])
		if n.leaders == threeLeaders {
			digit = numberTriple(s[0], s[1], s[2])
		} else {
			digit = uint64(kingPairNumbers[s[0]][s[1]])
		}
	}
	index := digit * n.lead.weight
	for _, g := range n.groups {
		squares := v.squares(g.piece)
		free := ^taken
		if g.piece.Type() == chess.Pawn {
			free &^= bitboard.Rank1
		}
		index += numberSet(squares, free) * g.weight
		taken |= squares
	}
	return index
}
