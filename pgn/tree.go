package pgn

import (
	"fmt"
	"slices"

	"github.com/framchess/fram/chess"
)

// Tree is a game as nodes that know their parents and their positions. It shares nothing with the
// games that it comes from or gives.
type Tree struct {
	Tags   Tags
	Result chess.Result
	Root   *Node // the starting position
}

// NewTree returns a tree with no moves.
func NewTree(start chess.Position) *Tree { return &Tree{Root: &Node{position: start}} }

// Tree returns the game as a tree, or an error if one of its moves is illegal. A variation that has no
// move becomes a comment, and one on the first move of another becomes its sibling.
func (g *Game) Tree() (*Tree, error) {
	start, err := g.start()
	if err != nil {
		return nil, err
	}
	root := &Node{position: start, Comments: slices.Clone(g.Comments)}
	if err := root.grow(g.Moves); err != nil {
		return nil, err
	}
	end := root.End()
	end.Comments = append(end.Comments, g.Trailing...)
	return &Tree{slices.Clone(g.Tags), g.Result, root}, nil
}

// grow gives n a new last child for the first of the moves, and so on down the line.
func (n *Node) grow(moves []Move) error {
	for _, m := range moves {
		child, err := n.addChild(m.Move)
		if err != nil {
			return fmt.Errorf("move %d: %w", n.position.FullmoveNumber(), err)
		}
		child.NAGs = slices.Clone(m.NAGs)
		child.Comments = slices.Clone(m.Comments)
		for _, v := range m.Variations {
			if len(v.Moves) == 0 {
				child.Comments = slices.Concat(child.Comments, v.Comments, v.Trailing)
				continue
			}
			place := len(n.children)
			if err := n.grow(v.Moves); err != nil {
				return err
			}
			n.children[place].Before = slices.Clone(v.Comments)
			n.children[place].Trailing = slices.Clone(v.Trailing)
		}
		n = child
	}
	return nil
}

// Game returns the tree as a game, to be written.
func (t *Tree) Game() *Game {
	g := &Game{Tags: slices.Clone(t.Tags), Start: t.Root.position, Result: t.Result}
	g.Comments = slices.Clone(t.Root.Comments)
	g.continueFrom(t.Root)
	return g
}

// String returns the tree as [Write] writes its game.
func (t *Tree) String() string { return t.Game().String() }

// continueFrom adds the main line after n, with its variations.
func (l *Line) continueFrom(n *Node) {
	for ; n.Next() != nil; n = n.Next() {
		next := n.Next()
		before := l.lastComments()
		*before = append(*before, next.Before...)
		m := next.annotatedMove()
		m.Comments = append(m.Comments, next.Trailing...)
		for _, other := range n.children[1:] {
			v := Line{slices.Clone(other.Before), []Move{other.annotatedMove()}, slices.Clone(other.Trailing)}
			v.continueFrom(other)
			m.Variations = append(m.Variations, v)
		}
		l.Moves = append(l.Moves, m)
	}
}

func (n *Node) annotatedMove() Move {
	return Move{Move: n.move, NAGs: slices.Clone(n.NAGs), Comments: slices.Clone(n.Comments)}
}

// Merge adds the moves, glyphs and comments of g that the tree lacks. The tree keeps its tags, its
// result and the order of its lines. A game from a set-up position joins at the first node that has
// that position; if none has, the error wraps [ErrNotInTree].
func (t *Tree) Merge(g *Game) error {
	other, err := g.Tree()
	if err != nil {
		return err
	}
	joint := t.Root.FindPosition(other.Root.position)
	if joint == nil {
		return fmt.Errorf("%w: %v", ErrNotInTree, other.Root.position)
	}
	return joint.merge(other.Root)
}

func (n *Node) merge(other *Node) error {
	pairs := [][2]*Node{{n, other}}
	for ; len(pairs) > 0; pairs = pairs[1:] {
		ours, theirs := pairs[0][0], pairs[0][1]
		ours.NAGs = union(ours.NAGs, theirs.NAGs)
		ours.Comments = union(ours.Comments, theirs.Comments)
		ours.Before = union(ours.Before, theirs.Before)
		ours.Trailing = union(ours.Trailing, theirs.Trailing)
		for _, next := range theirs.children {
			child, err := ours.Add(next.move)
			if err != nil {
				return err
			}
			pairs = append(pairs, [2]*Node{child, next})
		}
	}
	return nil
}

func union[S ~[]E, E comparable](ours, theirs S) S {
	for _, item := range theirs {
		if !slices.Contains(ours, item) {
			ours = append(ours, item)
		}
	}
	return ours
}
