package engine

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/polyglot"
)

func TestBook(t *testing.T) {
	const a2a3 = 8<<6 | 16
	entry := binary.BigEndian.AppendUint64(nil, polyglot.Key(chess.Start()))
	entry = binary.BigEndian.AppendUint64(entry, a2a3<<48|5<<32)
	path := filepath.Join(t.TempDir(), "my book.bin")
	if err := os.WriteFile(path, entry, 0o600); err != nil {
		t.Fatal(err)
	}
	e, said := open(t, "BookFile", path, "OwnBook", "true"), ""
	e.OnMessage(func(message string) { said += message })
	fromBook := func(limits Limits) bool {
		result := searchFEN(t, e, chess.StartFEN, limits)
		return result.Move.String() == "a2a3" && result.Nodes == 0
	}
	if moves := e.BookMoves(chess.Start()); len(moves) != 1 || moves[0].Weight != 5 || !fromBook(Limits{Depth: 2}) {
		t.Errorf("the book's moves %v were not played", moves)
	}
	if fromBook(Limits{Depth: 2, Analysis: true}) || fromBook(Limits{Depth: 2, Moves: []chess.Move{chess.NewMove(12, 28)}}) {
		t.Error("the book overruled the request")
	}
	if err := e.SetOption("BookFile", path+".missing"); !errors.Is(err, os.ErrNotExist) || !fromBook(Limits{Depth: 2}) {
		t.Errorf("a missing book gave %v, or displaced the old one", err)
	}
	if err := os.Truncate(path, 3); err != nil {
		t.Fatal(err)
	}
	if fromBook(Limits{Depth: 2}) || !strings.Contains(said, path) {
		t.Errorf("a book cut short while open: %q", said)
	}
}
