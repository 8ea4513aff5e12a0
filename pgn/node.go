package pgn

import (
	"iter"
	"slices"

	"github.com/framchess/fram/chess"
)

// Node is a position in a [Tree], with the move that leads to it. Its first child continues its
// line, and the others start variations. A node stays valid whatever is done to the rest of its tree.
type Node struct {
	NAGs     []NAG
	Comments Comments // after the move; at the root, before the first one

	// The first move of a variation also holds the comments before it, and those after the closing bracket.
	Before, Trailing Comments

	parent   *Node
	children []*Node
	move     chess.Move
	position chess.Position
}

// Position returns the position after the node's move.
func (n *Node) Position() chess.Position { return n.position }

// Move returns the move that leads to the node. It is NoMove at the root, and for a null move.
func (n *Node) Move() chess.Move { return n.move }

// SAN returns the node's move in standard algebraic notation, or "" at the root.
func (n *Node) SAN() string {
	if n.parent == nil {
		return ""
	}
	return n.parent.position.SAN(n.move)
}

// String returns the moves from the root to n as numbered SAN.
func (n *Node) String() string { return n.Root().position.FormatLine(n.Moves()) }

// Parent returns the node before n, or nil at the root.
func (n *Node) Parent() *Node { return n.parent }

// Children returns a copy of the list of nodes after n, the main one first.
func (n *Node) Children() []*Node { return slices.Clone(n.children) }

// Next returns the node that continues n's line, or nil at its end.
func (n *Node) Next() *Node {
	if len(n.children) == 0 {
		return nil
	}
	return n.children[0]
}

// Root returns the node that the tree starts from.
func (n *Node) Root() *Node {
	for n.parent != nil {
		n = n.parent
	}
	return n
}

// End returns the last node of the line that continues from n.
func (n *Node) End() *Node {
	for n.Next() != nil {
		n = n.Next()
	}
	return n
}

// Ply returns the number of moves between the root and n.
func (n *Node) Ply() int { return ply(&n.position) - ply(&n.Root().position) }

func ply(p *chess.Position) int { return 2*p.FullmoveNumber() + int(p.Turn()) }

// Moves returns the moves from the root to n.
func (n *Node) Moves() (moves []chess.Move) {
	for ; n.parent != nil; n = n.parent {
		moves = append(moves, n.move)
	}
	slices.Reverse(moves)
	return moves
}

// Replay returns the game that the moves from the root to n make.
func (n *Node) Replay() *chess.Game {
	g := Game{Start: n.Root().position, Line: NewLine(n.Moves())}
	played, _ := g.Replay() // each move was checked when it was added
	return played
}

// IsMainLine reports whether n lies on the main line of its tree.
func (n *Node) IsMainLine() bool {
	for ; n.parent != nil; n = n.parent {
		if n.parent.Next() != n {
			return false
		}
	}
	return true
}

// MainLine yields the nodes of the line that continues from n, without n itself.
func (n *Node) MainLine() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		next := n.Next()
		for next != nil && yield(next) {
			next = next.Next()
		}
	}
}

// All yields n and every node after it, depth first and main lines first. The loop may change the
// children of the node in hand, or delete that node to skip all that follows it.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for waiting := []*Node{n}; len(waiting) > 0; {
			node := waiting[len(waiting)-1]
			waiting = waiting[:len(waiting)-1]
			parent := node.parent
			if !yield(node) {
				return
			}
			if node.parent != parent {
				continue
			}
			for _, child := range slices.Backward(node.children) {
				waiting = append(waiting, child)
			}
		}
	}
}

// Find returns the node that the moves lead to from n, or nil.
func (n *Node) Find(moves ...chess.Move) *Node {
	if len(moves) == 0 {
		return n
	}
	m, _ := legalize(&n.position, moves[0])
	for _, child := range n.children { // annotators may start a variation with the main move
		if child.move != m {
			continue
		}
		if found := child.Find(moves[1:]...); found != nil {
			return found
		}
	}
	return nil
}

// FindSAN is [Node.Find] for moves as [chess.Position.ParseSAN] reads them.
func (n *Node) FindSAN(moves ...string) *Node {
	line, err := n.parseSAN(moves)
	if err != nil {
		return nil
	}
	return n.Find(line...)
}

// FindPosition returns the first node of [Node.All] that has p, whatever its move counters, or nil.
func (n *Node) FindPosition(p chess.Position) *Node {
	for node := range n.All() {
		if node.position.Key() == p.Key() {
			return node
		}
	}
	return nil
}

// Add returns the node that the moves lead to from n, and creates what is missing on the way, each as
// the last child of its parent. If a move is illegal, it changes nothing.
func (n *Node) Add(moves ...chess.Move) (*Node, error) {
	for len(moves) > 0 && n.Find(moves[0]) != nil {
		n = n.Find(moves[0])
		moves = moves[1:]
	}
	known := len(n.children)
	end := n
	for _, m := range moves {
		child, err := end.addChild(m)
		if err != nil {
			n.children = n.children[:known]
			return nil, err
		}
		end = child
	}
	return end, nil
}

// AddSAN is [Node.Add] for moves as [chess.Position.ParseSAN] reads them.
func (n *Node) AddSAN(moves ...string) (*Node, error) {
	line, err := n.parseSAN(moves)
	if err != nil {
		return nil, err
	}
	return n.Add(line...)
}

func (n *Node) parseSAN(moves []string) (line []chess.Move, err error) {
	c := newCursor(nil, &n.position)
	for _, san := range moves {
		if err := c.play(san); err != nil {
			return nil, err
		}
		line = append(line, c.last)
	}
	return line, nil
}

func (n *Node) addChild(m chess.Move) (*Node, error) {
	m, err := legalize(&n.position, m)
	if err != nil {
		return nil, err
	}
	child := &Node{parent: n, move: m}
	n.position.MakeInto(&child.position, m)
	n.children = append(n.children, child)
	return child, nil
}

// Promote moves n one place up among its siblings.
func (n *Node) Promote() { n.shift(-1) }

// Demote moves n one place down among its siblings.
func (n *Node) Demote() { n.shift(1) }

// PromoteToMain makes the moves from the root to n the start of the main line.
func (n *Node) PromoteToMain() {
	for ; n.parent != nil; n = n.parent {
		n.shift(-len(n.parent.children))
	}
}

func (n *Node) shift(places int) {
	if n.parent == nil {
		return
	}
	siblings := n.parent.children
	from := slices.Index(siblings, n)
	to := min(max(from+places, 0), len(siblings)-1)
	n.parent.children = slices.Insert(slices.Delete(siblings, from, from+1), to, n)
}

// Delete removes n and all that follows it, which become a tree of their own. If n was the main move,
// the first variation takes its place. At the root it does nothing.
func (n *Node) Delete() {
	if n.parent == nil {
		return
	}
	place := slices.Index(n.parent.children, n)
	n.parent.children = slices.Delete(n.parent.children, place, place+1)
	n.parent = nil
	n.move = chess.NoMove
}
