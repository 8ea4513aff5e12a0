package book

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/eco"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/polyglot"
)

// View says what to show of a book.
type View struct {
	Moves     string // played first, as in "1. e4 e5"
	Depth     uint   // in plies; 0 for no limit
	MinWeight uint
	JSON      bool
}

// Show writes the moves that the book at path has from start.
func Show(ctx context.Context, stdout io.Writer, path string, start chess.Position, view View) error {
	start, err := play(start, view.Moves)
	if err != nil {
		return fmt.Errorf("--moves: %w", err)
	}
	if path == "-" {
		return cli.Usagef("a book is searched in place, so it must be a file")
	}
	b, err := polyglot.Open(path)
	if err != nil {
		return err
	}
	defer b.Close()
	nodes, err := walk(ctx, b, start, view)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if view.JSON {
		return writeJSON(stdout, b, nodes)
	}
	if len(nodes) == 0 {
		_, err := fmt.Fprintln(stdout, "no moves in", start)
		return err
	}
	return writeTree(stdout, nodes)
}

var moveNumber = regexp.MustCompile(`\b\d+\s*(\.+|…)`)

func play(p chess.Position, line string) (chess.Position, error) {
	game := chess.NewGameFrom(p)
	for san := range strings.FieldsSeq(moveNumber.ReplaceAllString(line, " ")) {
		if err := game.PlaySAN(san); err != nil {
			return p, err
		}
	}
	return game.Position(), nil
}

func walk(ctx context.Context, b *polyglot.Book, start chess.Position, view View) (nodes []polyglot.Node, err error) {
	for node, err := range b.Walk(start, limit(view.MinWeight)) {
		if err != nil {
			return nil, err
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if view.Depth > 0 && len(node.Line) >= limit(view.Depth) {
			break
		}
		nodes = append(nodes, node)
	}
	return nodes, nil
}

// tree writes each position's moves once, under the first of the shortest lines to it.
type tree struct {
	out   *bufio.Writer // keeps its first error for Flush
	start chess.Position
	nodes map[uint64]*polyglot.Node
}

func writeTree(w io.Writer, nodes []polyglot.Node) error {
	t := tree{bufio.NewWriter(w), nodes[0].Position, map[uint64]*polyglot.Node{}}
	for i := range nodes {
		t.nodes[polyglot.Key(nodes[i].Position)] = &nodes[i]
	}
	fmt.Fprintln(t.out, "weight  share  move")
	t.write(&nodes[0])
	return t.out.Flush()
}

func (t tree) write(node *polyglot.Node) {
	indent := strings.Repeat("  ", len(node.Line))
	for _, e := range node.Entries {
		share := 100 * float64(e.Weight) / float64(max(node.Weight, 1))
		fmt.Fprintf(t.out, "%6d %5.1f%%  %s%s", e.Weight, share, indent, node.Position.FormatLine([]chess.Move{e.Move}))

		next := node.Position
		next.Make(e.Move)
		if opening, ok := eco.Lookup(next); ok {
			fmt.Fprint(t.out, "  ", opening)
		}
		child := t.nodes[polyglot.Key(next)]
		switch {
		case child == nil:
			fmt.Fprintln(t.out)
		case slices.Equal(child.Line, slices.Concat(node.Line, []chess.Move{e.Move})):
			fmt.Fprintln(t.out)
			t.write(child)
		case len(child.Line) == 0:
			fmt.Fprintln(t.out, "  (back to the start)")
		default:
			fmt.Fprintf(t.out, "  (see %s)\n", t.start.FormatLine(child.Line))
		}
	}
}

func writeJSON(w io.Writer, b *polyglot.Book, nodes []polyglot.Node) error {
	type move struct {
		UCI    chess.Move `json:"uci"`
		SAN    string     `json:"san"`
		Weight int        `json:"weight"`
		Learn  uint32     `json:"learn"`
	}
	type position struct {
		FEN   chess.Position `json:"fen"`
		Key   string         `json:"key"`
		Line  []chess.Move   `json:"line"`
		Moves []move         `json:"moves"`
	}
	positions := make([]position, len(nodes))
	for i, node := range nodes {
		p := &positions[i]
		p.FEN = node.Position
		p.Key = fmt.Sprintf("%016x", polyglot.Key(node.Position))
		p.Line = append([]chess.Move{}, node.Line...) // never null
		for _, e := range node.Entries {
			p.Moves = append(p.Moves, move{e.Move, node.Position.SAN(e.Move), e.Weight, e.Learn})
		}
	}
	return json.NewEncoder(w).Encode(struct {
		Version   int        `json:"version"`
		Entries   int64      `json:"entries"`
		Positions []position `json:"positions"`
	}{1, b.Len(), positions})
}
