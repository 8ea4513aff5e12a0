package web

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/pgn"
)

// A browser lays out and stores games up to these sizes with ease.
const (
	maxGameText = 1 << 20
	maxNesting  = 100
)

var (
	errTooLong = fmt.Errorf("the game is %w: the limit is %d plies, variations included", errTooLarge, maxPlies)
	errTooDeep = fmt.Errorf("the game is %w: variations may nest %d deep", errTooLarge, maxNesting)
)

// tree is a game as the page keeps it. The first node is the starting position. Parents come before
// their children, and of a node's children the first continues its line.
type tree struct {
	Tags  []tag  `json:"tags"`
	Nodes []node `json:"nodes"`
}

type tag struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// node is a move. Of its step the server trusts nothing but the move itself.
type node struct {
	step
	Parent   int      `json:"parent"`
	Comments []string `json:"comments,omitempty"`
	NAGs     []int    `json:"nags,omitempty"`

	// A variation's first move holds the comments before it, and those after the closing bracket.
	Before   []string `json:"before,omitempty"`
	Trailing []string `json:"trailing,omitempty"`

	Clock *int64 `json:"clock,omitempty"` // the mover's milliseconds, in a game played on the page
}

func newTree(g *pgn.Game) (*tree, error) {
	root := node{step: step{FEN: fen(g.Start)}, Parent: -1, Comments: g.Comments, Trailing: g.Trailing}
	t := &tree{Nodes: []node{root}}
	tags := slices.Clone(g.Tags)
	if g.Result != chess.NoResult || tags.Get("Result") == "" {
		tags.Set("Result", g.Result.String())
	}
	for _, pair := range tags {
		t.Tags = append(t.Tags, tag(pair))
	}
	return t, t.addLine(g.Moves, g.Start, 0, 0)
}

func (t *tree) addLine(moves []pgn.Move, p chess.Position, parent, depth int) error {
	if depth > maxNesting {
		return errTooDeep
	}
	for _, m := range moves {
		if len(t.Nodes) > maxPlies {
			return errTooLong
		}
		before := p
		id := len(t.Nodes)
		n := node{step: advance(&p, m.Move), Parent: parent, Comments: slices.Clone(m.Comments)}
		for _, nag := range m.NAGs {
			n.NAGs = append(n.NAGs, int(nag))
		}
		t.Nodes = append(t.Nodes, n)
		for _, v := range m.Variations {
			first := len(t.Nodes)
			if len(v.Moves) == 0 { // a remark in brackets
				t.Nodes[id].Comments = append(t.Nodes[id].Comments, v.Comments...)
				t.Nodes[id].Comments = append(t.Nodes[id].Comments, v.Trailing...)
				continue
			}
			if err := t.addLine(v.Moves, before, parent, depth+1); err != nil {
				return err
			}
			t.Nodes[first].Before = v.Comments
			t.Nodes[first].Trailing = v.Trailing
		}
		parent = id
	}
	return nil
}

// game is the inverse of newTree. It does not check that the moves are legal.
func (t *tree) game() (*pgn.Game, error) {
	if len(t.Nodes) == 0 {
		return nil, errors.New("the game has no starting position")
	}
	if len(t.Nodes) > maxPlies+1 {
		return nil, errTooLong
	}
	children := make([][]int, len(t.Nodes))
	for id := 1; id < len(t.Nodes); id++ {
		parent := t.Nodes[id].Parent
		if parent < 0 || parent >= id {
			return nil, fmt.Errorf("move %d does not come after its parent", id)
		}
		children[parent] = append(children[parent], id)
	}
	root := t.Nodes[0]
	start, err := chess.ParseFEN(root.FEN)
	if err != nil {
		return nil, err
	}
	g := &pgn.Game{Start: start, Line: pgn.Line{Comments: root.Comments, Trailing: root.Trailing}}
	for _, pair := range t.Tags {
		g.Tags = append(g.Tags, pgn.Tag(pair))
	}
	// Without its FEN, other programs would take Chess960's no. 518 for a position left out.
	if start.IsChess960() && g.Tags.Get("FEN") == "" {
		g.Tags.Set("FEN", start.FEN())
	}
	for _, result := range []chess.Result{chess.WhiteWins, chess.BlackWins, chess.Draw} {
		if g.Tags.Get("Result") == result.String() {
			g.Result = result
		}
	}
	g.Moves = t.continuation(children, 0)
	return g, nil
}

// continuation returns the line after a node, with the variations on each of its moves.
func (t *tree) continuation(children [][]int, id int) (moves []pgn.Move) {
	for ; len(children[id]) > 0; id = children[id][0] {
		n := t.Nodes[children[id][0]]
		m := n.move()
		m.Comments = slices.Concat(n.Before, m.Comments, n.Trailing) // of a variation that was promoted
		for _, other := range children[id][1:] {
			n := t.Nodes[other]
			line := append([]pgn.Move{n.move()}, t.continuation(children, other)...)
			m.Variations = append(m.Variations, pgn.Line{Comments: n.Before, Moves: line, Trailing: n.Trailing})
		}
		moves = append(moves, m)
	}
	return moves
}

func (n node) move() pgn.Move {
	m := pgn.Move{Move: n.UCI, Comments: slices.Clone(n.Comments)}
	for _, nag := range n.NAGs {
		m.NAGs = append(m.NAGs, pgn.NAG(nag))
	}
	if n.Clock != nil {
		m.SetClock((time.Duration(*n.Clock) * time.Millisecond).Round(time.Second / 10))
	}
	return m
}

type exported struct {
	PGN string `json:"pgn"`
}

func export(_ context.Context, t tree) (exported, error) {
	g, err := t.game()
	if err != nil {
		return exported{}, err
	}
	var text strings.Builder
	err = pgn.Write(&text, g)
	return exported{text.String()}, err
}
