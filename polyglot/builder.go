package polyglot

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/framchess/fram/chess"
)

// Builder makes a book from games. The zero Builder takes every move of every game. Set its fields
// before the first game.
//
// A move's weight is 2 for each game that its side went on to win, and 1 for each that was drawn or has
// no result. A move that only lost is left out, since older programs fail on a weight of 0.
type Builder struct {
	MaxPlies int           // how far into each game to read; 0 for no limit
	MinGames int           // leave out a move that was played in fewer games
	Sides    []chess.Color // whose moves to take; empty for both

	// IgnoreResults makes a move's weight the number of its games, won or lost.
	IgnoreResults bool

	tallies map[choice]tally
	played  []turn // by the game being added
}

// choice is a move in a position.
type choice struct {
	key  uint64
	code uint16
}

type tally struct{ games, points uint32 }

type turn struct {
	choice
	points uint32
}

// Add counts a game's moves, up to a null move. If one within MaxPlies is illegal, it counts none.
// A move that the game repeats counts once.
func (b *Builder) Add(start chess.Position, moves []chess.Move, result chess.Result) error {
	if b.MaxPlies > 0 {
		moves = moves[:min(len(moves), b.MaxPlies)]
	}
	if err := b.replay(start, moves, result); err != nil {
		return err
	}
	slices.SortFunc(b.played, func(x, y turn) int { return x.compare(y.choice) })
	if b.tallies == nil {
		b.tallies = map[choice]tally{}
	}
	for _, t := range slices.Compact(b.played) {
		sum := b.tallies[t.choice]
		b.tallies[t.choice] = tally{sum.games + 1, sum.points + t.points}
	}
	return nil
}

func (c choice) compare(other choice) int {
	if c.key != other.key {
		return cmp.Compare(c.key, other.key)
	}
	return cmp.Compare(c.code, other.code)
}

func (b *Builder) replay(p chess.Position, moves []chess.Move, result chess.Result) error {
	b.played = b.played[:0]
	for ply, m := range moves {
		if m == chess.NoMove {
			break
		}
		if !p.IsLegal(m) { // it may be castling in the other spelling
			legal, err := p.ParseUCI(m.String())
			if err != nil {
				return fmt.Errorf("ply %d: %w", ply+1, err)
			}
			m = legal
		}
		wanted := len(b.Sides) == 0 || slices.Contains(b.Sides, p.Turn())
		if wanted && !castlesWithInnerRook(&p) {
			b.played = append(b.played, turn{choice{Key(p), encodeMove(&p, m)}, b.points(result, p.Turn())})
		}
		p.Make(m)
	}
	return nil
}

func (b *Builder) points(result chess.Result, mover chess.Color) uint32 {
	switch {
	case b.IgnoreResults || result != chess.WhiteWins && result != chess.BlackWins:
		return 1
	case (result == chess.WhiteWins) == (mover == chess.White):
		return 2
	}
	return 0
}

// castlesWithInnerRook finds the Chess960 positions that the format asks to leave out, since their key
// does not say which of two rooks on one side may castle.
func castlesWithInnerRook(p *chess.Position) bool {
	if !p.IsChess960() {
		return false
	}
	for rook := range p.CastlingRooks().Squares() {
		owner := p.PieceAt(rook).Color()
		for other := range p.Pieces(owner, chess.Rook).Squares() {
			beyond := other != rook && (other > rook) == (rook > p.King(owner))
			if beyond && other.Rank() == rook.Rank() {
				return true
			}
		}
	}
	return false
}

// Records returns the book so far, in the order of a file, for [Write]. Where a position's weights do
// not fit in 16 bits, they are scaled down together, to no less than 1.
func (b *Builder) Records() []Record {
	var kept []turn
	for c, t := range b.tallies {
		if int64(t.games) >= int64(b.MinGames) && t.points > 0 {
			kept = append(kept, turn{c, t.points})
		}
	}
	slices.SortFunc(kept, func(x, y turn) int {
		if x.key == y.key && x.points != y.points {
			return cmp.Compare(y.points, x.points)
		}
		return x.compare(y.choice)
	})

	records := make([]Record, len(kept))
	var scale uint64
	for i, t := range kept {
		if i == 0 || t.key != kept[i-1].key {
			scale = max(uint64(t.points), math.MaxUint16) // the position's heaviest move comes first
		}
		weight := max(uint64(t.points)*math.MaxUint16/scale, 1)
		records[i] = Record{Key: t.key, Code: t.code, Weight: uint16(weight)}
	}
	return records
}
